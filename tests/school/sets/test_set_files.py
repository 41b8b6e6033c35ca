import json

import pytest

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.engine.errors import CodedError
from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import translator
from dealer_trainer.school.sets import drill_sets, entries
from dealer_trainer.school.sets.set_files import read_set, write_set
from tests.builders import committed
from tests.school_builders import drill_set, instructor


@pytest.fixture
def saved(db):
    made = drill_set(db, instructor(db), 12, title="Révision", level=None)
    return write_set(made, entries.in_order(db, made))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_set_moves_between_installations_whole(db, saved, encoding):
    moved = committed(
        db, drill_sets.create, instructor(db, "Other"), *read_set(saved.decode().replace("\n", "\r\n").encode(encoding))
    )
    assert write_set(moved, entries.in_order(db, moved)) == saved
    assert entries.disputed(entries.in_order(db, moved)) == []


@pytest.mark.both_databases
def test_a_key_that_the_engine_disputes_is_kept_and_flagged(db, saved):
    document = json.loads(saved)
    place, step = next(
        (place, item["steps"][0])
        for place, item in enumerate(document["items"], 1)
        if item["steps"][0]["skill"] == "double-bet"
    )
    step["key"] = not step["key"]
    moved = committed(db, drill_sets.create, instructor(db, "Other"), *read_set(json.dumps(document).encode()))
    assert entries.disputed(entries.in_order(db, moved)) == [place]
    assert entries.in_order(db, moved)[place - 1].item.snapshots[0]["key"] == step["key"]


@pytest.mark.parametrize(
    ("top", "step", "message"),
    [
        ({"format": "other"}, {}, "not a set file"),
        ({"version": 99}, {}, "newer release"),
        ({"items": {}}, {}, "“items” is missing or damaged"),
        ({"items": [None] * 1001}, {}, "at most 1000"),
        ({"players": 9}, {}, "players: “9” is not a whole number from 2 to 8"),
        ({"stakes": {"chip": 1}}, {}, "ante"),
        ({}, {"phh": "variant = 'NT'"}, "Question 1 cannot be read. The variant “NT”"),
        ({}, {"skill": "juggling"}, "its skill is unknown"),
        ({}, {"key": [[]]}, "Question 1 cannot be read"),
        ({}, {"facts": {"stub": 5}}, "“stub” is not a key that can be used here. Leave it out."),
        ({}, {"skill": "shared-river", "facts": {"stub": "<b>"}, "traps": {}, "aim": None}, "“stub” must be a number"),
        ({}, {"skill": "shared-river", "key": "normal", "traps": {}, "aim": None}, "does not stop at a moment"),
        ({}, {"chips": [{"value": 5, "colour": "<b>"}]}, "is not a value of colour"),
        ({"house": {"rake": {"percent": 5}}}, {}, "A rake needs"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(saved, top, step, message):
    document = json.loads(saved)
    document["items"][0]["steps"][0] |= step
    with pytest.raises((Refusal, CodedError)) as refused:
        read_set(json.dumps(document | top).encode())
    assert message in explain_error(refused.value, translator("en"))
