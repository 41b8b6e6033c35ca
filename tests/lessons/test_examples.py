"""Every step can be dealt under every rulebook, and teaches what it says with the engine's own answer."""

import re
from random import Random

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.play import play
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.showdown import odd_chip_card
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.examples import guided_hand, question_for
from dealer_trainer.lessons.path import LESSONS, UNITS
from dealer_trainer.lessons.taught import Taught, taught_up_to
from dealer_trainer.lessons.watching import scene
from tests.builders import SMALL_ROOM, SPREAD_ROOM
from tests.lessons.claims import CLAIMS, Deal
from tests.lessons.plain_words import step_text

WORDINGS = ("text", "in_tournaments", "at_spread", "with_no_ante", "with_no_double_bet")
HOUSES = {
    "tight": RULEBOOKS["roberts"].amended("Tight", {"raises": 2, "uncapped": "never", "open_pair": "pair"}),
    "loose": RULEBOOKS["tda"].amended("Loose", {"raises": 6, "open_pair": "anyone", "short_deck": "no-burns"}),
}
BOOKS = RULEBOOKS | HOUSES
ROOMS = {name: Room(rules) for name, rules in BOOKS.items()} | {"small": SMALL_ROOM, "spread": SPREAD_ROOM}


def questions_of(lesson, step, room, seed):
    if step.do == "watch":
        assert scene(step, room, seed, translator("en")).table.seats
        return ()
    return (
        guided_hand(lesson, step, room, Random(seed)).steps
        if step.do == "hand"
        else [question_for(lesson, step, room, seed)]
    )


def claims_of(lesson, step, room):
    """What a step's words say of its deal. One that comes `then` is held to the words before it."""
    for one in reversed(lesson.steps[: step.number]):
        if any(vars(one)[key] != vars(step)[key] for key in vars(one).keys() - {"do", "number", *WORDINGS}):
            break
        if one.text:
            said = step_text(one, room, translator("en"))
            return [words for words in CLAIMS if words in said]
    return []


def deciding_seats(question):
    """The seats that a ruling names, and those whose chips or turns it counts."""
    situation, hand = question.situation, question.hand
    told = question.skill.explain(situation, translator("en"))
    seats = {*told.seats, *map(int, re.findall(r"[Ss]eat (\d)", told.ruling))}
    actions = [moment.actions[-1] for moment in situation.this_round[1:]] if question.actions_played else []
    if question.skill.id == "next-bet" or getattr(question.facts, "amount", 0):
        seats |= {action.seat for action in actions if action.verb in ("post", "wager")}
    if question.skill.id == "next-bet" and hand.round.capped:
        seats |= {player.seat for player in hand.still_in}
    if skipped := getattr(question.facts, "skipped", 0):
        seats |= {action.seat for action in actions[-skipped:]}
    return seats


def deciding_cards(question):
    """The cards that a ruling lights, which must include any that takes an odd chip."""
    hand, lit = question.hand, {*question.skill.explain(question.situation, translator("en")).cards}
    for award in question.situation.awards if question.skill.id == "split-pot" else ():
        for side, seat in ((part.side, seat) for part in award.shares for seat in part.odd_chips):
            assert odd_chip_card(hand.table.rules, side, hand.own_cards(seat), hand.common, side == "low") in lit
    return lit


def is_at_a_table_of(room, hand):
    """A game that the room does not spread, such as razz for reading lows, is dealt at any of its stakes."""
    tables = [one for one in room.tables if one.spreads(hand.table.game.id)] or room.tables
    return not tables or hand.table.stakes in [one.stakes.in_currency(room.currency) for one in tables]


