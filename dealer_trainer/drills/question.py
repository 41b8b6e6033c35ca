"""A question, its grading, and the versioned snapshot in which it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from ..cardroom.chips import STANDARD_CHIPS, Chips
from ..cardroom.room import Room
from ..engine.rulebooks import RULEBOOKS, Rulebook
from ..errors import Refusal
from ..formats.phh import read_hand, write_hand
from ..formats.room_files import money_data, money_from
from ..formats.rulebooks import rulebook_from, rulebook_in_full
from ..formats.text import Raw
from ..i18n import N_, Translator
from .facts import Facts
from .situation import Answer, Situation
from .skill import Skill
from .skills import SKILLS
from .view import TableView, to_be_counted

SNAPSHOT_VERSION = 1


@dataclass(frozen=True)
class Grade:
    right: bool
    # The traps that lead to the answer given. With several, the blame is shared.
    matched: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    skill: Skill
    situation: Situation
    level: int
    key: Answer
    # The traps that it contains, each with the wrong answer that it leads to.
    traps: Mapping[str, Answer]
    # The trap that it was dealt for, which an equivalent question must have too.
    aim: str | None = None
    # The chips of the room that it was dealt in.
    chips: Chips = STANDARD_CHIPS

    @property
    def room(self) -> Room:
        """As much of its room as it shows, to deal another like it in."""
        return Room(chips=self.chips, rake=self.situation.facts.schedule).dealing(self.situation.hand.table)

    @property
    def disputed(self) -> bool:
        """Whether today's engine disagrees with the stored key, which is never changed silently."""
        return not self.skill.kind.agrees(self.skill.answer(self.situation), self.key)

    def view(self, _: Translator, *, figures: bool = False) -> TableView:
        """Its table. With `figures`, even chips that were to be counted have theirs."""
        view = replace(self.skill.view(self.situation, _), chips=self.chips)
        return to_be_counted(view) if self.situation.facts.counted and not figures else view

    def grade(self, given: Answer) -> Grade:
        if given in self.skill.also_right(self.situation):
            return Grade(True, ())
        agrees = self.skill.kind.agrees
        return Grade(agrees(given, self.key), tuple(trap for trap, wrong in self.traps.items() if agrees(given, wrong)))

    def accepted_by(self, given: Answer) -> list[Rulebook]:
        """The other books under which a wrong answer would be right beyond doubt."""
        return [
            book
            for book in RULEBOOKS.values()
            if not self.grade(given).right
            and not self.skill.unsettled(there := self.situation.under(book))
            and self.skill.answer(there) == given
        ]


def ask(
    skill: Skill, situation: Situation, level: int, aim: str | None = None, chips: Chips = STANDARD_CHIPS
) -> Question:
    table, key = situation.hand.table, skill.answer(situation)
    room = Room(
        chips=chips, rake=situation.facts.schedule, only_stakes=table.stakes, players=len(table.stacks)
    ).dealing(table)
    answers = {trap.id: trap.answer(situation) for trap in skill.traps if trap.arises(room)}
    wrong = {
        trap: answer
        for trap, answer in answers.items()
        if answer is not None and not skill.kind.same_result(answer, key)
    }
    return Question(skill, situation, level, key, wrong, aim, chips)


def snapshot(question: Question) -> dict[str, Raw]:
    hand, kind = question.situation.hand, question.skill.kind
    return {
        "version": SNAPSHOT_VERSION,
        "skill": question.skill.id,
        "level": question.level,
        "phh": write_hand(hand),
        "rules": rulebook_in_full(hand.table.rules),
        "facts": question.situation.facts.to_json(),
        "key": kind.to_json(question.key),
        "traps": {trap: kind.to_json(wrong) for trap, wrong in question.traps.items()},
        "aim": question.aim,
        **money_data(Room(chips=question.chips)),
    }


def from_snapshot(data: Mapping[str, Raw]) -> Question:
    situation = Situation(_replayed(data["phh"], rulebook_from(data["rules"])), Facts.from_json(data["facts"]))
    skill = SKILLS[data["skill"]]
    traps = {trap: skill.kind.from_json(wrong) for trap, wrong in data["traps"].items()}
    key, chips = skill.kind.from_json(data["key"]), money_from({"chips": data.get("chips")}).chips
    return Question(skill, situation, data["level"], key, traps, data.get("aim"), chips)


def checked_snapshot(data: Raw) -> Question:
    """Read a snapshot from a file, which may hold anything. Its key is kept; its traps are worked out again."""
    try:
        if data["version"] > SNAPSHOT_VERSION or data["skill"] not in SKILLS:
            raise Refusal(N_("It comes from a newer release, or its skill is unknown."))
        stored = from_snapshot(data)
        skill, situation = stored.skill, stored.situation
        if situation.facts.to_json() != data["facts"] or not situation.facts.is_well_typed:
            raise ValueError("facts")
        if not skill.fits(situation) or repr(stored.level) not in ("1", "2", "3"):
            raise Refusal(N_("Its hand does not stop at a moment that its skill asks about."))
        key = skill.kind.read(skill.kind.entries(stored.key, situation), situation)
        aim = stored.aim if stored.aim in [trap.id for trap in skill.traps] else None
        return replace(ask(skill, situation, stored.level, aim, stored.chips), key=key)
    except (TypeError, KeyError, IndexError, AttributeError, ValueError, ArithmeticError, AssertionError) as error:
        raise Refusal(N_("A field is missing or damaged.")) from error


# A class sits the same questions, and each is shown and then graded.
_replayed = lru_cache(maxsize=1024)(read_hand)
