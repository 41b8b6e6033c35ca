"""A question has a link only once one is asked for, and one without goes with whoever it was dealt for."""

import pytest
from sqlalchemy import func, select

from dealer_trainer.school.storage.tables import Item
from tests.web.actors import PASSWORD, Teacher, User, accepted
from tests.web.client import text

HAND = {"game": "stud", "way": "hand", "hands": "3", "hand_kind": "any"}


def stored(db):
    return db.scalar(select(func.count(Item.id)))


def practise_every_way(user):
    """Start a run of each kind. Returns the first, whose first answer is wrong."""
    drill = user.drill().answer("-")
    for how in ("retry", "more"):
        user.do(f"/mistakes/{drill.token}/1", how=how)
    user.do("/deal", **HAND)
    for address, fields in (("/placement", {}), ("/sprint", {}), ("/", {})):
        user.begin(address, **fields).open(1)
    return drill


@pytest.mark.parametrize("who", ["guest", "account", "trainee"])
@pytest.mark.both_databases
def test_only_a_question_whose_link_was_asked_for_outlives_its_person(app, db, later, who):
    teacher = Teacher(app) if who == "trainee" else None
    ann = teacher.trainee() if teacher else User(app, "Ann").sign_up() if who == "account" else User(app)
    asking = ann.form(f"{practise_every_way(ann).address}/1", "Question link")
    shared = accepted(asking.send()).request.path
    assert shared.startswith("/q/") and asking.send(form_token="another tab").request.path == shared
    assert stored(db) > 15
    if teacher:
        teacher.do(f"{teacher.page_of('Ann')}/erase", confirm="Ann")
    elif who == "account":
        ann.do("/account/erase", current=PASSWORD)
    else:
        later(days=91)
        User(app).do("/sprint")
    assert stored(db) == 1 and "Who starts the betting?" in User(app).reads(shared)


@pytest.mark.both_databases
def test_a_question_of_a_set_never_gets_a_link(app, db):
    teacher = Teacher(app)
    ann, quiz = teacher.trainee(), teacher.new_set(1)
    homework = ann.start(teacher.assign(quiz, kind="practice")).answer("-")
    retry = ann.begin(f"/mistakes/{homework.token}/1", how="retry")
    for run in (homework, retry, ann.begin(teacher.open_by_link(quiz)), ann.begin("/deal", **HAND)):
        assert "Question link" not in text(run.open(1))
        assert "dealt for your own practice" in text(ann.post(f"{run.address}/1/link"))
    exam = ann.start(teacher.assign())
    assert ann.post(f"/rounds/{exam.token}/1/link").status_code == 404
    anns = f"{ann.drill().address}/1/link"
    assert User(app, "Kim").sign_up().post(anns).status_code == 404
    assert User(app).post(anns).request.path == "/sign-in"
    assert db.scalar(select(func.count(Item.link))) == 0