def check_every_step(room, seeds):
    for lesson in LESSONS.values():
        for step in (one for one in lesson.steps if one.applies(room)):
            claims = claims_of(lesson, step, room)
            assert claims or not step.text or step.do in ("watch", "hand"), f"{lesson.id} {step.number} needs a claim"
            for question in (one for seed in seeds for one in questions_of(lesson, step, room, seed)):
                where, hand = (lesson.id, step.number), question.hand
                assert question.room.rules == RULEBOOKS.get(step.book, room.rules), where
                game = question.room.game.id
                assert game == step.game or (step.any_game and game in room.games), where
                assert not hand or step.book or is_at_a_table_of(room, hand), where
                # A hand that is dealt for one trap teaches it there and then.
                is_its_point = step.do == "hand" and step.trap in question.traps
                assert is_its_point or (
                    taught_up_to(lesson, step, room) | Taught(frozenset([(step.skill, game)]))
                ).allows(question), where
                assert not step.trap or step.do == "hand" or step.trap in question.traps, where
                assert [words for words in claims if not CLAIMS[words](Deal(question))] == [], where
                bright = question.skill.what_matters(question.situation)
                assert bright.seats is None or deciding_seats(question) <= {*bright.seats}, where
                assert bright.cards is None or deciding_cards(question) <= {*bright.cards}, where
                if question.skill.id in SKILLS:
                    # As a drill would grade it, from the hand played again through the engine.
                    again = type(question.situation)(play(hand.table, hand.actions), question.situation.facts)
                    assert ask(SKILLS[question.skill.id], again, 1).key == question.key, where
                    assert not question.skill.unsettled(again), where


def test_every_claim_is_of_some_step():
    steps = [(lesson, step) for lesson in LESSONS.values() for step in lesson.steps if step.text]
    taken = [(lesson, step, room) for room in ROOMS.values() for lesson, step in steps if step.applies(room)]
    made = {words for one in taken for words in claims_of(*one)}
    assert made == CLAIMS.keys()


@pytest.mark.parametrize("room", ROOMS.values(), ids=ROOMS)
def test_a_lesson_shows_then_helps_then_asks_and_a_unit_ends_in_a_check_and_a_hand(room):
    for number, unit in enumerate(UNITS.values(), 1):
        kinds = [lesson.kind for lesson in unit.lessons_in(room)]
        assert kinds[kinds.index("check") :] == (["check", "hand"] if number > 1 else ["check"])
        for lesson in unit.lessons_in(room)[: kinds.index("check")]:
            if lesson.id == "the-box":
                # It teaches by a hand that says what to do.
                continue
            does = [step.do for step in lesson.steps_in(room)]
            assert does[0] in ("show", "watch") and {"try", "ask"} <= {*does}, lesson.id
            assert len(does) <= 17, lesson.id


@pytest.mark.parametrize("book", ["roberts", "wsop-cash", "classic"])
def test_the_lesson_on_the_double_bet_always_asks_for_a_yes_and_for_a_no(book):
    room, lesson = ROOMS[book], LESSONS["open-pair"]
    asking = [step for step in lesson.steps_in(room) if step.do != "show" and step.skill == "double-bet"]
    for seed in range(5):
        assert {question_for(lesson, step, room, seed).key for step in asking} == {True, False}


def test_the_cards_are_ranked_rightly_in_the_first_lessons():
    ranks, kinds = "23456789TJQKA", ["high-card", "pair", "two-pair", "trips"]
    for seed in range(30):
        lesson = LESSONS["ranks-and-suits"]
        for step in (lesson.steps[0], lesson.steps[3]):
            question = question_for(lesson, step, Room(RULEBOOKS["roberts"]), seed)
            held = {seat: repr(card) for seat, (card,) in enumerate(question.facts.holdings, 1)}
            order = sorted(held, key=lambda seat: (ranks.index(held[seat][0]), held[seat][1]))
            assert question.key == order[-1 if step.skill == "highest-card" else 0]
        question = question_for(LESSONS["pairs"], LESSONS["pairs"].steps[5], Room(RULEBOOKS["roberts"]), seed)
        five = [card.rank for card in question.facts.cards(1)]
        assert question.key == kinds[{5: 0, 7: 1, 9: 2, 11: 3}[sum(map(five.count, five))]]
        assert question.key in question.facts.choices


@pytest.mark.parametrize("room", [SMALL_ROOM, SPREAD_ROOM], ids=["small", "spread"])
def test_every_step_on_spread_limit_can_be_dealt(room):
    lesson = LESSONS["spread-limit"]
    steps = [*lesson.steps_in(room), *lesson.steps_in(room, fine=True)]
    assert len(steps) > 5 and all(question_for(lesson, step, room, 0).hand.table.is_spread for step in steps)
