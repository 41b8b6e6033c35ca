"""Who wins? The hands alone, one pot's total, or each seat's."""

import re

import pytest

from dealer_trainer.engine import RULEBOOKS
from dealer_trainer.engine.pots import pots
from dealer_trainer.formats.phh import read_hand
from tests.web.client import text
from tests.web.desk.test_desk import SPLIT, at

HANDS = {name: value for name, value in SPLIT.items() if not name.startswith("put-in")}
EIGHT_HANDS = {
    "game": "razz",
    "common": "9s",
    "cards-1": "5c6d7h8s2c2d",
    "cards-2": "5d6h7s8c3c3d",
    "cards-3": "5h6s7c8d4c4d",
    "cards-4": "AcAdKcKd2h3h",
    "cards-5": "AhAsQcQd2s3s",
    "cards-6": "KhKsJcJd4h5s",
    "cards-7": "QhQsTcTd4s6c",
    "cards-8": "JhTh9c9d7dTs",
}


def test_the_hands_alone_say_who_wins_and_no_amount_is_made_up(browser):
    said = text(browser.get(at("split", HANDS)))
    assert "High goes to seat 2, with kings full of nines; low goes to seat 1, with 7-4-3-2-A." in said
    assert not re.search(r"Push|[Pp]ut in \d|Pot \d|All-in|Folded", said)


def test_one_total_splits_one_pot(browser):
    said = text(browser.get(at("split", HANDS | {"pot": "101"})))
    assert "Push 50 to seat 1 and 51 to seat 2: the odd chip goes to the high half." in said
    assert not re.search(r"[Pp]ut in \d|uncalled|Main pot|Folded", said)
    assert "Push 5.25 to seat 1 and 5.50 to seat 2" in text(browser.get(at("split", HANDS | {"pot": "10.75"})))


@pytest.mark.parametrize("pot", [8, 15, 103])
def test_a_full_table_is_pushed_the_whole_pot_whatever_is_left_over(browser, pot):
    page = browser.get(at("split", EIGHT_HANDS | {"pot": pot}))
    pushed = re.search(r"Push (.*?)[.:]", text(page))[1]
    assert sum(map(int, re.findall(r"(\d+) to seat", pushed))) == pot
    assert page.text.count('class="seat-number"') == 8


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        (HANDS | {"pot": "2"}, "pot", "less than one chip for each hand"),
        (HANDS | {"pot": "12", "chip": "5"}, "pot", "the smallest chip is 5"),
        (SPLIT | {"pot": "100"}, "pot", "make a pot of 185"),
        (SPLIT | {"put-in-4": ""}, "put-in-4", "Seat 4 has cards, but no amount"),
        (HANDS | {"cards-4": "5c5d6h8hJcTcAs"}, "cards-4", "A♠ appears twice"),
        (HANDS | {"cards-2": "KcKd"}, "cards-2", "2 instead of 7"),
    ],
)
def test_a_refusal_stands_at_the_field_at_fault(browser, fields, field, message):
    page = browser.get(at("split", fields))
    assert page.status_code == 422
    assert message in re.search(rf'id="{field}-error"[^>]*>([^<]*)', page.text)[1]
    assert bool(re.search(r"<details\s+open", page.text)) == ("put-in-1" in fields)


def test_a_pot_that_agrees_with_the_seats_totals_changes_nothing(browser):
    assert "Push 52 to seat 1 and 133 to seat 2" in text(browser.get(at("split", SPLIT | {"pot": "185"})))


@pytest.mark.parametrize("pot", ["", "100", "101"])
def test_the_hands_and_one_total_make_a_file_with_that_pot(browser, pot):
    hand = read_hand(browser.get(at("split", HANDS | {"pot": pot}, "/phh")).text, RULEBOOKS["roberts"])
    assert [player.seat for player in hand.still_in] == [1, 2, 4]
    assert not pot or [one.amount for one in pots(hand)] == [int(pot)]
