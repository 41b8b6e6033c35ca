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
from ...drills.hands.whole_hand import Surprises, deal_hand
from ...drills.question import Question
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
from ..progress.on_offer import needed_in
from ..progress.readiness import FEWEST_ANSWERS
from ..runs import box, slots, starting
from ..runs.modes import DRILL, WHOLE_HAND
from ..sets.dealing import deal_on_lessons
from ..sets.follow_ups import on_trap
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
    ahead = _every_trap(classroom.room, rng)
    hands = _with_errors(classroom.room, rng)
    with transaction(db):
        for simulated, place in places.items():
            if simulated.experienced:
                _practise(db, simulated, place, ahead, now(), rng)
                _deal_in_the_box(db, simulated, place, hands, rng)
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


def _every_trap(room: Room, rng: Random) -> list[Item]:
    """Enough questions to be ready on: each trap that a game needs, and a few answers in each of its skills."""
    dealt: list[Question] = []
    for game in room.games:
        for skill, traps in needed_in(room, game).items():
            selection = Selection(room.with_games(game), (skill,))
            for trap in traps:
                if not any(trap in one.traps for one in dealt):
                    dealt.append(next(questions(on_trap(selection, trap, 2), rng)))
            asked = sum((one.skill.id, one.room.game.id) == (skill, game) for one in dealt)
            dealt += islice(questions(selection, rng), max(FEWEST_ANSWERS - asked, 0))
    return [Item.of(question) for question in dealt]


def _with_errors(room: Room, rng: Random) -> list[Item]:
    """Two whole hands of each game, each with two errors to catch."""
    return [Item.of_hand(deal_hand(one, "showdown", rng, Surprises(errors=2))) for one in room.by_game * 2]


def _deal_in_the_box(db: Session, who: Simulated, place: Enrolment, hands: Sequence[Item], rng: Random) -> None:
    """Store what dealing these hands would come to, with every error caught."""
    run = starting.start(
        db, place.person, starting.NewRun(WHOLE_HAND, hands, RunSettings(Selection(place.classroom.room)))
    )
    _answer(db, who, run, now(), rng)
    first = 1
    for hand in hands:
        for stretch in box.timeline_of(hand).stretches:
            if stretch.watch and stretch.error and (slot := slots.slot_at(db, run, first + stretch.watch.step)):
                slot.conduct = "caught"
        first += hand.length


def _attend(
    db: Session, who: Simulated, place: Enrolment, day: CourseDay, practice: Sequence[Item], rng: Random
) -> None:
    """Do a day's lessons and work. The visitor has only begun today's, and has left yesterday's homework."""
    when = _afternoon(day)
    begun = who is VISITOR and day.number == TODAY
    for activity in day.activities:
        left = begun or (who is VISITOR and day.number == TODAY - 1 and activity.kind == "practice")
        if activity.assignment and not left:
            _answer(db, who, attempts.start(db, activity.assignment, place, rng), when, rng)
    for lesson in map(LESSONS.__getitem__, day.lessons[: 1 if begun else None]):
        for step in lesson.steps_in(place.classroom.room):
            lesson_places.finish_step(db, place.person, lesson, step, place.classroom.room, 0)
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
