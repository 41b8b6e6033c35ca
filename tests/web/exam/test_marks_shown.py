"""An answer's page gives the verdict that its mark has."""

import pytest

from dealer_trainer.school.assignments import amendments
from dealer_trainer.school.runs import practising, slots
from dealer_trainer.school.storage.transactions import transaction
from tests.builders import committed, drill
from tests.drills.old_questions import stored_absence
from tests.school_builders import a_wrong_answer, school, start
from tests.web.client import Browser, text


@pytest.mark.parametrize("right", [True, False])
def test_an_overridden_answer_shows_the_instructors_verdict_and_not_the_graders(app, db, right):
    made = school(db, names=("Zoé",), count=1, exam=False)
    run = start(db, made.assignment, made.trainees[0])
    with transaction(db):
        slot = slots.slot_at(db, run, 1)
        practising.record(db, run, slot, a_wrong_answer(slot.question) if right else slot.question.key)
    committed(db, amendments.override, slot, right, "As we said in class", made.owner)
    for who, address in ((made.owner, "attempts"), (made.trainees[0], "rounds")):
        page = Browser(app).become(who).get(f"/{address}/{run.token}/1")
        assert f"Marked {'right' if right else 'wrong'} by the instructor." in text(page)
        assert not any(said in text(page) for said in ("Not quite", "Right.", "✗ Your pick", "Perhaps"))
        assert 'class="mistake"' not in page.text


@pytest.mark.both_databases
def test_an_answer_stored_as_wrong_before_a_correction_says_so(app, db):
    made = school(db, names=("Zoé",), count=1)
    run = drill(db, made.trainees[0].person, [stored_absence()])
    with transaction(db):
        slot = slots.slot_at(db, run, 1)
        assert practising.record(db, run, slot, "dies-at-deal")
    browser = Browser(app).become(made.trainees[0])
    assert "marked wrong" not in text(browser.get(f"/rounds/{run.token}/1"))
    with transaction(db):
        slots.slot_at(db, run, 1).answer.correct = False
    assert "marked wrong when it was given, but the rulebook allows it" in text(browser.get(f"/rounds/{run.token}/1"))
