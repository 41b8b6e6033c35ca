"""Presenting a set is a live round, which phones may be let into or not."""

import pytest
from sqlalchemy import func, select

from dealer_trainer.school.storage.tables import Entry, LiveQuestion, LiveRound
from tests.web.actors import Teacher, id_in
from tests.web.client import text


@pytest.fixture
def teacher(app):
    return Teacher(app)


def present(teacher, drill_set=None):
    return teacher.form(drill_set or teacher.new_set(2), "Present").send()


def press(teacher, page, *buttons):
    for button in buttons:
        page = teacher.form(page, button).send()
    return page


@pytest.mark.both_databases
def test_with_no_phones_it_reveals_goes_back_and_invites_nobody(app, teacher):
    ann, other = teacher.trainee(), Teacher(app, "Other")
    asking = press(teacher, present(teacher), "Start with no phones")
    assert 'id="verdict"' not in asking.text and "Answered" not in text(asking) and "Join in" not in ann.reads("/")
    assert other.get(asking.request.path).status_code == 404
    assert ann.get(f"/class/live/{id_in(asking.request.path)}").status_code == 404
    second = press(teacher, asking, "Reveal", "Another like this")
    assert "Question 2/3" in text(second)
    again = press(teacher, second, "‹ Back")
    assert "Question 1/3" in text(again) and "Question 1/3" in text(teacher.form(second, "Reveal").send())
    assert "See the set" in text(press(teacher, again, "End the round"))


def test_phones_are_let_in_from_the_lobby_and_then_there_is_no_going_back(teacher):
    ann = teacher.trainee()
    lobby = press(teacher, present(teacher), "Let Autumn answer on their phones")
    assert "0 phones are in" in text(lobby) and "Join in" in ann.reads("/")
    revealed = press(teacher, lobby, "Start", "Reveal")
    assert 'id="verdict"' in revealed.text and 'class="spread"' not in revealed.text
    second = press(teacher, revealed, "Next")
    assert "Back" not in text(second)
    version = teacher.form(second, "Reveal")["version"]
    assert "Question 2/2" in text(teacher.post(f"{second.request.path}/back", {"version": version}))


@pytest.mark.both_databases
def test_it_outlives_its_set_and_is_cleared_away_once_over(teacher, db):
    drill_set = teacher.new_set(2)
    revealed = press(teacher, present(teacher, drill_set), "Start with no phones", "Reveal")
    teacher.do(f"{drill_set}/delete")
    assert "The live round is over" in text(press(teacher, revealed, "Another like this", "End the round"))
    present(teacher)
    assert [db.scalar(select(func.count()).select_from(table)) for table in (LiveRound, LiveQuestion)] == [1, 2]


def test_an_exams_own_cards_are_shown_only_with_no_phones(teacher, db):
    teacher.assign(drill_set := teacher.new_set(2))
    press(teacher, present(teacher, drill_set), "Let Autumn answer on their phones")
    own = [entry.item.snapshots for entry in db.scalars(select(Entry).order_by(Entry.place))]
    shown = [one.item.snapshots for one in db.scalars(select(LiveQuestion).order_by(LiveQuestion.id))]
    assert shown[:2] == own and len(shown) == 4 and not any(one in own for one in shown[2:])
