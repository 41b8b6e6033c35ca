"""The checklist, and marking a trainee against it."""

import pytest

from dealer_trainer.web.forms.use_cases import DIRECT
from tests.school_builders import school, table_test
from tests.web.actors import User, accepted
from tests.web.client import text


@pytest.fixture
def made(db):
    return school(db, count=1)


@pytest.fixture
def teacher(app, made):
    return User(app).become(made.owner)


def begin(teacher, made):
    return teacher.do("/teach/table-tests", trainee=made.trainees[0].id)


def tap(teacher, test, **fields):
    return teacher.post(test, {name.replace("_", "-"): value for name, value in fields.items()}, headers={DIRECT: "1"})


def test_each_tap_is_saved_alone_and_the_score_is_weighted(made, teacher):
    test = begin(teacher, made)
    # Shuffle weighs 1, and Pots 3.
    assert tap(teacher, test, mark_1=5).json == {"score": "100% (1 of 7 marked)"}
    assert tap(teacher, test, mark_5=2).json == {"score": "55% (2 of 7 marked)"}
    assert tap(teacher, test, note_5="Cut the wrong pot").json == {"score": "55% (2 of 7 marked)"}
    assert tap(teacher, test, mark_1="").json == {"score": "40% (1 of 7 marked)"}
    assert tap(teacher, test, mark_1=6).status_code == 422
    assert teacher.form(test)["note-5"] == "Cut the wrong pot"


def test_a_page_left_open_does_not_undo_newer_marks(made, teacher):
    test = begin(teacher, made)
    stale = teacher.form(test, "Release to the trainee")
    tap(teacher, test, mark_1=2)
    accepted(stale.send(**{f"mark-{place}": 5 for place in range(2, 8)}))
    assert "96%" in teacher.reads(test)


def test_part_of_a_test_is_never_released(db, made, teacher):
    test = begin(teacher, made)
    refused = teacher.form(test, "Release to the trainee").send(**{"mark-1": 5})
    assert "“Pitch” has no mark" in text(refused) and teacher.form(refused)["mark-1"] == "5"
    whole = table_test(db, made.trainees[1], made.owner)
    assert tap(teacher, f"/teach/table-tests/{whole.id}", mark_3="").status_code == 422


def test_the_trainee_sees_an_attempt_only_once_it_is_released(app, db, made, teacher):
    zoe, test = User(app).become(made.trainees[0]), table_test(db, made.trainees[0], made.owner, 3, False, "Slow")
    own, marked = f"/class/table-tests/{test.id}", f"/teach/table-tests/{test.id}"
    assert zoe.get(own).status_code == 404 and "Table test" not in zoe.reads("/class")
    assert b"Slow" not in zoe.get("/account/data").data
    assert teacher.get(f"/teach/trainees/{made.trainees[0].id}/data").json["table_tests"][0]["score"] == 60

    accepted(teacher.form(marked, "Release to the trainee").send())
    assert "Table test · 60%" in zoe.reads("/class") and "Slow 3/5" in zoe.reads(own)
    assert zoe.get("/account/data").json["table_tests"][0]["lines"][0]["note"] == "Slow"
    accepted(teacher.form(marked, "Hide from the trainee").send())
    assert zoe.get(own).status_code == 404


@pytest.mark.both_databases
def test_attempts_are_kept_with_their_own_lines_and_an_unmarked_one_is_used_again(db, made, teacher):
    first, checklist = table_test(db, made.trainees[0], made.owner), f"/teach/classes/{made.classroom.id}/checklist"
    printing = teacher.form(checklist, "Print it blank")
    assert "our suggestion" in text(printing.send())
    assert "Marked by" in text(printing.send(**{"name-1": "", "name-8": "Rack", "weight-8": 9}))
    assert "our suggestion" not in teacher.reads(checklist) + teacher.reads(f"{checklist}/blank")
    second = begin(teacher, made)
    assert second == begin(teacher, made) != f"/teach/table-tests/{first.id}"
    for address in (second, f"{checklist}/blank"):
        assert "Rack × 9" in teacher.reads(address) and "Shuffle" not in teacher.reads(address)
    assert "Shuffle" in teacher.reads(f"/teach/table-tests/{first.id}")


def test_printing_from_an_older_page_undoes_no_edit(made, teacher):
    checklist = f"/teach/classes/{made.classroom.id}/checklist"
    older = teacher.form(checklist, "Print it blank")
    accepted(teacher.form(checklist).send(**{"name-2": "Deal"}))
    assert "Deal Clockwise" in text(older.send())


def test_a_checklist_without_lines_is_refused(made, teacher):
    form = teacher.form(f"/teach/classes/{made.classroom.id}/checklist")
    refused = form.send(**{name: "" for name in form.fields if name.startswith("name-")})
    assert refused.status_code == 422 and "needs 1 to 20 lines" in text(refused) and "Riffle" in refused.text


def test_the_french_checklist_marks_the_dealers_calls_and_not_a_players(made, teacher):
    sheet = teacher.reads(f"/teach/classes/{made.classroom.id}/checklist/blank?lang=fr")
    assert "Annonces Annonce la mise forcée" in sheet
