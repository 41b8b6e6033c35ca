"""A person's way along the path: where they are in each lesson, what comes next, and what that has taught them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product, zip_longest

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...cardroom.room import Room
from ...drills.skills import SKILLS, TRAPS
from ...engine import GAMES, Rulebook
from ...formats.rulebooks import book_key
from ...lessons.look_up import lesson_on
from ...lessons.path import LESSONS, UNIT_OF, UNITS, Lesson, Step, Unit
from ...lessons.taught import EVERYTHING, Taught, taught_by, taught_in
from ..courses.timetable import lessons_so_far
from ..runs import marks
from ..storage.tables import LessonPlace, Person, Run, now
from .learner import Learner

# A trap that catches them this many times running brings back a lesson that they were placed out of.
MISSES_TO_A_LESSON = 2
# A whole hand is earned with no more than one decision in this many missed or helped.
DECISIONS_TO_A_MISS = 5


@dataclass(frozen=True)
class PathProgress:
    room: Room
    # By lesson, the one last worked on at the end.
    places: dict[str, LessonPlace] = field(default_factory=dict)
    placed_in: list[str] | None = None
    # While their class is on a course: the lessons that it has reached.
    course_lessons: tuple[str, ...] | None = None

    @property
    def rules(self) -> Rulebook:
        return self.room.rules

    @property
    def begun(self) -> bool:
        return bool(self.places or self.course_lessons) or self.placed_in is not None

    @cached_property
    def done(self) -> set[str]:
        return {lesson for lesson, place in self.places.items() if place.done}

    def is_done(self, lesson: Lesson) -> bool:
        return lesson.id in self.done

    def can_skip(self, unit: Unit) -> bool:
        return unit.id in (self.placed_in or ())

    def is_placed_in(self, lesson: Lesson) -> bool:
        return lesson.id in (self.placed_in or ()) or self.can_skip(UNIT_OF[lesson.id])

    def is_behind_them(self, lesson: Lesson) -> bool:
        return self.is_done(lesson) or self.is_placed_in(lesson)

    def finished(self, lesson: Lesson, *, fine: bool = False) -> list[Step]:
        """The main steps of a lesson that are behind them, or the fine points."""
        numbers = self.places[lesson.id].finished_steps if lesson.id in self.places else ()
        steps = lesson.steps_in(self.room, fine=fine)
        return steps if self.is_done(lesson) and not fine else [step for step in steps if step.number in numbers]

    def is_under_way(self, lesson: Lesson) -> bool:
        """Whether they have started it from the top. A step looked up after a miss does not count."""
        if self.is_done(lesson) or lesson.id not in self.places:
            return False
        return lesson.kind != "lesson" or self.finished(lesson)[:1] == lesson.steps_in(self.room)[:1]

    def step_to_take(self, lesson: Lesson) -> Step:
        """The first step that is not behind them; in a finished lesson, the first of all."""
        steps, finished = lesson.steps_in(self.room), self.finished(lesson)
        return next((step for step in steps if step not in finished), steps[0])

    def step_after(self, lesson: Lesson, step: Step) -> Step | None:
        """The step to go on to. Until a lesson is done, those behind them are not taken twice.

        An example still comes before a question that is left.
        """
        ahead = [one for one in lesson.steps_in(self.room, fine=step.fine) if one.number > step.number]
        finished = [] if self.is_done(lesson) else self.finished(lesson, fine=step.fine)
        for one, following in zip_longest(ahead, ahead[1:]):
            leads_in = one.is_example and following is not None and following not in finished
            if one not in finished or leads_in:
                return one
        return None

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """The first that their course has set and they have not done; or else the next from where they last were."""
        lessons = [lesson for unit in UNITS.values() for lesson in unit.lessons_in(self.room)]
        assigned = [one for one in lessons if one.id in (self.course_lessons or ()) and one is not after]
        if owed := [one for one in assigned if not self.is_behind_them(one)]:
            return owed[0]
        visited = [LESSONS[name] for name in self.places if LESSONS.get(name) in lessons]
        last = after or next((one for one in reversed(visited) if self.is_done(one) or self.is_under_way(one)), None)
        if last and not after and not self.is_done(last):
            return last
        start = lessons.index(last) + 1 if last in lessons and last else 0
        # Someone who takes a unit that they could skip goes on to its end.
        wanted = [one for one in lessons[start:] + lessons[:start] if not self.is_done(one) and one is not last]
        skipped_unit = UNIT_OF[last.id] if last and self.can_skip(UNIT_OF[last.id]) else None
        own_unit = [one for one in lessons[start:] if one in wanted and UNIT_OF[one.id] is skipped_unit]
        return next(iter(own_unit + [one for one in wanted if not self.is_placed_in(one)]), None)

    @property
    def skipped(self) -> list[Lesson]:
        """The lessons that they have been placed in, and have not taken all the same."""
        lessons = (lesson for lesson in LESSONS.values() if lesson.kind == "lesson" and lesson.steps_in(self.room))
        return [lesson for lesson in lessons if self.is_placed_in(lesson) and not self.is_done(lesson)]

    @property
    def presumed(self) -> Taught:
        """What the lessons that they skipped would have taught, less the skills that they have had a lesson in."""
        skipped = self.skipped
        steps = {step for one in skipped for fine in (False, True) for step in one.steps_in(self.room, fine=fine)}
        placed = taught_by(steps, self.room)
        learned = _in_every_game(taught_in(tuple(sorted(self.done)), self.room).skills)
        return replace(placed, skills=_in_every_game(placed.skills) - learned)

    def taught(self, learner: Learner) -> Taught:
        """What they have been taught, have been placed in, or have already practised.

        What they missed before its lesson waits for that. On a course, so does all that their class has not reached.
        """
        waiting = self._missed_before_its_lesson(learner) if self.begun else {}
        practised = frozenset(trap for trap in learner.practised_traps if trap not in waiting)
        if self.course_lessons is not None:
            missed = frozenset(trap for trap in practised if learner.topic(trap, book_key(self.rules)).missed)
            return taught_by(self._steps_taken(self._is_reached), self.room) | Taught(traps=missed)
        if all(map(self.can_skip, UNITS.values())):
            return EVERYTHING
        skills = frozenset((skill, game) for skill, games in learner.practised.items() for game in games)
        # With no lessons to go by, one incident that they have met opens them all.
        met = () if self.begun else (TRAPS[trap] for trap in practised if trap in TRAPS)
        topics = frozenset(topic for trap in met for topic in trap.topics)
        steps = self._steps_taken(self.is_placed_in, fine_too=True)
        return taught_by(steps, self.room) | Taught(skills, practised, topics)

    def lessons_called_for(self, learner: Learner) -> list[Lesson]:
        """The lessons that they have not taken on what is catching them, in the path's order."""
        called = set(self._missed_before_its_lesson(learner).values())
        for lesson in self.skipped:
            traps = (trap for step in lesson.steps_in(self.room) for trap in step.traps)
            own = (trap for trap in traps if lesson_on(trap, self.room) is lesson)
            if any(self._misses_running(learner, trap) >= MISSES_TO_A_LESSON for trap in own):
                called.add(lesson)
        return [lesson for lesson in LESSONS.values() if lesson in called and not self.is_done(lesson)]

    def _missed_before_its_lesson(self, learner: Learner) -> dict[str, Lesson]:
        """The traps that have caught them in the box, a set or a drill, each with its lesson if that is still ahead."""
        missed = (trap for trap in learner.practised_traps if self._misses_running(learner, trap))
        lessons = {trap: lesson for trap in missed if (lesson := lesson_on(trap, self.room))}
        return {trap: one for trap, one in lessons.items() if not (self.is_behind_them(one) or self._is_reached(one))}

    def _misses_running(self, learner: Learner, trap: str) -> int:
        return learner.topic(trap, book_key(self.rules)).misses_running

    def _is_reached(self, lesson: Lesson) -> bool:
        return lesson.id in (self.course_lessons or ())

    def games_reached(self, games: tuple[str, ...]) -> tuple[str, ...]:
        """Those of a room's games that their course has reached; all of them, without a course."""
        return games if self.course_lessons is None else self.taught(Learner()).games_in(games) or games[:1]

    def _steps_taken(self, is_granted: Callable[[Lesson], bool], fine_too: bool = False) -> set[Step]:
        """The steps that they have finished, and those of the lessons that they are taken to know."""
        taken: set[Step] = set()
        for lesson, fine in product(LESSONS.values(), (False, True)):
            # A check asks; it does not teach.
            if lesson.kind == "lesson":
                granted = is_granted(lesson) and (fine_too or not fine)
                taken.update(lesson.steps_in(self.room, fine=fine) if granted else self.finished(lesson, fine=fine))
        return taken


