"""A choice that arrives late never replaces a newer one, and is never taken from another person."""

import re

import pytest

from dealer_trainer.school.accounts import sign_ins
from dealer_trainer.school.classes import classrooms
from dealer_trainer.school.storage.choice_times import in_milliseconds
from dealer_trainer.school.storage.tables import LivePlace, TableTestLine, now
from dealer_trainer.web.forms.use_cases import DIRECT
from dealer_trainer.web.request.unsent import DRAWN_FOR
from tests.builders import committed
from tests.school_builders import answers_in, assign, drill_set, instructor, live_round, school, start, table_test
from tests.web.client import Browser


@pytest.fixture
def made(db):
    made = school(db, names=("Zoé",), count=1)
    made.seats = drill_set(db, made.owner, 2, skills=("bring-in",), players=8)
    return made


def exam_draft(db, made):
    attempt = start(db, assign(db, made.classroom, made.seats, minutes=10), made.trainees[0])

    def stored():
        return answers_in(db, attempt)[0].given

    return made.trainees[0].person, f"/exams/{attempt.token}/1", lambda value: {"answer": value, "draft": 1}, stored


def exam_confirm(db, made):
    person, address, _fields, stored = exam_draft(db, made)
    return person, address, lambda value: {"answer": value}, stored


def live_answer(db, made):
    live = live_round(db, made.classroom, made.seats, steps=1)
    stored = db.query(LivePlace.waiting_answer).scalar
    return made.trainees[0].person, f"/class/live/{live.id}", lambda value: {"answer": value, "position": 1}, stored


def table_test_mark(db, made):
    test = table_test(db, made.trainees[0], made.owner, mark=5)
    stored = db.query(TableTestLine.mark).filter_by(place=1).scalar
    return made.owner, f"/teach/table-tests/{test.id}", lambda value: {"mark-1": value}, stored


@pytest.mark.parametrize("kind", [exam_draft, exam_confirm, live_answer, table_test_mark])
def test_the_choice_made_last_stands_whichever_arrives_last(app, db, made, later, kind):
    person, address, fields, stored = kind(db, made)
    browser, began = Browser(app).become(person), in_milliseconds(now())
    later(minutes=1)

    def choose(value, second):
        chosen = {} if second is None else {"chosen_at": began + 1000 * second}
        assert browser.post(address, fields(value) | chosen, headers={DIRECT: "1"}).status_code == 200
        return stored()

    assert [choose(2, 20), choose(1, 10), choose(3, 30), choose(2, 20)] == [2, 2, 3, 3]
    # A time in the future counts as now, and so does none.
    assert [choose(4, 10**30), choose(1, None), choose(2, 40)] == [4, 1, 1]
    later(minutes=-1)
    assert choose(3, None) == 3


@pytest.mark.parametrize("kind", [exam_draft, live_answer, table_test_mark])
def test_a_page_is_told_when_its_person_is_no_longer_the_one_signed_in(app, db, made, kind):
    person, address, fields, stored = kind(db, made)
    browser, colleague = Browser(app).become(person), instructor(db, "Colleague")
    committed(db, classrooms.share, made.classroom, colleague)
    headers = {DIRECT: "1", DRAWN_FOR: re.search(r'data-person="([^"]+)', browser.get(address).text)[1]}
    assert browser.post(address, fields(1), headers=headers).status_code == 200
    committed(db, sign_ins.sign_out_everywhere, person)
    for other in (browser, Browser(app), Browser(app).become(colleague)):
        assert other.client.post(address, data=fields(2), headers=headers).status_code == 401
        assert other.get(address, headers=headers).status_code == 401
    assert stored() == 1


def test_a_late_draft_moves_nobody_back_and_only_a_lost_one_is_called_too_late(app, db, made, later):
    person, address, fields, stored = exam_draft(db, made)
    browser, exam = Browser(app).become(person), address.removesuffix("/1")
    browser.get(f"{exam}/2")
    draft = fields(1) | {"chosen_at": in_milliseconds(now())}
    browser.post(address, draft, headers={DIRECT: "1"})
    assert stored() == 1 and browser.get(exam).request.path == f"{exam}/2"
    later(minutes=11)
    assert browser.post(address, draft, headers={DIRECT: "1"}).json["cause"] is None
    draft["chosen_at"] += 1
    assert "too late" in browser.post(address, draft, headers={DIRECT: "1"}).json["cause"]


def test_a_projector_that_is_loaded_after_zero_still_has_a_countdown_to_reveal_by(app, db, made, later):
    live = live_round(db, made.classroom, made.seats, steps=1)
    live.countdown_seconds = 15
    db.commit()
    later(minutes=1)
    assert 'data-clock="-0"' in Browser(app).become(made.owner).get(f"/teach/live/{live.id}").text
