"""Run in a copy that has additions/chip_value.py as a skill."""

import re

from dealer_trainer.drills.skills import SKILLS
from tests.extending.using import drills, examine, practise, run_live
from tests.web.actors import Teacher, User

SKILL = SKILLS["chip-value"]


def test_the_command_deals_it_with_no_hand():
    lines = drills("--skill chip-value")
    assert len(lines) == 10
    for line in lines:
        height, value = map(int, re.findall(r"\d+", line["prompt"].replace(",", "")))
        assert line["answer"] == height * value and "phh" not in line


def test_no_page_offers_a_hand_to_replay(app):
    teacher = Teacher(app)
    made = teacher.new_set(0)
    teacher.do(made, skill=SKILL.id, game="stud", level="3", count="1")
    attempt = teacher.trainee().start(teacher.assign(made)).answer("-").hand_in()
    run = User(app).drill(skill=SKILL.id).answer("-")
    pages = [teacher.get(made), teacher.get(attempt.review), run.open(1), run.user.get("/mistakes")]
    for page in pages:
        assert page.status_code == 200 and not re.search(r'href="[^"]*/(replay|phh)', page.text), page.request.path


def test_it_is_practised(app):
    practise(app, SKILL)


def test_it_goes_in_sets_files_exams_and_reports(app):
    examine(app, SKILL)


def test_it_is_asked_in_a_live_round(app, db):
    run_live(app, db, SKILL)
