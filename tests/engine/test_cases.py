import json
from pathlib import Path

import pytest

from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.formats import phh
from dealer_trainer.formats.report import report
from tests.real_hands import needs_real_hands, real_hands

CASES = Path(__file__).parent.parent / "cases"


def cases(name):
    hands = phh.split_hands((CASES / f"{name}.phhs").read_text()).values()
    return list(zip(hands, map(json.loads, (CASES / f"{name}.jsonl").read_text().splitlines()), strict=True))


@pytest.mark.parametrize(("fields", "expected"), [pytest.param(*case, id=case[0]["_why"]) for case in cases("traps")])
def test_named_hand(fields, expected):
    played = phh.replay(fields)
    reported = {"action": played.place} if played.error else report(played.moments[-1])
    assert {key: reported.get(key) for key in expected} == expected


def test_500_random_hands_give_their_full_reports():
    for fields, expected in cases("mixed"):
        played = phh.replay(fields)
        assert (played.error, report(played.moments[-1])) == (None, expected), fields


@needs_real_hands
def test_real_hands_end_on_their_recorded_stacks():
    assert len(real_hands()) == 30
    for fields in real_hands():
        played = phh.replay(fields, RULEBOOKS["wsop-tournament"])
        assert (played.error, report(played.moments[-1])["stacks"]) == (None, fields["finishing_stacks"])
