"""In a file of one of our own formats, a key that would not be used is named, however deep it lies."""

import json
import tomllib
from pathlib import Path

import pytest
import tomli_w

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.engine.errors import CodedError
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.phh import read_hand
from dealer_trainer.formats.room_files import read_room
from dealer_trainer.i18n import translator
from dealer_trainer.school.courses.course_files import read_course
from dealer_trainer.school.sets.set_files import read_set

RELEASED = Path(__file__).parent / "released"
HAND = "variant='F7S'\nantes=[1,1]\nbring_in=2\nsmall_bet=4\nbig_bet=8\nstarting_stacks=[50,50]\nactions=[]\n"


def refusal(read, data):
    with pytest.raises((Refusal, CodedError)) as refused:
        read(data)
    return explain_error(refused.value, translator("en"))


def tables(value, path=()):
    """Each table in a document, with the keys that lead to it."""
    if isinstance(value, dict):
        yield path, value
        for key, item in value.items():
            yield from tables(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from tables(item, path)


def course(day=2, kind=None, **fields):
    document = json.loads((RELEASED / "course-1.json").read_bytes())
    (document["days"][day][kind] if kind else document["days"][day]).update(fields)
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("[cs][oe]*.json")) + sorted(RELEASED.glob("*.toml")), ids=lambda path: path.name
)
def test_a_stray_key_is_named_in_every_kind_of_table(path):
    read = {"course": read_course, "set": read_set, "room": read_room}[path.stem.partition("-")[0]]
    load, dump = (tomllib.loads, tomli_w.dumps) if path.suffix == ".toml" else (json.loads, json.dumps)
    document = load(path.read_text("utf-8"))
    read(dump(document).encode())
    # The first of each kind, where the reader stops soonest.
    for keys, table in dict(reversed(list(tables(document)))).items():
        if "printed_codes" in keys:
            # Its keys are codes, not the names of fields.
            continue
        table["stray"] = 1
        assert "“stray”" in refusal(read, dump(document).encode()), keys
        del table["stray"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (course(homework={"from": "day", "count": 5}), "Day 3 cannot be read. “homework” is not a key"),
        (course(Exam={}), "“Exam” is not a key"),
        (course(kind="exam", time_limit=30), "“time_limit” is not a key"),
        (course(kind="exam", minutes=144_000), "minutes: “144000” is not a whole number from 1 to 10080"),
        (course(kind="exam", count=101), "from 1 to 100"),
        (course(kind="exam", count=5.5), "count: “5.5” is not a whole number from 1 to 100"),
        (course(kind="exam", count="5"), "“count” must be a number, with no quotes"),
        (course(kind="exam", set=1), "“set” is not a key"),
        (course(0, "live", minutes=5), "“minutes” is not a key"),
        (course(1, "live", count=5), "“count” is not a key"),
        (course(live={}), "“from” is missing"),
        (course().replace(b'"title"', b'"days": [], "title"', 1), "“days” is given twice"),
        (course().replace(b'"Pots"', b'" "'), "cannot be empty"),
        (course().replace(b'"version": 1', b'"version": 0', 1), "version: “0”"),
        (course().replace(b'_rules = \\"roberts\\"', b"_rules = {base = 'tda', rases = 3}"), "“rases”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_in_a_course_is_read_and_then_ignored(data, said):
    assert said in refusal(read_course, data)


def test_a_time_limit_that_was_extended_past_a_day_opens():
    assert read_course(course(kind="exam", minutes=2880)).course.days[2].activity("exam").minutes == 2880


@pytest.mark.parametrize(
    ("rules", "said"),
    [("base='tda', rases=3", "“rases”"), ("bse='tda'", "“bse”"), ("base='tda', raises=3, Raises=4", "given twice")],
)
def test_a_hands_own_rules_are_ours_though_its_other_fields_are_not(rules, said):
    assert read_hand(f"{HAND}casino='Lac'\n_notes='x'").table.stakes.big_bet == 8
    assert said in refusal(read_hand, f"{HAND}_rules={{{rules}}}")
