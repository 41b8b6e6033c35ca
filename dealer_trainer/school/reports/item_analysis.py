"""How a class did on each question of an assignment."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...drills.situation import Answer
from ...drills.skills import SKILLS, TRAPS, blamed_traps
from ...i18n import Translator
from ..assignments.attempts import attempts_at, first_deal
from ..runs import clock
from ..runs.marks import HELPED, IS_RIGHT, Score, over_slots
from ..sets import deals
from ..sets.deals import ORIGINAL
from ..storage.tables import Assignment, Entry, Item, Run, Slot, StoredAnswer, VoidedEntry
from .heat_map import class_attempts_at


@dataclass
class EntryResult:
    entry: Entry
    # The cards that the class's first attempts share.
    item: Item
    voided: bool
    right: int = 0
    # Answers, and the blanks of finished attempts.
    sat: int = 0
    blank: int = 0
    wrong: list[StoredAnswer] = field(default_factory=list)

    @property
    def percent(self) -> int | None:
        return Score(self.right, self.sat).percent

    def commonest_wrong(self, _: Translator) -> tuple[str, int]:
        """The commonest wrong answer in words, and how often it was given.

        On other deals than that one the seats differ, so only the trap can be compared. The house's choices are the
        same in any order.
        """
        if self.item.whole:
            return self._commonest_skill(_)
        counts: Counter[tuple[tuple[int, Answer] | None, str]] = Counter()
        for answer in self.wrong:
            trap = _trap_of(answer)
            is_comparable = answer.item_id == self.item.id or self.item.house_facts
            counts[(answer.step, answer.given) if is_comparable else None, trap] += 1
        (given, trap), times = max(counts.items(), key=lambda pair: (pair[1], bool(pair[0][1])))
        named = _(TRAPS[trap].name) if trap else ""
        if given is None:
            return named or _("Various, on their own deals"), times
        question = self.item.question(given[0])
        said = question.describe(given[1], _)
        return f"{said} ({named})" if named else said, times

    def _commonest_skill(self, _: Translator) -> tuple[str, int]:
        """A whole hand has many decisions, so its mistakes are told by skill and trap."""
        [((skill, trap), times)] = Counter((answer.skill, _trap_of(answer)) for answer in self.wrong).most_common(1)
        name = _(SKILLS[skill].name)
        return f"{name} ({_(TRAPS[trap].name)})" if trap else name, times


def _trap_of(answer: StoredAnswer) -> str:
    return next((trap.id for trap in blamed_traps(answer.traps_matched)), "")


def by_entry(db: Session, assignment: Assignment) -> list[EntryResult]:
    """Each question's results, a voided one's too."""
    voided = set(db.scalars(select(VoidedEntry.entry_id).where(VoidedEntry.assignment_id == assignment.id)))
    first = first_deal(db, assignment)
    undealt = deals.incomplete(db, assignment.drill_set, [first])
    results: dict[int | None, EntryResult] = {
        entry.id: EntryResult(entry, item, entry.id in voided)
        for entry, item in deals.dealt(db, assignment.drill_set, ORIGINAL if undealt else first)
    }
    finished = {attempt.id for attempt in attempts_at(db, assignment) if clock.is_over(attempt)}
    attempts = class_attempts_at(assignment)
    slots = over_slots(select(Run.id, Slot.entry_id, IS_RIGHT, StoredAnswer.run_id.is_(None)), blanks=True)
    for run_id, entry_id, right, blank in db.execute(slots.where(attempts, Slot.entry_id.is_not(None))):
        if not blank or run_id in finished:
            result = results[entry_id]
            result.sat += 1
            result.right += right
            result.blank += blank and not right
    wrong = over_slots(select(Slot.entry_id, StoredAnswer)).where(~IS_RIGHT, ~HELPED)
    for entry_id, answer in db.execute(wrong.where(attempts, Slot.entry_id.is_not(None))):
        results[entry_id].wrong.append(answer)
    return list(results.values())
