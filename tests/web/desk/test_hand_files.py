"""What a hand's file holds beyond its actions: comments, and a payout of its own."""

import re
import tomllib

import pytest
import tomli_w

from dealer_trainer.formats import phh
from tests.formats.test_phh import DEAL, FIELDS, remarks


@pytest.mark.parametrize(
    ("recorded", "said"),
    [
        ({"finishing_stacks": [199, 194, 207], "winnings": [0, 0, 13]}, None),
        ({"finishing_stacks": [199, 194, 206.5]}, "seat 3 ends with 206.50 (207 here)"),
        ({"winnings": [0, 0, 13]}, None),
        ({"winnings": [0, 0, 12]}, "seat 3 wins 12 (13 here)"),
        ({"starting_stacks": [200, 200, float("inf")], "finishing_stacks": [199, 194, float("inf")]}, None),
        ({"finishing_stacks": [199, "?", 207]}, None),
        ({"finishing_stacks": [1, 2]}, None),
    ],
)
def test_another_recorded_payout_is_remarked_on(recorded, said):
    found = remarks(actions=[*DEAL, "p2 pb", "p3 cbr 10", "p1 f", "p2 f"], **recorded)
    assert found == ([f"The file records another payout: {said}."] if said else [])
    assert remarks(**recorded) == [], "An unfinished hand has no payout to compare."


@pytest.mark.parametrize(
    ("written", "comments"),
    [
        ("# a\nHAND# b", {"1": "ab"}),
        ("# a\n\n# b\n[1] # c\nHAND# d\n\n# e\n['x y']\nHAND", {"1": "abcd", "x y": "ae"}),
        ("[1]\nHAND[1._rules] # a\nbase = 'tda' # b\n[2]\nHAND", {"1": "ab", "2": ""}),
        ("Look:\n```\n# a\nHAND```\n```\nHAND# b\n```", {"1": "a", "2": "b"}),
        ("# a\nevent = “Friday” # b\nHAND", {"1": "ab"}),
        ("# a\n_rules = 'classic' # b\nHAND", {"1": "ab"}),
        ("[1]\nnote = '''\n[2]\n'''\nHAND", {"1": ""}),
    ],
)
def test_a_hand_is_written_back_as_valid_toml_with_its_own_comments(written, comments):
    hands = phh.written_hands(written.replace("HAND", tomli_w.dumps(FIELDS)))
    assert hands.keys() == comments.keys()
    for name, hand in hands.items():
        for rules in (None, "wsop-cash", {"base": "tda", "raises": 2}):
            saved = (hand.with_field("_rules", rules) if rules else hand).as_file()
            assert tomllib.loads(saved) == hand.fields | ({"_rules": rules} if rules else {})
            assert "".join(re.findall(r"# ([a-e])$", saved, re.M)) == comments[name]
