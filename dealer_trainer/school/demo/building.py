"""Building the simulated school: one class, six days into the ten-day course."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import islice
from random import Random

from sqlalchemy import update
from sqlalchemy.orm import Session

from ...cardroom.room import USUAL_ROOM, Room
from ...drills.generator import questions
from ...drills.selection import Selection
from ...i18n import Translator
from ...lessons.path import LESSONS
from ..accounts import people
from ..assignments import attempts, timekeeping
from ..classes import classrooms, enrolments
from ..courses import planned_sets, timetable
from ..courses.ready_made import ready_made
from ..courses.timetable import Timetable
from ..progress import lesson_places
from ..progress.readiness import BY_GAME, FEWEST, FEWEST_IN_A_GAME, skills_needed
from ..runs import slots, starting
from ..runs.modes import DRILL
from ..sets.dealing import deal_on_lessons
from ..storage.tables import CourseDay, Enrolment, Item, Person, Run, RunSettings, StoredAnswer, now
from ..storage.transactions import transaction
from ..table_tests import marking
from ..table_tests.checklists import checklist_of
from .trainees import CLASS, VISITOR, Simulated

TODAY = 6
OWN_PRACTICE = 30


@dataclass(frozen=True)
class DemoSchool:
    class_id: int
    # The ids of the two people whom a visitor can be.
    instructor_id: int
    trainee_id: int


def build(db: Session, rng: Random, _: Translator) -> DemoSchool:
    with transaction(db):
        instructor = people.add_account(db, "instructor", _("Demo instructor"), None)
        settings = classrooms.ClassSettings(_("Simulated class"), USUAL_ROOM, "UTC")
        classroom = classrooms.create(db, instructor, settings)
        places = {
            one: enrolments.enrol(db, classroom, one.name, Person(role="trainee", name=one.name)) for one in CLASS
        }
        weekdays = Timetable.weekdays if classroom.today.weekday() in Timetable.weekdays else tuple(range(7))
        *_later, first_day = islice(timetable.meetings(classroom.today, weekdays, -1), TODAY)
        course = timetable.give(db, classroom, ready_made("from-nothing", _), Timetable(first_day, weekdays))
        for place in places.values():
            place.joined_at = _afternoon(course.days[0])
    with transaction(db):
        planned_sets.catch_up(db, classroom, instructor, rng, _)
    for day in course.days[:TODAY]:
        so_far = timetable.lessons_through(course, day.number)
        count = OWN_PRACTICE if day.number >= TODAY - 1 else 0
        practice = [entry.item for entry in deal_on_lessons(classroom.room, so_far, so_far, count, rng)]
        with _exam_open(db, day):
            for simulated, place in places.items():
                if day.number <= simulated.last_day:
                    with transaction(db):
                        _attend(db, simulated, place, day, practice, rng)
    ahead = _every_skill(classroom.room, rng)
    with transaction(db):
        for simulated, place in places.items():
            if simulated.experienced:
                _practise(db, simulated, place, ahead, now(), rng)
            if simulated.last_day > 3:
                _table_test(db, simulated, place, instructor, course.days[3], rng, _)
        for day in course.days[: TODAY - 1]:
            if (exam := day.activity("exam")) and exam.assignment:
                exam.assignment.released = True
    return DemoSchool(classroom.id, instructor.id, places[VISITOR].person_id)


@contextmanager
def _exam_open(db: Session, day: CourseDay) -> Iterator[None]:
    """Hold a day's exam, if it has one."""
    exams = [one.assignment for one in day.activities if one.kind == "exam" and one.assignment]
    with transaction(db):
        for exam in exams:
            exam.admission = "open"
    yield
    with transaction(db):
        for exam in exams:
            timekeeping.close_exam(db, exam)


def _every_skill(room: Room, rng: Random) -> list[Item]:
    """Just enough questions for the board to judge every game on."""
    wanted = {
        (skill, game if skill in BY_GAME else None)
        for game in room.games
        for skill in skills_needed(Selection(room), game)
    }
    dealt: list[Item] = []
    for skill, game in sorted(wanted, key=str):
        selection = Selection(room.with_games(game) if game else room, (skill,), level=3)
        dealt += map(Item.of, islice(questions(selection, rng), FEWEST_IN_A_GAME + 1 if game else FEWEST))
    return dealt


def _attend(
    db: Session, who: Simulated, place: Enrolment, day: CourseDay, practice: Sequence[Item], rng: Random
) -> None:
    """Do a day's lessons and work. The visitor has only begun today's, and has left yesterday's homework."""
    when, rules = _afternoon(day), place.classroom.rules
    begun = who is VISITOR and day.number == TODAY
    for activity in day.activities:
        left = begun or (who is VISITOR and day.number == TODAY - 1 and activity.kind == "practice")
        if activity.assignment and not left:
            _answer(db, who, attempts.start(db, activity.assignment, place, rng), when, rng)
    for lesson in map(LESSONS.__getitem__, day.lessons[: 1 if begun else None]):
        for step in lesson.steps_under(rules):
            lesson_places.finish_step(db, place.person, lesson, step, rules, 0)
        lesson_places.keep_place(db, place.person, lesson, 0).at = when
    if practice and not begun:
        _practise(db, who, place, practice, when, rng)


def _practise(
    db: Session, who: Simulated, place: Enrolment, items: Sequence[Item], when: datetime, rng: Random
) -> None:
    new = starting.NewRun(DRILL, items, RunSettings(Selection(place.classroom.room)))
    _answer(db, who, starting.start(db, place.person, new), when, rng)


def _answer(db: Session, who: Simulated, run: Run, when: datetime, rng: Random) -> None:
    """Answer a whole run, as if it had ended at this time."""
    spent = timedelta()
    for position in range(1, run.length + 1):
        slot = slots.slot_at(db, run, position)
        assert slot
        taken = who.time_for(asked := slot.question, rng)
        slots.store_answer(db, run, slot, asked, who.answer(asked, rng), taken)
        spent += taken
    db.connection().execute(update(StoredAnswer).where(StoredAnswer.run_id == run.id).values(answered_at=when))
    run.started_at, run.submitted_at = when - spent, when


def _table_test(
    db: Session, who: Simulated, place: Enrolment, instructor: Person, day: CourseDay, rng: Random, _: Translator
) -> None:
    test = marking.start(db, place, checklist_of(place.classroom, _), instructor)
    for line in test.lines:
        line.mark = rng.choice((4, 5) if who.experienced else (2, 3, 4) if who.slips > 0.1 else (3, 4, 4, 5))
    test.started_at, test.released = _afternoon(day), True


def _afternoon(day: CourseDay) -> datetime:
    return min(datetime.combine(timetable.date_of(day), time(15), UTC), now())
