"""The class's board: who is ready for which game, why not in a few words, and what to reteach."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import accumulate

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from ...drills.trap import Trap
from ...i18n import Translator
from ..courses.timetable import course_of, date_of, lessons_so_far
from ..progress.past_answers import table_tests_of
from ..progress.readiness import GameReadiness, ReadyStage
from ..progress.verdicts import Verdict, Wording
from ..sets.follow_ups import taught_so_far
from ..storage.tables import Classroom, Enrolment, LessonPlace, Run, StoredAnswer
from ..table_tests import marking
from . import board_rows
from .board_rows import BoardRow
from .heat_map import Tally, to_reteach

IDLE_DAYS = 4
# A class up to this size is always brought up to date at once. In a larger one, a page reads about this many answers.
SMALL_CLASS, ANSWERS_A_PAGE = 40, 5000


@dataclass(frozen=True)
class TraineeLine:
    trainee: Enrolment
    # By game. It is empty for someone whose answers have not been read yet.
    cells: dict[str, Verdict]
    # Since their last answer or lesson; but only from when they joined, and their course began.
    idle_days: int
    table_test: int | None
    # The id of a table test that is still being marked.
    marking: int | None

    @property
    def is_idle(self) -> bool:
        return self.idle_days >= IDLE_DAYS


@dataclass(frozen=True)
class ClassBoard:
    lines: list[TraineeLine]
    reteach: list[tuple[Trap, Tally]]
    # The rows that were worked out for it, to be remembered; and how many others are out of date.
    fresh: dict[int, BoardRow]
    stale: int
    # Whether anyone has answered a question or taken a lesson.
    has_begun: bool

    def ready_in(self, game: str) -> int:
        return sum(game in line.cells and line.cells[game].stage is ReadyStage.READY for line in self.lines)


def board_of(
    db: Session, classroom: Classroom, trainees: Sequence[Enrolment], _: Translator, whole: bool = True
) -> ClassBoard:
    """Lay a board out. Unless it must be `whole`, a large class's may leave some rows as they were last time."""
    stamps, rows = board_rows.stamps(db, classroom, trainees), board_rows.remembered(db, trainees)
    stale = [one for one in trainees if one.id not in rows or rows[one.id].stamp != stamps[one.id].digest]
    read = accumulate(stamps[one.id].answers for one in stale)
    at_once = whole or len(trainees) <= SMALL_CLASS
    chosen = [one for one, answers in zip(stale, read, strict=True) if at_once or answers <= ANSWERS_A_PAGE]
    rows |= (fresh := board_rows.worked_out(db, classroom, chosen, stamps))
    course = course_of(db, classroom)
    lessons = lessons_so_far(db, classroom)
    words = Wording(taught_so_far(classroom.room, lessons), _)
    tests = table_tests_of(db, trainees)
    unreleased = marking.unreleased(db, trainees)
    active = _last_active(db, trainees)
    first_day = date_of(course.days[0]) if course and course.days else date.min
    today, zone = classroom.today, classroom.zone

    def idle_days(trainee: Enrolment) -> int:
        since = max(trainee.joined_at, active.get(trainee.id, trainee.joined_at))
        return (today - max(since.astimezone(zone).date(), first_day)).days

    def line(trainee: Enrolment) -> TraineeLine:
        games = rows[trainee.id].games if trainee.id in rows else {}
        test = tests.get(trainee.id)
        cells = {game: words.verdict(game, GameReadiness(skills, test)) for game, skills in games.items()}
        return TraineeLine(trainee, cells, idle_days(trainee), test, unreleased.get(trainee.id))

    reteach = to_reteach(classroom.room, lessons, board_rows.class_tallies([*rows.values()]))
    return ClassBoard([line(trainee) for trainee in trainees], reteach, fresh, len(stale) - len(chosen), bool(active))


def _last_active(db: Session, trainees: Sequence[Enrolment]) -> dict[int, datetime]:
    """By enrolment, when they last took a step in a lesson or gave an answer that this class may see."""
    person = Enrolment.person_id
    answered = (
        select(StoredAnswer.answered_at)
        .join(Run)
        .where(StoredAnswer.person_id == person, or_(Run.enrolment_id.is_(None), Run.enrolment_id == Enrolment.id))
        .order_by(StoredAnswer.answered_at.desc())
        .limit(1)
    )
    learned = select(func.max(LessonPlace.at)).where(LessonPlace.person_id == person)
    query = select(Enrolment.id, answered.scalar_subquery(), learned.scalar_subquery())
    rows = db.execute(query.where(Enrolment.id.in_([one.id for one in trainees])))
    return {trainee: max(filter(None, times)) for trainee, *times in rows if any(times)}
