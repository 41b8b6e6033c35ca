"""A spot from the desk as a question in a set."""

import re
from urllib.parse import urlencode

import pytest

from tests.web.actors import Teacher, accepted, plain
from tests.web.client import text

ROOM = b"""
base = "roberts"
games = ["stud", "stud8"]
[[stakes]]
games = ["stud"]
ante = 0
min_bet = 1
max_bet = 5
[[stakes]]
games = ["stud8"]
ante = 1
bring_in = 3
small_bet = 10
big_bet = 20
"""
HANDS = {"game": "stud8", "cards-1": "As2c3d4h7cQdTs", "cards-3": "KcKdKh9c9dJs2s"}
TOTALS = HANDS | {"cards-4": "QcQhQs8c8dJd3s", "put-in-1": "20", "put-in-3": "51", "put-in-4": "51"}
FOLDS = {"game": "stud"} | {f"fate-{seat}": "4" if seat == 2 else "in" for seat in range(1, 9)}
BOARDS = {"game": "stud", "cards-1": "Kd 9d", "cards-3": "4s 4c", "cards-4": "5s 8d", "all-in-4": "1"}
AT_TEN_TWENTY = "Seven-card stud eight or better Robert’s Rules 10/20, ante 1, bring-in 3"


@pytest.fixture
def teacher(app):
    teacher = Teacher(app)
    accepted(teacher.upload("/room/file", ROOM))
    return teacher


def add(teacher, spot, typed, **words):
    address = f"/desk/{spot}?{urlencode({'rules': 'roberts'} | typed)}"
    assert "Make it a question" in teacher.reads(address)
    return teacher.post(address, {"set": "new", **words})


def table_on(page):
    return plain(re.search(r'<div class="felt.*?</ol>', page.text, re.S)[0])


def asked(teacher, drill_set):
    run = teacher.trainee().start(teacher.assign(drill_set.request.path, kind="practice"))
    return run, run.open(1)


@pytest.mark.parametrize(
    ("spot", "typed", "stakes", "seats", "all_ins"),
    [
        ("split", HANDS, "10/20, ante 1, bring-in 3", "13", 0),
        ("split", HANDS | {"pot": "101"}, "10/20, ante 1, bring-in 3", "13", 0),
        ("split", TOTALS, "10/20, ante 1, bring-in 3", "134", 0),
        ("starts", BOARDS, "1-5 spread, no ante", "134", 1),
        ("last-card", FOLDS, "1-5 spread, no ante", "12345678", 0),
    ],
)
def test_it_has_the_rooms_stakes_and_draws_nothing_that_was_made_up(teacher, spot, typed, stakes, seats, all_ins):
    drill_set = add(teacher, spot, typed)
    run, page = asked(teacher, drill_set)
    table = table_on(page)
    assert stakes in text(page) and "".join(dict.fromkeys(re.findall(r"Seat (\d)", table))) == seats
    assert table.count("All-in") == all_ins and "behind" not in table
    assert ("Pot" in table.title()) == bool(typed.keys() & {"pot", "put-in-1"})
    told = run.answer("+").open(1)
    assert "✓ Right" in text(told) and "Replay" not in text(told) + text(drill_set)


def test_the_cards_of_a_last_card_spot_lie_face_down(teacher):
    table = table_on(add(teacher, "last-card", FOLDS))
    assert table.count("6 cards face down") == 7 and "Folded on fourth street" in table


def test_it_takes_the_instructors_wording_and_note_even_through_a_file(teacher):
    words = {"prompt": "Table 4, last night. <b>Pay</b> it.", "explanation": "Call the floor first."}
    made = add(teacher, "split", TOTALS, **words)
    drill_set = teacher.upload("/teach/sets/upload", teacher.get(f"{made.request.path}/file").data)
    run, page = asked(teacher, drill_set)
    assert words["prompt"] in text(page) and "Call the floor" not in page.text and "All-in" not in table_on(page)
    assert "The house’s note: Call the floor first." in text(run.answer("+").open(1))
    assert words["prompt"] in teacher.reads(f"{drill_set.request.path}/paper")
    assert "Call the floor first." in teacher.reads(f"{drill_set.request.path}/paper?key=1")


def test_a_note_that_is_too_long_is_refused_and_kept(teacher):
    page = add(teacher, "split", TOTALS, prompt="Pay it.", explanation="x" * 2001)
    assert page.status_code == 422 and "2000 characters at most" in text(page) and "Pay it." in page.text
