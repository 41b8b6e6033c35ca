"""What every skill provides, with or without a hand: its questions, its ruling, its traps and its words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from random import Random
from typing import Any, Generic, Literal, NamedTuple, cast

from ..cardroom.room import Room
from ..engine import BettingStructure, Point
from ..formats.text import Raw
from ..i18n import N_, Translator
from .answers.kind import AnswerKind, AnswerT, SituationT
from .facts import Facts
from .situation import Answer
from .table.view import Spotlight, TableView
from .teaching import Teachable
from .trap import Plan, Trap
from .words.explanation import Explanation

# What a question's page must make room for. Each is a class in the table's stylesheets.
Layout = Literal[
    "has-amounts",
    "has-few-choices",
    "has-long-choices",
    "has-pots",
    "has-notes",
    "shows-cards",
    "shows-hands",
    "shows-one-hand",
    "shows-bets",
    "is-written",
]


class Group(Enum):
    """The headings of Practise and Progress, in order."""

    BETTING = N_("Running the betting")
    HANDS = N_("At the showdown")
    CHIPS = N_("Handling chips")
    TABLE = N_("Keeping the game straight")


class TargetTime(NamedTuple):
    """The seconds that an answer should take: a base, and more for each player still in and for each pot."""

    base: float
    per_player: float = 0
    per_pot: float = 0


class BaseSkill(ABC, Teachable[SituationT], Generic[AnswerT, SituationT]):
    """One of a dealer's decisions. With no hand, a question's situation is just its facts: see also `HandSkill`."""

    id: str
    name: str
    summary: str
    group: Group
    kind: AnswerKind[AnswerT, SituationT]
    target: TargetTime
    facts: type[Facts] = Facts
    traps: tuple[Trap, ...] = ()
    layout: tuple[Layout, ...] = ()
    # Whether its rulings change with the game, so that readiness is judged game by game.
    by_game = False
    # The rulebook's setting or trait that all its traps turn on, if there is one: see `Trap.turns_on`.
    turns_on = ""
    # If its rulings change with the betting structure: those that it knows. Each is then dealt apart.
    structures: tuple[type[BettingStructure], ...] = ()
    # Whether it is answered with one tap, and so belongs in a sprint.
    in_sprint = False
    # Whether it teaches stopping a mistake at the table, which the box then expects.
    is_about_errors = False
    # Whether it follows up a missed question when no other like that one can be dealt.
    is_fallback = False
    # Whether its questions are an instructor's, and not dealt. They have no game, book, level, hint or lesson.
    is_written = False
    # Whether `rule` covers every trap, so that a hint need not add a trap's own.
    rule_is_whole = False

    @abstractmethod
    def build(self, plan: Plan, rng: Random) -> Iterator[SituationT]:
        """Deal once in the plan's room, and offer situations of that deal. The generator checks each."""

    @abstractmethod
    def answer(self, situation: SituationT) -> AnswerT: ...

    @abstractmethod
    def prompt(self, situation: SituationT, _: Translator) -> str: ...

    @abstractmethod
    def explain(self, situation: SituationT, _: Translator) -> Explanation: ...

    @abstractmethod
    def rule(self, situation: SituationT, _: Translator) -> str:
        """The rule to go by in this game and under this book, for a first hint. It names no seat and no amount."""

    def deal(self, plan: Plan, rng: Random) -> Iterator[SituationT]:
        """Deal toward a plan: in its trap's own way, if that has one."""
        if plan.trap and plan.trap.deal:
            return plan.trap.deal(plan, rng)
        return self.build(plan, rng)

    def view(self, situation: SituationT, _: Translator) -> TableView | None:
        """The table to show, if there is one."""
        return None

    def what_matters(self, situation: SituationT) -> Spotlight:
        """What stays bright for a second hint. It leaves the last step to the trainee."""
        return Spotlight()

    def call(self, situation: SituationT, _: Translator) -> str:
        """What the dealer says aloud once it is ruled."""
        return ""

    def also_right(self, situation: SituationT) -> tuple[AnswerT, ...]:
        """The answers besides the key that the book allows. None is offered, but a stored question may hold one."""
        return ()

    def unsettled(self, situation: SituationT) -> Point | None:
        """The point that the books leave open here, if any. No such question is dealt."""
        return None

    def refusal(self, room: Room) -> str | None:
        """Why there is no such question in this room, as a marked message."""
        return None

    def is_asked_at(self, stakes: BettingStructure) -> bool:
        return not self.structures or isinstance(stakes, self.structures)

    def can_teach(self, room: Room, topic: str, spots: Sequence[str]) -> bool:
        """Whether a room's rulebook has anything to say on a lesson's step with this topic and these spots."""
        return not self.refusal(room)

    def is_in_mixes(self, room: Room) -> bool:
        """Whether it is dealt in this room without being asked for by name."""
        return True

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[AnswerT | None, ...]:
        """The right answers that can be dealt, which are then dealt equally often; `(None,)` where there are many."""
        return () if level == 3 and trap and trap.alone else (None,)

    def fits(self, situation: SituationT) -> bool:
        """Whether a situation from a file is one of this skill's."""
        return True

    def exported(self, situation: SituationT) -> dict[str, Raw]:
        """What `drills --format json` adds for this skill, so that the key can be checked without us."""
        return {}

    def room_shown(self, situation: SituationT, room: Room) -> Room:
        """As much of the room that it was dealt in as a question shows, and so keeps."""
        return Room(room.rules, room.games, chips=room.chips)

    def wrong_answers(self, situation: SituationT, room: Room) -> dict[str, Answer]:
        """The traps that a situation contains, each with the wrong answer that it leads to."""
        key = self.answer(situation)
        answers = {trap.id: trap.answer(situation) for trap in self.traps if trap.arises(room)}
        return {
            trap: answer
            for trap, answer in answers.items()
            if answer is not None and not self.kind.same_result(cast(AnswerT, answer), key)
        }

    def is_plain(self, contained: Collection[str]) -> bool:
        """Whether none of these traps is a situational one."""
        return all(trap.basic for trap in self.traps if trap.id in contained)


# A skill as the rest of the program sees it, whatever its answers and its situations are.
Skill = BaseSkill[Answer, Any]
