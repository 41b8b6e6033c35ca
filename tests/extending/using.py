"""Using a skill everywhere that a question can go."""

import json
from html import unescape
from io import BytesIO

from click.testing import CliRunner

from dealer_trainer.cli import main
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.i18n import translator
from dealer_trainer.school.live import hosting
from tests.builders import form_for
from tests.school_builders import drill_set, live_round, school
from tests.web.actors import Teacher, User, accepted
from tests.web.client import text

EN = translator("en")


def drills(options):
    printed = CliRunner().invoke(main, f"drills --format json --seed 1 {options}".split(), catch_exceptions=False)
    assert printed.exit_code == 0, printed.output
    return [json.loads(line) for line in printed.stdout.splitlines()]


def practise(app, skill):
    ann = User(app)
    assert skill.name in ann.reads("/practise")
    run = ann.drill(skill=skill.id)
    first = run.questions[0]
    assert first.skill is skill and first.prompt(EN) in text(run.open(1))
    wrong = text(run.send(1, run.choice(1, "-"), follow=True))
    assert "✗ Not quite" in wrong and skill.traps[0].name in wrong and first.explain(EN).ruling in wrong
    assert skill.rule(run.questions[1].situation, EN) in text(run.send(2, {"help": "1"}, follow=True))
    run.answer("+", first=2)
    assert "✓ Right" in text(run.send(3, run.choice(3), follow=True))
    assert all(skill.name in ann.reads(page) for page in ("/mistakes", "/progress"))


def examine(app, skill):
    """A set of it is printed, projected, moved in a file, sat with a deal each, and reported on."""
    teacher = Teacher(app)
    made = teacher.new_set(0)
    teacher.do(made, skill=skill.id, game="stud", level="3", count="2")
    moved = teacher.post("/teach/sets/upload", {"file": (BytesIO(teacher.get(f"{made}/file").data), "set.json")})
    address = accepted(moved).request.path
    assert teacher.get(f"{address}/file").json["items"] == teacher.get(f"{made}/file").json["items"]
    assert "Version B" in teacher.reads(f"{address}/paper?versions=2")
    assert skill.traps[0].name in unescape(teacher.reads(f"{address}/paper?key=1"))
    projector = teacher.post(f"{address}/present")
    for version in ("1", "2"):
        projector = teacher.post(f"{projector.request.path}/next", {"version": version})
    assert 'id="verdict"' in projector.text
    exam = teacher.assign(address, deals="own")
    run = teacher.trainee().start(exam)
    assert run.questions[0].prompt(EN) in text(run.open(1))
    run.answer("+-").hand_in()
    assert teacher.score(run) == (1, 2)
    assert skill.traps[0].name in teacher.reads(f"{exam}/questions")


def run_live(app, db, skill):
    made = school(db, names=("Zoé",), count=1)
    live = live_round(db, made.classroom, drill_set(db, made.owner, 1, skills=(skill.id,)), steps=1)
    asked = hosting.item_on_screen(db, live).question()
    phone = User(app).become(made.trainees[0])
    assert asked.prompt(EN) in phone.reads(f"/class/live/{live.id}")
    phone.do(f"/class/live/{live.id}", position=1, **form_for(asked, asked.key))
    revealed = User(app).become(made.owner).form(f"/teach/live/{live.id}", "Reveal").send()
    assert asked.explain(EN).ruling in text(revealed)


def traps_in(room):
    """The ids of the traps that can be met in a room of one game."""
    return {
        trap.id for skill in SKILLS.values() if not skill.refusal(room) for trap in skill.traps if trap.arises(room)
    }
