from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.drills.answers.chips import read_chips
from dealer_trainer.drills.feedback import feedback
from dealer_trainer.drills.hands.whole_hand import Surprises, deal_hand
from dealer_trainer.drills.hints import hint
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILL_OF_TRAP, SKILLS
from dealer_trainer.drills.words.names import hand_name
from dealer_trainer.engine.errors import IllegalAction
from dealer_trainer.engine.opening import best_board
from dealer_trainer.engine.play import play
from dealer_trainer.engine.ranking import high_value
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.cards import read_cards
from dealer_trainer.i18n import translator
from tests.builders import dealt, hand
from tests.drills.test_traps import OPEN_PAIR, WRITTEN_OUT

EN, FR = translator("en"), translator("fr")


def fallen_into(trap, words=EN):
    question = ask(SKILL_OF_TRAP[trap], Situation(WRITTEN_OUT[trap][0], SKILL_OF_TRAP[trap].facts()), 3)
    return feedback(question, question.traps[trap], words)


def test_a_ruling_names_its_cards_and_its_source():
    told = fallen_into("suit-order").explanation
    assert told.ruling.startswith("Seat 2 has the lowest upcard, 5♣, and brings it in. Between equal ranks")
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
    assert fallen_into("nine-low").fault == "Pot: you gave low to seat 2, so the slip was in reading the hands."
    assert fallen_into("quarter-missed").fault == "Pot: you read the hands right, so the slip was in the arithmetic."
    assert fallen_into("ineligible-hand").fault == (
        "Side pot: seat 1 is all-in and paid nothing into it, so cannot win it."
    )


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
    assert read_chips(typed, Decimal(1)) == 1500


@pytest.mark.parametrize("typed", ["-5", "ten", "1e3", "2.5", "²", "9" * 5000])
def test_what_is_not_whole_chips_is_refused(typed):
    with pytest.raises(Refusal):
        read_chips(typed, Decimal(1))


@pytest.mark.parametrize("book", RULEBOOKS)
def test_another_book_accepts_a_wager_exactly_when_replaying_the_hand_under_it_gives_that_answer(book):
    skill, differences = SKILLS["next-bet"], 0
    for trap in ("cap-missed", "cap-lifted", "completion-as-raise"):
        for question in dealt(8, traps=(trap,), rules=book, level=3):
            played = question.situation.hand
            for other in RULEBOOKS.values():
                with suppress(IllegalAction):
                    there = Situation(play(replace(played.table, rules=other), played.actions))
                    if there.hand.to_act == played.to_act and (answer := skill.answer(there)) != question.key:
                        differences += 1
                        assert other in question.accepted_by(answer)
                        assert all(
                            skill.answer(question.situation.under(one)) == answer
                            for one in question.accepted_by(answer)
                        )
    assert differences


def test_the_note_on_the_cap_is_true_where_heads_up_lifts_it():
    for question in dealt(5, traps=("capped-heads-up",), level=3):
        assert question.key.raise_to
        assert question.view(EN).notes[-1] == "A bet and 3 raises are the cap, where it applies."


def test_a_number_on_the_felt_has_one_meaning():
    asked = dealt(30, traps=("short-all-in-as-full", "small-after-big"), level=3) + dealt(30, skills=("irregularity",))
    seats = [(question, seat) for question in asked for seat in question.view(EN).seats]
    assert {seat.standing for _, seat in seats if seat.all_in} == {"All-in"}
    moves = {"Brings in", "Calls", "Completes to", "Bets", "Raises to"}
    assert {seat.move for _, seat in seats if seat.bet and not seat.folded} <= moves
    assert any(seat.move.startswith("To act (has ") for _, seat in seats)
    (split,) = dealt(1, traps=("side-pot-no-low",), level=3)
    assert {seat.standing[:15] for seat in split.view(EN).seats if seat.all_in} == {"All-in, put in "}


@pytest.mark.parametrize("trap", [trap.id for trap in SKILLS["split-pot"].traps if trap.id.startswith("odd-chip")])
def test_an_odd_chip_given_to_the_wrong_seat_is_not_called_bad_arithmetic(trap):
    for question in dealt(5, traps=(trap,), games=("stud8",), level=3):
        said = feedback(question, question.traps[trap], EN).fault
        assert "the odd chip" in said and "arithmetic" not in said


def test_a_wrong_share_is_still_called_bad_arithmetic():
    question = next(
        one for one in dealt(9, traps=("odd-chip-half",), games=("stud8",), level=2) if len(one.key.pots) == 1
    )
    (pot,) = question.key.pots
    everything = tuple(sum(pot.won) * (seat == pot.high[0]) for seat in range(1, len(pot.won) + 1))
    assert "arithmetic" in feedback(question, replace(question.key, pots=(replace(pot, won=everything),)), EN).fault


def test_the_hint_speaks_of_the_all_in_whenever_the_best_board_cannot_start():
    """Also where the next player has the next best board, and so no trap says it."""
    rng = Random(1)
    steps = [
        step for _ in range(40) for step in deal_hand(USUAL_ROOM.with_games("stud"), "all-in", rng, Surprises()).steps
    ]
    asked = [one for one in steps if one.skill.id == "first-to-act" and best_board(one.hand).holder != one.key]
    assert any("all-in-second-best" not in one.traps for one in asked)
    assert all(hint(one, translator("en")).count("When the best board is all-in") == 1 for one in asked)
