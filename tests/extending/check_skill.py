"""Run in a copy that has the skill of docs/architecture.md."""

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.formats.phh import read_hand
from tests.extending.using import drills, examine, practise, run_live
from tests.web.actors import User
from tests.web.learn.walking import take

SKILL = SKILLS["whose-turn"]


def test_the_command_deals_it():
    lines = drills("--skill whose-turn --level 3")
    assert len(lines) == 10
    assert all(
        read_hand(line["phh"]).to_act == line["answer"] and line["traps"] == ["all-in-awaited"] for line in lines
    )


def test_its_lesson_is_taken_and_linked_to(app):
    ann = User(app)
    assert ann.get("/lessons/whose-turn").request.path == "/learn/whose-turn/1"
    assert take(ann, "whose-turn").request.path == "/learn/whose-turn/done"


def test_it_is_practised(app):
    practise(app, SKILL)


def test_it_goes_in_sets_files_exams_and_reports(app):
    examine(app, SKILL)


def test_it_is_asked_in_a_live_round(app, db):
    run_live(app, db, SKILL)