def _in_every_game(skills: frozenset[tuple[str, str]]) -> frozenset[tuple[str, str]]:
    """Add the other games for each skill whose rulings do not change with the game."""
    anywhere = {skill for skill, _game in skills if skill in SKILLS and not SKILLS[skill].by_game}
    return skills | set(product(anywhere, GAMES))


def path_of(db: Session, person: Person | None, room: Room) -> PathProgress:
    if person is None:
        return PathProgress(room)
    places = db.scalars(select(LessonPlace).where(LessonPlace.person_id == person.id).order_by(LessonPlace.at))
    by_lesson = {place.lesson: place for place in places}
    return PathProgress(room, by_lesson, person.placed_in, lessons_so_far(db, person.classroom))


def needed_in_a_hand(decisions: int) -> int:
    """How many of a whole hand's decisions must be right, unaided, for it to be done."""
    return decisions - decisions // DECISIONS_TO_A_MISS


def keep_place(db: Session, person: Person, lesson: Lesson, deal: int) -> LessonPlace:
    """Note the deal that a person is at in a lesson."""
    place = db.get(LessonPlace, (person.id, lesson.id))
    if place is None:
        db.add(place := LessonPlace(person_id=person.id, lesson=lesson.id, finished_steps=[], done=False))
    place.deal = deal
    place.at = now()
    return place


def finish_hand(db: Session, run: Run) -> None:
    """Earn the lesson that a run's hand was dealt for, if there is one and enough of it was right."""
    if not run.settings or (lesson := LESSONS.get(run.settings.lesson)) is None:
        return
    score = marks.result(db, run).score
    keep_place(db, run.person, lesson, 0)
    if score.right >= needed_in_a_hand(score.out_of):
        for step in lesson.steps:
            finish_step(db, run.person, lesson, step, run.settings.selection.room, 0)


def finish_step(db: Session, person: Person, lesson: Lesson, step: Step, room: Room, deal: int) -> None:
    place = keep_place(db, person, lesson, deal)
    place.finished_steps = sorted({*place.finished_steps, step.number})
    needed = {one.number for one in lesson.steps_in(room) if one.is_for(room)}
    # A room in which a lesson has no steps cannot finish it.
    if needed and needed <= {*place.finished_steps}:
        place.done = True
