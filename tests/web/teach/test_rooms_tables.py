"""A class's tables, where they meet its course and its instructor's sets."""

import re

import pytest

from dealer_trainer.formats.room_files import write_room
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.path import LESSONS
from tests.builders import SMALL_ROOM
from tests.web.actors import Teacher, accepted
from tests.web.box.sitting import deal_all
from tests.web.client import text


def give_tables(teacher):
    accepted(teacher.upload(f"{teacher.classroom}/room/file", write_room(SMALL_ROOM)))


@pytest.mark.slow
def test_a_course_teaches_and_deals_no_game_that_the_tables_do_not_spread(app):
    give_tables(teacher := Teacher(app))
    accepted(teacher.form(f"{teacher.classroom}/plan").send(course="from-nothing"))
    plan = teacher.get(f"{teacher.classroom}/plan")
    listed = {name for name, lesson in LESSONS.items() if translator("en")(lesson.title) in text(plan)}
    assert {"low-hands", "spread-limit"} <= listed and "razz-order" not in listed
    sets = set(re.findall(r"/teach/sets/\d+", plan.text))
    games = {line for one in sets for line in re.findall(r"variant = \W+([\w/]+)", teacher.get(f"{one}/file").text)}
    assert games == {"S7S", "F7S/8"}


def test_a_set_from_before_the_tables_is_offered_them(app):
    drill_set = (teacher := Teacher(app)).new_set(0)
    assert "other tables now" not in teacher.reads(drill_set)
    give_tables(teacher)
    teacher.form(drill_set, "Use those tables").send()
    teacher.do(drill_set, skill="next-bet", game="stud", level="2", count=5)
    page = teacher.reads(drill_set)
    assert page.count("$1-$5 spread") == 5 and "other tables now" not in page


@pytest.mark.slow
def test_a_faultless_dealer_passes_an_audition_at_the_spread_table(app):
    give_tables(teacher := Teacher(app))
    ann = teacher.trainee()
    first = ann.post("/audition", {"game": ["stud"], "rules": "roberts", "hands": "5"})
    assert "$1-$5 spread, no ante" in text(first)
    scorecard = text(deal_all(ann, first))
    assert "False stops 0" in scorecard and "Pass" in scorecard and "ante" not in scorecard
