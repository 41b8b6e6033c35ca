"""Laying out the days that are left of someone's own plan, from a ready-made course. It touches no database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...cardroom.room import Room
from ...i18n import N_
from ...lessons.path import UNIT_OF, Lesson
from ...lessons.syllabus import lessons_for, minutes_for
from ..courses.ready_made import BEGINNERS, CROSSOVER, lessons_in, title_over
from ..runs.starting import HAND_COUNTS
from .learner import Learner
from .lesson_places import PathProgress

# Our own estimates, in minutes.
A_DAY = 20
A_QUESTION = 0.4
A_HAND = 3
# A day's lessons take up to the first of these; when time is short, the second.
LESSON_MINUTES = (12, 16)
LESSON_MINUTES_WITH_AN_AUDITION = 8
FEWEST_QUESTIONS, MOST_QUESTIONS = 10, 25
# The days that should follow the last lesson.
SPARE_DAYS = 3
# There is a mock audition on each of the last days, and every so often before them.
LAST_AUDITIONS = 2
DAYS_TO_AN_AUDITION = 3


class Background(NamedTuple):
    name: str
    course: str
    # Whether they are given the placement, and need not watch a hand of stud from start to finish.
    has_dealt: bool = True
    knows_stud: bool = False


BACKGROUNDS = {
    "holdem": Background(N_("Hold’em or Omaha"), CROSSOVER),
    "stud": Background(N_("Stud already"), CROSSOVER, knows_stud=True),
    "other": Background(N_("Other table games"), BEGINNERS),
    "new": Background(N_("Nothing yet"), BEGINNERS, has_dealt=False),
}


@dataclass(frozen=True)
class DayLayout:
    lessons: tuple[Lesson, ...]
    questions: int
    hands: int
    audition: bool = False

    def titles(self, course: str) -> list[str]:
        """Marked messages: what its course calls the parts that its lessons are in."""
        if self.audition:
            return [N_("Mock audition")]
        titles = dict.fromkeys(title_over(course, lesson.id) or UNIT_OF[lesson.id].title for lesson in self.lessons)
        return list(titles) or [N_("Practice and the box")]

    def minutes(self, room: Room) -> float:
        return _minutes(self.lessons, room) + self.questions * A_QUESTION + self.hands * A_HAND


@dataclass(frozen=True)
class Layout:
    days: list[DayLayout]
    # The lessons for which there is no time.
    left_out: list[Lesson]


def lessons_left(background: Background, room: Room, path: PathProgress, learner: Learner) -> list[Lesson]:
    """What they have still to learn, after any one lesson that their misses call for, and any that is half taken."""
    wanted = [lesson for lesson in lessons_for(room) if not path.is_behind_them(lesson)]
    if background.knows_stud:
        wanted = [lesson for lesson in wanted if not lesson.shows_a_hand]
    # A placement overrules what their course takes for granted.
    if path.placed_in is None:
        wanted = [lesson for lesson in wanted if lesson.for_games or lesson.id in lessons_in(background.course)]
    half_taken = [lesson for lesson in wanted if path.is_under_way(lesson)][:1]
    return list(dict.fromkeys([*called_for(room, path, learner), *half_taken, *wanted]))


def called_for(room: Room, path: PathProgress, learner: Learner) -> list[Lesson]:
    """The first lesson that their misses call for, if any. One a day is enough to go out of order for."""
    return [lesson for lesson in path.lessons_called_for(learner) if lesson in lessons_for(room)][:1]


def lay_out(lessons: Sequence[Lesson], room: Room, days_left: int | None, days_done: Sequence[bool]) -> Layout:
    """Spread these lessons over the days left, or with no date over as many as they take, and add days of practice.

    `days_done` says, of each day so far, whether it was practice alone.
    """
    # The last day is kept for a mock audition, unless it is also the first.
    for_lessons = days_left and days_left - (days_left > 1 or bool(days_done))
    for most in LESSON_MINUTES:
        days = _days_of_lessons(lessons, room, most)
        if days_left is None or len(days) + SPARE_DAYS <= days_left:
            break
    left_out = [] if for_lessons is None else [lesson for day in days[for_lessons:] for lesson in day.lessons]
    days = days[:for_lessons]
    if left_out and for_lessons != days_left:
        # With lessons still to take, the audition shares its day.
        shared = _days_of_lessons(left_out, room, LESSON_MINUTES_WITH_AN_AUDITION)[0].lessons
        days.append(DayLayout(shared, FEWEST_QUESTIONS, HAND_COUNTS[0], audition=True))
        return Layout(days, left_out[len(shared) :])
    plain = [*days_done, *(False for _day in days)]
    for left in range(SPARE_DAYS if days_left is None else days_left - len(days), 0, -1):
        is_time = plain[1 - DAYS_TO_AN_AUDITION :] == [True] * (DAYS_TO_AN_AUDITION - 1)
        is_near = days_left is not None and left <= LAST_AUDITIONS
        days.append(DayLayout((), MOST_QUESTIONS, HAND_COUNTS[0], audition=is_time or is_near))
        plain.append(not days[-1].audition)
    return Layout(days, left_out)


def _days_of_lessons(lessons: Sequence[Lesson], room: Room, most: float) -> list[DayLayout]:
    days: list[DayLayout] = []
    waiting = list(lessons)
    while waiting:
        taken = [waiting.pop(0)]
        # Until they have seen a hand of stud they deal none, which leaves more time for lessons.
        while waiting and _minutes([*taken, waiting[0]], room) <= most + A_HAND * _is_yet_to_see(waiting[1:]):
            taken.append(waiting.pop(0))
        hands = 0 if _is_yet_to_see(waiting) else 1
        fitting = (A_DAY - _minutes(taken, room) - hands * A_HAND) / A_QUESTION
        questions = min(max(5 * round(fitting / 5), FEWEST_QUESTIONS), MOST_QUESTIONS)
        days.append(DayLayout(tuple(taken), questions, hands))
    return days


def _is_yet_to_see(lessons: Sequence[Lesson]) -> bool:
    return any(lesson.shows_a_hand for lesson in lessons)


def _minutes(lessons: Sequence[Lesson], room: Room) -> float:
    return sum(minutes_for(lesson, room) for lesson in lessons)
