"""Laying out the days of an own plan."""

import pytest

from dealer_trainer.cardroom.room import USUAL_ROOM, Room
from dealer_trainer.school.progress.learner import Learner
from dealer_trainer.school.progress.lesson_places import PathProgress
from dealer_trainer.school.progress.plan_layout import BACKGROUNDS, lay_out, lessons_left

RULES = USUAL_ROOM.rules


def left_for(background, placed_in=None):
    return lessons_left(BACKGROUNDS[background], USUAL_ROOM, PathProgress(Room(RULES), placed_in=placed_in), Learner())


@pytest.mark.parametrize(
    ("background", "placed_in", "first"),
    [
        ("new", None, "ranks-and-suits"),
        ("holdem", None, "best-five"),
        ("holdem", ["cards", "showdown"], "one-hand"),
        ("stud", ["cards"], "bring-in"),
        ("holdem", ["side-pots"], "ranks-and-suits"),
    ],
)
def test_a_plan_starts_where_its_course_and_the_placement_say(background, placed_in, first):
    assert left_for(background, placed_in)[0].id == first


@pytest.mark.parametrize("days", [None, 1, 2, 3, 5, 8, 11, 14, 60, 366])
@pytest.mark.parametrize("background", BACKGROUNDS)
def test_every_lesson_is_in_a_day_of_about_twenty_minutes_or_said_to_be_left_out(background, days):
    lessons = left_for(background)
    layout = lay_out(lessons, USUAL_ROOM, days, [])
    assert [lesson for day in layout.days for lesson in day.lessons] + layout.left_out == lessons
    assert all(15 <= day.minutes(Room(RULES)) <= 24 for day in layout.days)
    assert days is None or len(layout.days) == days
    assert layout.days[-1].audition == (days != 1)
    assert not (layout.left_out and sum(not day.lessons for day in layout.days) > 1)


def test_there_is_a_hand_in_the_box_every_day_once_one_has_been_watched():
    days = lay_out(left_for("new"), USUAL_ROOM, 14, []).days
    assert [bool(day.hands) for day in days] == [False] + [True] * 13


@pytest.mark.parametrize("days", [4, 6, 9, 20])
def test_someone_who_keeps_to_the_plan_gets_what_it_promised(days):
    lessons = left_for("new")
    promised, done, taken = lay_out(lessons, USUAL_ROOM, days, []), [], []
    for left in range(days, 0, -1):
        taken.append(day := lay_out(lessons, USUAL_ROOM, left, done).days[0])
        lessons = lessons[len(day.lessons) :]
        done.append(not (day.lessons or day.audition))
    assert lessons == promised.left_out and taken[-1].audition
