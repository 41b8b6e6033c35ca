"""What each trainee's answers show, for the class's board.

It is remembered on the enrolment with a stamp of all that it follows from, and worked out again when that differs.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

import msgspec
from sqlalchemy import String, bindparam, cast, func, select, update
from sqlalchemy.orm import Session

from ...formats.documents import digest_of
from ...formats.room_files import room_data
from ..progress import past_answers
from ..progress.readiness import RECENT_DAYS, Evidence, SkillReadiness
from ..progress.target_times import target_times
from ..storage.tables import Amendment, Classroom, Enrolment, Run, StoredAnswer, VoidedEntry, now
from .heat_map import Tally, heat_map, recent_runs_of


@dataclass(frozen=True)
class Stamp:
    digest: str
    # How many they gave in the days that count.
    answers: int


class BoardRow(msgspec.Struct, frozen=True):
    stamp: str
    games: Mapping[str, tuple[SkillReadiness, ...]]
    # As the heat map has them: by trap or skill, how often it was met and how often missed.
    tallies: Mapping[str, tuple[int, float]]


def stamps(db: Session, classroom: Classroom, trainees: Sequence[Enrolment]) -> dict[int, Stamp]:
    """By enrolment, a stamp that changes with any answer, void, override or release, or a new room or target."""
    people, answer = [trainee.person_id for trainee in trainees], StoredAnswer
    theirs, since = Run.person_id.in_(people), now() - timedelta(days=RECENT_DAYS)
    given = select(answer.person_id, func.count(), func.max(answer.answered_at)).group_by(answer.person_id)
    given = given.where(answer.person_id.in_(people), answer.answered_at > since)
    answers = {person: (count, last_at) for person, count, last_at in db.execute(given)}
    voided = select(Run.person_id, cast(Run.id, String) + ":" + cast(VoidedEntry.entry_id, String))
    changes: dict[int, list[str]] = defaultdict(list)
    for person, change in (
        *db.execute(voided.join(VoidedEntry, VoidedEntry.assignment_id == Run.assignment_id).where(theirs)),
        *db.execute(select(Run.person_id, cast(Amendment.id, String)).join(Amendment).where(theirs)),
        *((run.person_id, f"hidden {run.id}") for run in past_answers.runs_awaiting_results(db, people)),
    ):
        changes[person].append(change)
    room = digest_of([past_answers.REVISION, room_data(classroom.room), target_times(classroom)]).hex()

    def stamp(person: int) -> Stamp:
        count, last_at = answers.get(person, (0, None))
        digest = digest_of([room, count, str(last_at), sorted(changes[person])]).hex()
        return Stamp(digest[:16], count)

    return {trainee.id: stamp(trainee.person_id) for trainee in trainees}


def remembered(db: Session, trainees: Sequence[Enrolment]) -> dict[int, BoardRow]:
    query = select(Enrolment.id, Enrolment.board_row).where(Enrolment.id.in_([trainee.id for trainee in trainees]))
    return {trainee: msgspec.convert(data, BoardRow) for trainee, data in db.execute(query) if data}


def worked_out(
    db: Session, classroom: Classroom, trainees: Sequence[Enrolment], stamped: Mapping[int, Stamp]
) -> dict[int, BoardRow]:
    """Work rows out from the answers. They are stamped beforehand, so an answer given meanwhile leaves one stale."""
    if not trainees:
        return {}
    room = classroom.room
    heat = heat_map(db, recent_runs_of(trainees))
    recent = past_answers.recent_in_class(db, classroom, trainees)

    def row(trainee: Enrolment) -> BoardRow:
        tallies = {name: (tally.met, tally.missed) for name, tally in heat.by_person[trainee.person_id].items()}
        games = Evidence(recent[trainee.person_id], room).judge()
        return BoardRow(stamped[trainee.id].digest, {game: one.skills for game, one in games.items()}, tallies)

    return {trainee.id: row(trainee) for trainee in trainees}


def remember(db: Session, rows: Mapping[int, BoardRow]) -> None:
    values = [{"trainee": trainee_id, "board_row": msgspec.to_builtins(row)} for trainee_id, row in rows.items()]
    db.connection().execute(update(Enrolment).where(Enrolment.id == bindparam("trainee")), values)


def class_tallies(rows: Sequence[BoardRow]) -> dict[str, Tally]:
    whole: dict[str, Tally] = defaultdict(Tally)
    for row in rows:
        for name, (met, missed) in row.tallies.items():
            whole[name].met += met
            whole[name].missed += missed
    return whole
