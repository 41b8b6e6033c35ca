"""Run in a copy that has additions/harbour.toml among its books."""

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.lessons.path import LESSONS
from tests.builders import dealt
from tests.extending.using import EN, drills
from tests.lessons.plain_words import step_text
from tests.web.actors import User


def test_it_gets_every_skill():
    for skill in SKILLS:
        assert {(line["skill"], line["rules"]) for line in drills(f"--rules harbour --skill {skill}")} == {
            (skill, "harbour")
        }


def test_its_own_rulings_and_numbers_are_taught():
    incidents = dealt(40, rules="harbour", skills=("irregularity",), traps=("too-lenient", "other-books-ruling"))
    rulings = {(one.topic, one.key) for one in incidents}
    assert rulings == {
        ("hole-card-up", "misdeal"),
        ("upcards-picked-up", "is-a-fold"),
    }
    (capped,) = dealt(1, rules="harbour", traps=("cap-missed",))
    assert capped.hand.round.full_wagers == 3
    assert capped.explain(EN).source == "Harbour Club Rules: the cap (7-B)"


def test_the_lessons_follow_what_it_says():
    rules = RULEBOOKS["harbour"]
    steps = [step for lesson in LESSONS.values() for step in lesson.steps if step.applies(Room(rules))]
    said = " ".join(step_text(step, Room(rules), EN) for step in steps)
    assert "still goes by half a bet" in said and "has no rulings on other mistakes" not in said


def test_it_is_on_the_rules_pages_in_practice_and_at_the_desk(app):
    ann = User(app)
    assert "a bet and 2 raises" in ann.reads("/rules/stud?rules=harbour")
    assert "Harbour Club Rules" in ann.drill(rules="harbour").open(1).text
    assert "Harbour Club Rules" in ann.reads("/desk/starts?game=stud&rules=roberts&cards-1=9c9d&cards-2=Kh4s")
