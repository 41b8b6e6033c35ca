"""What a class gets wrong, by skill, by trap and by topic of the house's."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, String, and_, cast, func, select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.skill import Skill
from ...drills.skills import SKILLS, TRAPS, blamed_traps
from ...drills.trap import Trap
from ...formats.names import name_key
from ..progress.past_answers import seen_by_class
from ..runs.marks import COUNTS, HELPED, IS_RIGHT, TOWARD_PROGRESS, over_slots
from ..sets.follow_ups import reteachable
from ..storage.tables import Assignment, Enrolment, Run, StoredAnswer

# Fewer meetings than this say nothing about a trap.
FEWEST_MEETINGS = 3
TO_RETEACH = 3
RECENT_QUESTIONS = 200
# Before a topic of the house's, among the ids of skills and traps.
_TOPIC = "topic:"


@dataclass
class Tally:
    met: int = 0
    # An answer that fits several traps is blamed on each in equal parts.
    missed: float = 0

    @property
    def rate(self) -> float:
        return self.missed / self.met if self.met else 0

    @property
    def share_right(self) -> float:
        return 1 - self.rate


class HeatMap:
    """Tallies by skill id, by trap id and by topic: for everyone, and for each person."""

    def __init__(self) -> None:
        self.whole: dict[str, Tally] = defaultdict(Tally)
        self.by_person: dict[int, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))


def weakest_traps(tallies: Mapping[str, Tally], fewest: int = FEWEST_MEETINGS) -> list[tuple[Trap, Tally]]:
    """The worst traps. Each counts as met a few times more, so one miss in three ranks below ten in thirty."""
    met = [(trap, tally) for trap in TRAPS.values() if (tally := tallies.get(trap.id)) and tally.missed]
    ranked = sorted(met, key=lambda pair: -pair[1].missed / (pair[1].met + FEWEST_MEETINGS))
    return [pair for pair in ranked if pair[1].met >= fewest][:TO_RETEACH]


def to_reteach(room: Room, lessons: tuple[str, ...] | None, tallies: Mapping[str, Tally]) -> list[tuple[Trap, Tally]]:
    """A class's weakest traps, of those that arise in its room and that its course's `lessons` so far teach."""
    traps = reteachable(room, lessons)
    return weakest_traps({name: tally for name, tally in tallies.items() if name in traps})


def weakest_skills(tallies: Mapping[str, Tally]) -> list[tuple[Skill, Tally]]:
    missed = [(skill, tally) for skill in SKILLS.values() if (tally := tallies.get(skill.id)) and tally.rate > 1 / 3]
    return sorted(missed, key=lambda pair: -pair[1].rate)[:TO_RETEACH]


def house_topics(tallies: Mapping[str, Tally]) -> dict[str, str]:
    """The topics of the house's questions that were met, in alphabetical order, each with its key in the tallies."""
    keys = sorted((key for key in tallies if key.startswith(_TOPIC)), key=name_key)
    return {key.removeprefix(_TOPIC): key for key in keys}


def weakest_topics(tallies: Mapping[str, Tally]) -> list[tuple[str, Tally]]:
    missed = [(topic, tallies[key]) for topic, key in house_topics(tallies).items() if tallies[key].rate > 1 / 3]
    return sorted(missed, key=lambda pair: -pair[1].rate)[:TO_RETEACH]


def heat_map(db: Session, runs: ColumnElement[bool]) -> HeatMap:
    """Tally the answers in these runs. Blank, helped and voided questions are left out."""
    kind = (Run.person_id, StoredAnswer.skill, StoredAnswer.topic, IS_RIGHT)
    # As text, because PostgreSQL cannot group by JSON.
    traps = (cast(StoredAnswer.traps_contained, String), cast(StoredAnswer.traps_matched, String))
    query = over_slots(select(*kind, *traps, func.count())).where(runs, COUNTS, ~HELPED).group_by(*kind, *traps)
    heat = HeatMap()
    for person_id, skill, topic, right, contained, matched, count in db.execute(query):
        blamed = [] if right else [trap.id for trap in blamed_traps(json.loads(matched))]
        blame = {trap: 1 / len(blamed) if trap in blamed else 0.0 for trap in json.loads(contained)}
        subjects = [skill] if topic is None else [skill, _TOPIC + topic]
        for name, share in (dict.fromkeys(subjects, float(not right)) | blame).items():
            for tally in (heat.whole[name], heat.by_person[person_id][name]):
                tally.met += count
                tally.missed += share * count
    return heat


def recent_runs_of(trainees: Sequence[Enrolment]) -> ColumnElement[bool]:
    """Each trainee's latest runs, up to about `RECENT_QUESTIONS` answers, leaving out their other classes' work."""
    answered = select(func.count()).where(StoredAnswer.run_id == Run.id).scalar_subquery()
    theirs = select(Run.id, Run.person_id, answered.label("answered")).where(seen_by_class(trainees))
    run = theirs.where(TOWARD_PROGRESS).subquery().c
    since = func.sum(run.answered).over(partition_by=run.person_id, order_by=run.id.desc(), rows=(None, -1))
    ranked = select(run.id, since.label("answered_since")).subquery().c
    return Run.id.in_(select(ranked.id).where(func.coalesce(ranked.answered_since, 0) < RECENT_QUESTIONS))


def class_attempts_at(assignment: Assignment) -> ColumnElement[bool]:
    """The attempts at an assignment by those who are still in the class."""
    return and_(Run.assignment_id == assignment.id, Run.enrolment.has(Enrolment.removed_at.is_(None)))
