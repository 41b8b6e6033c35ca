"""Spread limit: the worked values of its rules, and hands with full reports from another program."""

import json
from pathlib import Path

import pytest

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.drills.words.narration import narrate
from dealer_trainer.engine import betting, unsettled
from dealer_trainer.engine.play import history
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import SpreadLimit, Stakes
from dealer_trainer.formats.phh import read_hand, replay, split_hands, write_hand
from dealer_trainer.formats.report import report
from dealer_trainer.formats.text import read_toml
from dealer_trainer.i18n import translator
from tests.builders import hand

CASES = Path(__file__).parent.parent / "cases"
EN = translator("en")
# Seat 2 brings it in, and seat 1 then shows a pair.
CARDS = ["2c3cKsKd9c8c7c", "2d3d4h8s9d5hTh", "4c4dTc5sJd6hQh"]


def played(street, bets, max_bets=(5,), min_bet=1, **details):
    holdings = [cards[: 2 * street] for cards in CARDS]
    return hand("stud", holdings, stakes=SpreadLimit(0, min_bet, max_bets), bets={street: bets}, **details)


def totals(now):
    return betting.wager_totals(now, now.player(now.to_act))


@pytest.mark.parametrize(
    ("maximum", "bets", "least", "most"),
    [(5, "", 1, 5), (5, "2", 4, 7), (5, "5", 10, 10), (4, "1 3", 5, 7), (4, "1 3 7", 11, 11)],
)
def test_each_worked_row_holds_on_fourth_street_with_an_open_pair(maximum, bets, least, most):
    assert totals(played(4, bets, (maximum,))) == list(range(least, most + 1))


def test_every_hand_gives_its_report_and_survives_being_written():
    hands = split_hands((CASES / "spread.phhs").read_text())
    reports = list(map(json.loads, (CASES / "spread.jsonl").read_text().splitlines()))
    assert len(hands) == 200
    for (name, fields), expected in zip(hands.items(), reports, strict=True):
        replayed = replay(fields)
        assert not replayed.error and report(replayed.moments[-1]) == expected, name
        assert read_hand(write_hand(replayed.moments[-1])) == replayed.moments[-1], name


def test_the_larger_maximum_is_for_the_last_round_alone():
    assert [totals(played(street, "", (5, 10)))[-1] for street in (4, 5, 6, 7)] == [5, 5, 5, 10]


def test_the_bring_in_is_the_first_wager_toward_the_cap():
    assert totals(played(3, "")) == [2, 3, 4, 5]
    assert totals(played(3, "3")) == [6, 7, 8]
    assert totals(played(3, "pb 2 3")) and not totals(played(3, "pb 2 3 4"))
    assert not totals(played(3, "pb", rules=RULEBOOKS["roberts"].amended("", {"raises": 0})))


@pytest.mark.parametrize(("stack", "counted", "reopened"), [(6, 1, False), (7, 2, True)])
def test_a_short_all_in_leaves_the_step_and_counts_from_half_of_it(stack, counted, reopened):
    """Seat 2 has brought in for 1, and raises a bet of 4 with what is left."""
    now = played(4, f"4 {stack - 1}", stacks=[99, stack, 99])
    assert (totals(now), now.round.full_wagers) == ([stack + 3, stack + 4], counted)
    assert bool(totals(played(4, f"4 {stack - 1} cc", stacks=[99, stack, 99]))) == reopened
    assert unsettled.wagering(now) == "all-in-under-step"
    assert unsettled.settled_totals(now, now.player(3)) == []


def test_only_a_round_opened_for_the_minimum_is_unsettled():
    assert [unsettled.wagering(played(3, bets)) for bets in ("", "2", "pb")] == [None, None, "raise-over-bring-in"]
    bare, raised = played(3, "pb"), played(3, "pb 3")
    assert (totals(bare), unsettled.settled_totals(bare, bare.player(3))) == ([2, 3, 4, 5, 6], [2, 3, 4, 5])
    assert unsettled.settled_totals(raised, raised.player(1)) == [8]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"_max_bets": [5, 5, 5, 5]}, "one maximum for each betting round: 5 in this game, not 4"),
        ({"_max_bets": [5, 5, 1, 5, 5]}, "a maximum above that"),
        ({"_max_bets": [5, 5, 5, 5, 501]}, "at most 500 of the smallest chip"),
        ({"_rules": "tda"}, "Spread limit is for cash games"),
        ({"min_bet": "one"}, "“one” in min_bet is not an amount"),
    ],
)
def test_a_hand_with_impossible_stakes_is_refused(changes, said):
    fields = read_toml(write_hand(played(3, "pb")))
    assert said in explain_error(replay(fields | changes).error, EN)


def test_a_raise_written_only_up_to_the_deepest_opponent_is_illegal():
    fields = read_toml(write_hand(played(4, "4", stacks=[8, 99, 8])))
    fields["actions"].append("p2 cbr 7")
    assert "may make it only 8 or 9" in explain_error(replay(fields).error, EN)


@pytest.mark.parametrize("stakes", [SpreadLimit(0, 1, (5,)), Stakes(ante=0)])
def test_with_no_ante_nobody_antes_and_an_uncalled_bring_in_leaves_no_pot(stakes):
    folded = hand("stud", [cards[:6] for cards in CARDS], stakes=stakes, bets={3: "pb f f"})
    told = " ".join(narrate(history(folded), EN))
    assert "no ante" in told and "3 players are dealt in" in told and "there is no pot to push" in told
    assert "Push" not in told and "players ante" not in told and "differ" not in told
