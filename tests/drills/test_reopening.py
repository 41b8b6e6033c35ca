"""A completed bring-in reopens the betting however little it adds, and wherever the rule is given it says so."""

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.betting import wager_totals
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.path import LESSONS
from tests.builders import hand
from tests.lessons.plain_words import step_text

TRAP = "reopened-by-short-all-in"


def test_a_bring_in_of_8_that_is_completed_to_10_can_be_raised():
    played = hand("stud", ["3c4c2c", "3d4dKc", "5c5dQc"], stakes=Stakes(bring_in=8), bets={3: "pb cc 10"})
    assert (played.to_act, wager_totals(played, played.player(1))) == (1, [20])


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "bring-in is completed"),
        ("en", "at least half a bet"),
        ("fr", "mise forcée est complétée"),
        ("fr", "au moins une demi-mise"),
    ],
)
def test_the_lesson_and_the_remedy_give_both_ways_to_reopen(language, words):
    _ = translator(language)
    (step,) = (one for one in LESSONS["all-in"].steps if one.trap == TRAP and one.text)
    (trap,) = (one for one in SKILLS["next-bet"].traps if one.id == TRAP)
    assert words in step_text(step, Room(DEFAULT_RULEBOOK), _)
    assert words in _(trap.remedy)
