"""What any question is, with or without a hand: a prompt, controls, a grade, an explanation, and perhaps a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..cardroom.room import USUAL_ROOM, Room
from ..engine import RULEBOOKS, Hand, Point, Rulebook
from ..engine.pots import pots
from ..i18n import Translator
from .answers.kind import Entries
from .facts import ChipFacts, Facts
from .situation import Answer, Situation
from .skill import Skill, TargetTime
from .spot import Spot
from .table.view import TableView, to_be_counted
from .teaching import Example
from .words.explanation import Explanation


@dataclass(frozen=True)
class Grade:
    right: bool
    # The traps that lead to the answer given. With several, the blame is shared.
    matched: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    skill: Skill
    # What it is about, which only its skill looks into.
    situation: Any
    level: int
    key: Answer
    # The traps that it contains, each with the wrong answer that it leads to.
    traps: Mapping[str, Answer]
    # The trap that it was dealt for, which an equivalent question must have too.
    aim: str | None
    # As much of its room as it shows: always one game, a rulebook and chips.
    room: Room
    # What was typed of it, if it was made at the desk.
    spot: Spot | None = None

    def prompt(self, _: Translator) -> str:
        return (self.spot and self.spot.wording) or self.skill.prompt(self.situation, _)

    def view(self, _: Translator, *, figures: bool = False) -> TableView | None:
        """Its table, if it has one. With `figures`, even chips that were to be counted have theirs."""
        view = self.skill.view(self.situation, _)
        if view is None:
            return None
        view = replace(view, chips=self.room.chips)
        if self.spot:
            return self.spot.table(view, self.situation.hand, _)
        is_counted = isinstance(self.facts, ChipFacts) and self.facts.counted
        return to_be_counted(view) if is_counted and not figures else view

    @property
    def controls_template(self) -> str:
        return self.skill.kind.template(self.situation)

    def controls(self, _: Translator) -> object:
        """What its template needs to draw the controls. It never gives the answer away."""
        return self.skill.kind.controls(self.situation, _)

    def read(self, entries: Entries) -> Answer:
        """Read an answer from a form. What is not one is refused, and never graded."""
        return self.skill.kind.read(entries, self.situation)

    def entries(self, answer: Answer) -> Entries:
        """The form values that give an answer, to fill the form in again."""
        return self.skill.kind.entries(answer, self.situation)

    def describe(self, answer: Answer, _: Translator) -> str:
        return self.skill.kind.describe(answer, self.situation, _)

    def tags(self, answer: Answer, _: Translator) -> dict[int, str]:
        """The seats that an answer points at, each with what to write beside it."""
        return self.skill.kind.tags(answer, self.situation, _)

    def grade(self, given: Answer) -> Grade:
        if given in self.skill.also_right(self.situation):
            return Grade(True, ())
        agrees = self.skill.kind.agrees
        return Grade(agrees(given, self.key), tuple(trap for trap, wrong in self.traps.items() if agrees(given, wrong)))

    def explain(self, _: Translator) -> Explanation:
        explanation = self.skill.explain(self.situation, _)
        return replace(explanation, house_note=self.spot.note) if self.spot else explanation

    def call(self, _: Translator) -> str:
        return self.skill.call(self.situation, _)

    def example(self, _: Translator) -> Example:
        return self.skill.example(self.situation, _)

    @property
    def disputed(self) -> bool:
        """Whether today's engine disagrees with the stored key, which is never changed silently."""
        return not self.skill.kind.agrees(self.skill.answer(self.situation), self.key)

    @property
    def unsettled(self) -> Point | None:
        return self.skill.unsettled(self.situation)

    @property
    def topic(self) -> str:
        return self.skill.topic(self.situation)

    @property
    def lesson_topic(self) -> str:
        return self.skill.lesson_topic(self.situation, plain=self.skill.is_plain(self.traps))

    @property
    def needs(self) -> set[str]:
        """What must have been taught before it is asked, besides its skill and its traps."""
        involved = {trap.involves for trap in self.skill.traps if trap.involves and trap.id in self.traps}
        return involved | self.skill.needs(self.situation)

    @property
    def hand(self) -> Hand | None:
        """Its hand up to the moment asked about, if it has one."""
        return self.situation.hand if isinstance(self.situation, Situation) else None

    @property
    def facts(self) -> Facts:
        facts: Facts = self.situation.facts if self.hand else self.situation
        return facts

    @property
    def actions_played(self) -> int:
        return len(self.hand.actions) if self.hand else 0

    @property
    def players_in(self) -> int:
        return len(self.hand.still_in) if self.hand else 0

    @property
    def pot_count(self) -> int:
        return len(pots(self.hand)) if self.hand else 0

    def target_seconds(self, targets: Mapping[str, TargetTime] | None = None) -> float:
        """How long it should take. `targets` are a class's own, by skill."""
        base, each_player, each_pot = (targets or {}).get(self.skill.id, self.skill.target)
        return base + each_player * self.players_in + each_pot * self.pot_count

    def accepted_by(self, given: Answer) -> list[Rulebook]:
        """The other books under which a wrong answer would be right beyond doubt."""
        if not self.hand or self.grade(given).right:
            return []
        elsewhere = {
            book: self.situation.under(book)
            for book in RULEBOOKS.values()
            if self.hand.table.stakes.is_offered_under(book)
        }
        return [
            book
            for book, there in elsewhere.items()
            if not self.skill.unsettled(there) and self.skill.answer(there) == given
        ]


def ask(skill: Skill, situation: object, level: int, aim: str | None = None, room: Room = USUAL_ROOM) -> Question:
    """Make the question on a situation, with its key and its traps."""
    shown = skill.room_shown(situation, room)
    return Question(skill, situation, level, skill.answer(situation), skill.wrong_answers(situation, shown), aim, shown)


def met(skill: Skill, situation: object, room: Room = USUAL_ROOM) -> Question:
    """Ask about a situation that was met, not dealt to order: level 3 if it has a situational trap, else level 1."""
    question = ask(skill, situation, 1, room=room)
    situational = {trap.id for trap in skill.traps if not trap.basic}
    aim = next((trap for trap in question.traps if trap in situational), None)
    return replace(question, level=3, aim=aim) if aim else question
