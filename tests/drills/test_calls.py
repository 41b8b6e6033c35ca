"""What the dealer says aloud."""

from decimal import Decimal

import pytest

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.words.numbers import spoken
from dealer_trainer.engine.games import GAMES
from dealer_trainer.i18n import LANGUAGES, translator
from tests.builders import dealt, hand, showdown
from tests.drills.test_traps import HIGH, OPEN_PAIR, SEVEN_LOW, river_hand

THIRD = ["Ac3c2c", "2d3dKc", "4c4d9c"]
FIFTH = ["2c3cAs9d5h", "2d3dKc7h6s", "4c4dQc8h2h"]
ALL_IN = hand(
    "stud", FIFTH, stacks=[99, 18, 99], bets={5: "20"}, stop=lambda now: now.street == 5 and now.round_closing
)


@pytest.mark.parametrize(
    ("skill", "played", "said"),
    [
        ("bring-in", hand("stud", THIRD), "Deuce of clubs is low. Five to bring it in."),
        ("bring-in", hand("razz", THIRD), "King of clubs is high. Five to bring it in."),
        ("next-bet", hand("stud", THIRD, bets={3: "pb 10"}), "Completes to ten. Ten to call, seat 3."),
        ("next-bet", hand("stud", THIRD, bets={3: "pb 10 20"}), "Raise, twenty. Fifteen to call, seat 1."),
        (
            "next-bet",
            hand("stud", FIFTH, stacks=[18, 99, 99], bets={5: "12"}),
            "All in for twelve. Twelve to call, seat 2.",
        ),
        ("first-to-act", hand("stud", OPEN_PAIR), "Pair of nines is high."),
        ("first-to-act", hand("razz", ["2c3c7s4d", "2d3d9cJh"]), "Seven-four is low."),
        ("first-to-act", hand("stud", ["2c3cKsKd9c", "2d3d7h8s7c"]), "Pair of kings is high. Seat 2 pairs sevens."),
        ("first-to-act", hand("stud", OPEN_PAIR, stacks=[6, 99, 99]), "Pair of nines is high. Your action, seat 2."),
        ("double-bet", hand("stud", OPEN_PAIR), "Pair of nines, ten or twenty."),
        ("double-bet", hand("stud", OPEN_PAIR, "tda"), "Check, or bet ten."),
        ("side-pots", ALL_IN, "All in for twelve. Betting is on the side."),
        ("shared-river", river_hand(5, ()), "Last card, down."),
        ("shared-river", river_hand(8, ()), "Not enough cards: one common card, face up."),
        ("split-pot", showdown("stud8", [HIGH, "As2c3d5h7cQdTs"]), "Kings full for high, seven-five for low."),
        ("split-pot", showdown("stud8", [HIGH, "As2c3dTh9hQdTs"]), "No low: kings full takes it all."),
        ("split-pot", showdown("razz", [HIGH, SEVEN_LOW]), "Seven-four wins."),
    ],
)
def test_the_call_is_the_model_one(skill, played, said):
    assert SKILLS[skill].call(SKILLS[skill].situations(played)[0], translator("en")) == said


@pytest.mark.parametrize("skill", SKILLS)
def test_every_question_has_a_call_that_points_out_no_draw(skill):
    for question in dealt(25, skills=(skill,), level=None, games=tuple(GAMES)):
        for language in LANGUAGES:
            said = question.skill.call(question.situation, translator(language))
            assert said[0] == said[0].upper() and said[-1] in ".!" and "possible" not in said, said


@pytest.mark.parametrize(
    ("amount", "english", "french"),
    [
        ("5", "five", "cinq"),
        ("21", "twenty-one", "vingt et un"),
        ("40", "forty", "quarante"),
        ("71", "seventy-one", "soixante et onze"),
        ("75", "seventy-five", "soixante-quinze"),
        ("80", "eighty", "quatre-vingts"),
        ("81", "eighty-one", "quatre-vingt-un"),
        ("90", "ninety", "quatre-vingt-dix"),
        ("150", "150", "150"),
        ("2.5", "2.50", "2,50"),
    ],
)
def test_small_amounts_are_said_in_words(amount, english, french):
    assert [spoken(Decimal(amount), translator(language)) for language in ("en", "fr")] == [english, french]
