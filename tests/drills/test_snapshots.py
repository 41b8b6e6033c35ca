"""Answers and facts are typed values, and are JSON only in a snapshot."""

import json
from pathlib import Path

import pytest

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.snapshots import checked_snapshot, from_snapshot, snapshot
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.text import Malformed
from tests.builders import dealt

RELEASED_SET = Path(__file__).parents[1] / "released/set-1.json"
NO_AMOUNTS = ["NaN", "sNaN", "Infinity", float("nan"), float("inf"), "1e99999", "1e-99999"]


def stored(**selection):
    return snapshot(dealt(1, **selection)[0])


@pytest.mark.parametrize("skill", SKILLS)
def test_an_answer_is_the_same_value_after_storage(skill):
    kind = SKILLS[skill].kind
    for question in dealt(10, skills=(skill,), level=3):
        for answer in (question.key, *question.traps.values()):
            written = kind.to_json(answer)
            assert json.loads(json.dumps(written)) == written
            assert {answer, kind.from_json(written)} == {answer}


def test_released_snapshots_are_written_back_unchanged():
    files = [json.loads(path.read_bytes()) for path in (RELEASED_SET, RELEASED_SET.with_name("set-1-chips.json"))]
    steps = [step for file in files for item in file["items"] for step in item["steps"]]
    assert len({step["skill"] for step in steps}) == 13
    for step in steps:
        assert json.dumps(snapshot(from_snapshot(step)), sort_keys=True) == json.dumps(step, sort_keys=True)


@pytest.mark.parametrize(
    "damage",
    [
        {"seat": True},
        {"seat": "1"},
        {"amount": 0},
        {"amount": "<b>"},
        {"stub": 5},
        {"stub": None},
        {"extra": 1},
        {"choices": "misdeal"},
        {"choices": [["misdeal"]]},
        {"choices": ["turn:" + "9" * 5000]},
    ],
    ids=lambda damage: str(damage)[:30],
)
@pytest.mark.parametrize("trap", ["other-books-ruling", "wrong-size-missed"])
def test_a_damaged_fact_is_refused(trap, damage):
    step = stored(traps=(trap,))
    checked_snapshot(step)
    with pytest.raises((Refusal, Malformed)):
        checked_snapshot(step | {"facts": step["facts"] | damage})


@pytest.mark.parametrize("choice", ["turn:0", "turn:9", "size:" + "9" * 18, "size:-1", "misdeal"])
def test_a_choice_that_is_no_call_on_a_wager_is_refused(choice):
    step = stored(traps=("wrong-size-missed",))
    step["facts"]["choices"].append(choice)
    with pytest.raises(Refusal):
        checked_snapshot(step)


@pytest.mark.parametrize("skill", SKILLS)
def test_a_key_of_the_wrong_shape_is_refused(skill):
    step = stored(skills=(skill,))
    for key in (None, "x", -1.5 if skill == "rake" else 1.5, [], [[]], {}, {"high": None, "low": None}):
        with pytest.raises(Malformed if skill == "rake" else Refusal):
            checked_snapshot(step | {"key": key})


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("number", NO_AMOUNTS)
def test_a_key_that_is_no_amount_is_refused(skill, number):
    with pytest.raises(Malformed if skill == "rake" else Refusal):
        checked_snapshot(stored(skills=(skill,)) | {"key": number})


@pytest.mark.parametrize("number", NO_AMOUNTS)
def test_a_traps_rake_that_is_no_amount_is_refused(number):
    with pytest.raises(Malformed):
        checked_snapshot(stored(skills=("rake",)) | {"traps": {"rake-cap-missed": number}})


@pytest.mark.parametrize("typed", ["0", "0.01", "9" * 16, "9" * 16 + ".99"])
def test_any_rake_that_can_be_typed_is_read_back(typed):
    (question,) = dealt(1, skills=("rake",))
    kind = question.skill.kind
    assert str(kind.from_json(kind.to_json(question.read({"amount": [typed]})))) == typed
