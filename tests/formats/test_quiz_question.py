from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer_trainer.errors import Refusal
from dealer_trainer.formats.quiz import WrittenQuestion, checked

QUESTION = WrittenQuestion("Who brings it in?", ("Low card", "High card"), (0,))
LIMITS = {"prompt": 1000, "explanation": 2000, "reference": 200, "topic": 60}


def test_text_is_tidied_and_only_a_prompt_and_an_explanation_keep_their_lines():
    untidy = WrittenQuestion(" a\0\r\n b\ud800 ", ("e\0\u0301", "<b>\nx"), (1, 0, 1), "c\n\nd\n", "e\nf", "\u202eg\th")
    assert checked(untidy) == WrittenQuestion("a\nb", ("é", "<b> x"), (0, 1), "c\n\nd", "e f", "g h")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("prompt", " \0\n"),
        ("choices", ("a",)),
        ("choices", tuple("abcdefg")),
        ("choices", ("a", "\u200b")),
        ("choices", ("Call it", "call  it")),
        ("choices", ("a", "b" * 301)),
        ("right", ()),
        ("right", (2,)),
        ("right", (-1,)),
        ("prompt", "a" + "\0" * 3000 + "b"),
        *((field, "x" * (most + 1)) for field, most in LIMITS.items()),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_refusal_names_the_field(field, value):
    with pytest.raises(Refusal) as refusal:
        checked(replace(QUESTION, **{field: value}))
    assert refusal.value.field == field


def test_limits_are_inclusive():
    texts = {field: "x" * most for field, most in LIMITS.items()}
    longest = replace(QUESTION, choices=tuple(letter * 300 for letter in "abcdef"), **texts)
    assert checked(longest) == longest


@settings(deadline=None, max_examples=50)
@given(st.text("e \n\r\0\u0301\u0315\u200b\u200d\u2028\xa0\x1c", max_size=12))
def test_checking_twice_changes_nothing(text):
    once = checked(WrittenQuestion(f"{text}?", (f"a{text}", "b"), (0,), text, text, text))
    assert checked(once) == once
