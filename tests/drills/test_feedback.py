from dataclasses import replace

import pytest

from dealer_trainer.drills.answers.chips import read_chips
from dealer_trainer.drills.feedback import feedback
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILL_OF_TRAP, SKILLS
from dealer_trainer.drills.words.names import hand_name
from dealer_trainer.engine.ranking import high_value
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.table import Stakes
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.cards import read_cards
from dealer_trainer.i18n import translator
from tests.builders import hand
from tests.drills.test_traps import OPEN_PAIR, WRITTEN_OUT

EN, FR = translator("en"), translator("fr")


def fallen_into(trap, words=EN):
    question = ask(SKILL_OF_TRAP[trap], Situation(WRITTEN_OUT[trap][0]), 3)
    return feedback(question, question.traps[trap], words)


def test_a_ruling_names_its_cards_and_its_source():
    told = fallen_into("suit-order").explanation
    assert told.ruling.startswith("Seat 2 has the lowest upcard, 5♣. Equal ranks go by suit")
    assert (told.cards, told.source) == (read_cards("5c5s"), "Robert’s Rules: the bring-in")


def test_an_answer_that_another_book_accepts_says_so():
    assert fallen_into("only-the-pair").elsewhere == (
        "That is right under WSOP Tournament Rules, Poker TDA Rules, and Classic club rules, but not here."
    )
    assert fallen_into("suit-order").elsewhere is None


def test_a_book_that_leaves_the_point_open_is_not_said_to_accept_it():
    assert fallen_into("common-card").elsewhere == "That is right under Poker TDA Rules, but not here."


def test_a_changed_setting_is_cited_as_a_house_rule():
    house = RULEBOOKS["tda"].amended("The Anchor", {"open_pair": "anyone"})
    told = SKILLS["double-bet"].explain(Situation(hand("stud", OPEN_PAIR, house)), EN)
    assert told.source == "House rule (The Anchor): the open pair"


def test_the_shared_river_shows_its_subtraction_and_steps():
    count, steps = fallen_into("folded-cards-forgotten").explanation.workings
    assert count.lines[-1] == "Stub: 52 − 36 − 10 − 3 = 3."
    assert "Do not burn: every card is needed." in steps.lines


def test_a_stub_of_one_is_scrambled_before_it_is_burned():
    _, steps = fallen_into("only-when-eight").explanation.workings
    assert steps.lines[1:3] == ("Scramble the stub with the burns, and cut.", "Burn a card.")


def test_a_split_says_whether_the_reading_or_the_arithmetic_was_wrong():
    assert fallen_into("nine-low").fault == "Pot: the reading was wrong; you gave low to seat 2."
    assert fallen_into("quarter-missed").fault == "Pot: the reading was right, but the arithmetic was wrong."
    assert fallen_into("ineligible-hand").fault == "Side pot: the reading was wrong; you gave high to seat 1."


def test_a_stored_key_that_the_engine_disputes_is_flagged_and_still_grades():
    question = replace(ask(SKILLS["bring-in"], Situation(WRITTEN_OUT["suit-order"][0]), 3), key=3)
    told = feedback(question, 3, EN)
    assert (told.right, told.disputed) == (True, True)


@pytest.mark.parametrize(
    ("cards", "english", "french"),
    [
        ("AsAd9c5h2d", "a pair of aces", "une paire d’as"),
        ("QsQdQc5h2d", "three queens", "un brelan de dames"),
        ("KsKdKcAhAd", "kings full of aces", "un full aux rois par les as"),
    ],
)
def test_hands_are_named_as_dealers_name_them(cards, english, french):
    value = high_value(read_cards(cards))
    assert (hand_name(value, EN), hand_name(value, FR)) == (english, french)


@pytest.mark.parametrize("typed", ["1500", " 1 500 ", "1,500", "1.500", "1\u202f500", "$1500", "1500,00", "1500.0"])
def test_amounts_are_read_as_people_type_them(typed):
    assert read_chips(typed, Stakes()) == 1500


@pytest.mark.parametrize("typed", ["-5", "ten", "1e3", "2.5", "²", "9" * 5000])
def test_what_is_not_whole_chips_is_refused(typed):
    with pytest.raises(Refusal):
        read_chips(typed, Stakes())
