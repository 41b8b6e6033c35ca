"""A quick seeded run of the fuzzer, and each kind of fault that has been mended. The long run is a benchmark."""

import json

import pytest

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.engine.errors import CodedError
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.names import tidy
from dealer_trainer.formats.room_files import read_room
from dealer_trainer.i18n import translator
from dealer_trainer.school.sets.set_files import read_set
from dealer_trainer.school.storage.tables import Entry, Item
from tests.builders import dealt
from tests.fuzzing.readers import Samples, reader_targets, set_file
from tests.fuzzing.run import fuzz
from tests.fuzzing.web import Web

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def samples():
    return Samples(each=1)


def assert_sound(make, use, count):
    outcome = fuzz(make, use, count)
    assert outcome.faults == {}
    # Damage that nothing survives, or that harms nothing, would test little.
    assert count / 20 < outcome.accepted < count


def refusal(read, data):
    with pytest.raises((CodedError, Refusal)) as refused:
        read(data)
    return explain_error(refused.value, translator("en"))


def test_every_reader_gives_a_result_or_a_refusal(samples):
    for make, use in reader_targets(samples).values():
        assert_sound(make, use, 200)


def test_no_form_or_address_breaks_a_page(app, db, samples):
    web = Web(app, db, samples)
    assert_sound(web.request, web.use, 100)


@pytest.mark.parametrize(
    "line",
    [
        "raises = 0x" + "f" * 5000,
        "raises = " + "[" * 40 + "]" * 40,
        # Never closed, so only a check before parsing can give this message.
        "raises" + ".a" * 40,
        "[raises" + " . 'a'.“b”" * 20,
    ],
    ids=["number", "lists", "key", "quoted key"],
)
def test_toml_too_big_to_quote_or_too_deep_to_parse_is_refused(line):
    assert "too long or too deeply nested" in refusal(read_room, f'base = "tda"\n{line}'.encode())


def test_dots_in_a_comment_are_not_a_key():
    assert read_room(b'base = "tda" # ' + b"." * 80 + b" As agreed." * 80).rules.id == "tda"


def test_half_a_character_is_quoted_as_a_question_mark(samples):
    document = json.loads(samples.sets[0]) | {"rules": "td\ud800"}
    assert refusal(read_set, json.dumps(document).encode()).startswith("“td?” is not a rulebook")


@pytest.mark.parametrize(
    ("skill", "name", "damage", "says"),
    [
        ("irregularity", "seat", float, "The field “seat” is missing or damaged"),
        ("irregularity", "choices", dict.fromkeys, "The field “choices” is missing or damaged"),
        ("read-wager", "chips", lambda _: [float("nan")], "The field “chips” is missing or damaged"),
        ("procedure", "topic", lambda _: "\ud800", "A field is missing or damaged"),
        ("irregularity", "extra", lambda _: [float("nan")], "“extra” is not a key"),
        ("irregularity", "extra", lambda _: "\ud800", "“extra” is not a key"),
    ],
)
def test_a_fact_that_could_not_be_shown_or_stored_is_refused(skill, name, damage, says):
    asked = next(one for one in dealt(5, skills=(skill,)) if one.topic != "wager")
    document = json.loads(set_file([Entry(item=Item.of(asked), picked=True)]))
    facts = document["items"][0]["steps"][0]["facts"]
    facts[name] = damage(facts.get(name))
    assert says in refusal(read_set, json.dumps(document).encode())


def test_a_long_run_of_accents_is_cut_before_it_is_normalised():
    # Normalising puts the accent below first, so the last one would move to the front if it were not cut off.
    assert set(tidy("x" + "\u0301" * 5000 + "\u0316")) == {"x", "\u0301"}
