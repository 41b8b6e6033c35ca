"""What a class gets wrong: by skill and trap, and question by question."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, String, case, cast, exists, func, select
from sqlalchemy.orm import Session

from ...drills.question import from_snapshot
from ...drills.skill import Skill, Trap
from ...drills.skills import SKILLS, TRAPS
from ...i18n import Translator
from ..assignments.terms import attempts_at, is_over
from ..runs.marks import MARK, SLOT_OF_ANSWER
from ..sets import drill_sets as sets
from ..storage.tables import Assignment, Entry, Item, Person, Round, Slot, StoredAnswer

# Fewer meetings than this say nothing about a trap.
FEWEST_MEETINGS = 3
TO_RETEACH = 3
RECENT_QUESTIONS = 200


@dataclass
class Tally:
    met: int = 0
    # An answer that fits several traps is blamed on each in equal parts.
    missed: float = 0

    @property
    def rate(self) -> float:
        return self.missed / self.met if self.met else 0


def _tallies() -> defaultdict[str, Tally]:
    return defaultdict(Tally)


@dataclass
class HeatMap:
    """Tallies by skill id and by trap id: for everyone, and for each person."""

    whole: defaultdict[str, Tally] = field(default_factory=_tallies)
    by_person: defaultdict[int, defaultdict[str, Tally]] = field(default_factory=lambda: defaultdict(_tallies))


def weakest_traps(tallies: Mapping[str, Tally], fewest: int = FEWEST_MEETINGS) -> list[tuple[Trap, Tally]]:
    """One miss in three ranks below ten in thirty, by counting each trap as met a few times more."""
    met = [(trap, tally) for trap in TRAPS.values() if (tally := tallies.get(trap.id)) and tally.missed]
    ranked = sorted(met, key=lambda pair: -pair[1].missed / (pair[1].met + FEWEST_MEETINGS))
    return [pair for pair in ranked if pair[1].met >= fewest][:TO_RETEACH]


def weakest_skills(tallies: Mapping[str, Tally]) -> list[tuple[Skill, Tally]]:
    missed = [(skill, tally) for skill in SKILLS.values() if (tally := tallies.get(skill.id)) and tally.rate > 1 / 3]
    return sorted(missed, key=lambda pair: -pair[1].rate)[:TO_RETEACH]


def heat_map(db: Session, which: ColumnElement[bool]) -> HeatMap:
    kind = (StoredAnswer.person_id, StoredAnswer.skill, MARK)
    traps = (cast(StoredAnswer.traps_contained, String), cast(StoredAnswer.traps_matched, String))
    heat = HeatMap()
    query = (
        select(*kind, *traps, func.count())
        .join(Slot, SLOT_OF_ANSWER)
        .where(which, ~Slot.voided)
        .group_by(*kind, *traps)
    )
    for person_id, skill, correct, contained, matched, count in db.execute(query):
        blamed = [] if correct else json.loads(matched)
        blame = {skill: float(not correct)} | {
            trap: (trap in blamed) / max(len(blamed), 1) for trap in json.loads(contained)
        }
        for name, share in blame.items():
            for tally in (heat.whole[name], heat.by_person[person_id][name]):
                tally.met += count
                tally.missed += share * count
    return heat


def answers_by(people: Sequence[Person]) -> ColumnElement[bool]:
    """Each one's latest rounds, up to about `RECENT_QUESTIONS`: what they get wrong now, however long their history."""
    # A sprint's length is only a bound.
    asked = case((Round.mode == "sprint", Round.answered), else_=Round.length)
    so_far = func.sum(asked).over(partition_by=Round.person_id, order_by=Round.id.desc()) - asked
    started = exists().where(StoredAnswer.round_id == Round.id)
    theirs = Round.person_id.in_([person.id for person in people]), Round.mode != "retry", started
    rounds = select(Round.id, so_far.label("later")).where(*theirs).subquery()
    return StoredAnswer.round_id.in_(select(rounds.c.id).where(rounds.c.later < RECENT_QUESTIONS))


def answers_to(assignment: Assignment) -> ColumnElement[bool]:
    return StoredAnswer.round_id.in_(select(Round.id).where(Round.assignment_id == assignment.id))


@dataclass(frozen=True)
class EntryResult:
    entry: Entry
    answered: int
    # Finished attempts that left it blank.
    skipped: int
    right: int
    commonest_wrong: str
    times_wrong: int


def by_entry(db: Session, assignment: Assignment, _: Translator) -> list[EntryResult]:
    columns = (
        MARK,
        StoredAnswer.item_id,
        StoredAnswer.step,
        StoredAnswer.given,
        StoredAnswer.traps_matched,
    )
    answers = defaultdict(list)
    for entry_id, *answer in db.execute(
        select(Slot.entry_id, *columns).join(StoredAnswer, SLOT_OF_ANSWER).where(answers_to(assignment))
    ):
        answers[entry_id].append(answer)
    finished = [attempt.id for attempt in attempts_at(db, assignment) if is_over(attempt)]
    blank = select(Slot.entry_id).outerjoin(StoredAnswer, SLOT_OF_ANSWER).where(StoredAnswer.round_id.is_(None))
    skipped = Counter(db.scalars(blank.where(Slot.round_id.in_(finished))))
    results = []
    for entry in sets.entries(db, assignment.drill_set, with_items=True):
        wrong = [answer[1:] for answer in answers[entry.id] if not answer[0]]
        commonest, times = _commonest(wrong, entry.item, _)
        results.append(
            EntryResult(
                entry, len(answers[entry.id]), skipped[entry.id], len(answers[entry.id]) - len(wrong), commonest, times
            )
        )
    return results


def _commonest(wrong: Sequence[Sequence[Any]], item: Item, _: Translator) -> tuple[str, int]:
    """On the set's own cards, the answer itself. On other deals seats differ, so only a trap can be compared."""
    counts: Counter[tuple[int | None, str, str]] = Counter()
    for item_id, step, given, matched in wrong:
        trap = next((trap for trap in reversed(matched) if trap in TRAPS), "")
        counts[(step, json.dumps(given), trap) if item_id == item.id else (None, "", trap)] += 1
    if not counts:
        return "", 0
    (step, given, trap), times = max(counts.items(), key=lambda pair: (pair[1], bool(pair[0][2])))
    named = _(TRAPS[trap].name) if trap else ""
    if step is None:
        return named or _("Various, on their own deals"), times
    question = from_snapshot(item.steps[step])
    said = question.skill.kind.describe(json.loads(given), question.situation, _)
    return f"{said} ({named})" if named else said, times
