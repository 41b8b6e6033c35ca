"""The wrong ways to read a player's chips and words."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....cardroom.books import WagerRules, book_of
from ....cardroom.room import Room
from ....engine import SpreadLimit, Stakes
from ....i18n import N_
from ...toolkit import SPREAD, Situation, Trap, only_at
from .dealing import deal_chips_and_words, is_part_of_a_raise, stakes_with_chips, tests_differ
from .facts import WagerFacts, ruling_on, what_they_did
from .rulings import Reason, WagerRuling


def _taken_for(action: str, *reasons: Reason) -> Callable[[Situation[WagerFacts]], WagerRuling | None]:
    return lambda situation: what_they_did(situation).as_a(action) if ruling_on(situation)[1] in reasons else None


def _as_put_out(situation: Situation[WagerFacts]) -> WagerRuling | None:
    key = ruling_on(situation)[0]
    return WagerRuling(key.action, key.to + key.change, 0) if key.to and key.change else None


def _other_way(situation: Situation[WagerFacts], differing: bool) -> WagerRuling | None:
    """Several chips read as a raise where they are a call, or the other way round."""
    (key, reason), put_out = ruling_on(situation), what_they_did(situation)
    several = reason in ("half-a-bet", "under-half-a-bet", "every-chip-needed") and put_out.excess < put_out.bet_size
    if not several or tests_differ(put_out) != differing:
        return None
    return put_out.as_a("call" if key.action == "raise" else "raise")


def _chips_believed(situation: Situation[WagerFacts]) -> WagerRuling | None:
    put_out = what_they_did(situation)
    raising = len(put_out.chips) > 1 and put_out.is_half_a_raise
    is_bound = ruling_on(situation)[1] == "word-binds" or (put_out.least and put_out.said)
    return put_out.as_a("raise" if raising else "call") if is_bound else None


def _big_chip_as_least(situation: Situation[WagerFacts]) -> WagerRuling | None:
    put_out = what_they_did(situation)
    plays_for_most = ruling_on(situation)[1] == "big-chip-in-spread"
    return replace(put_out, bet_size=put_out.least).as_a(put_out.wager) if plays_for_most else None


def _wrong_word_misread(situation: Situation[WagerFacts]) -> WagerRuling | None:
    taken = {"call-with-no-bet": "bet", "raise-with-no-bet": "choose", "check-facing-a-bet": "fold"}
    return what_they_did(situation).as_a(action) if (action := taken.get(ruling_on(situation)[1])) else None


def _wagers(room: Room) -> WagerRules:
    return book_of(room.rules).wagers or WagerRules(False, False, False, "silent")


def _has_a_test_for_every_chip(room: Room) -> bool:
    rules_on_it = _wagers(room).every_chip_needed != "silent"
    return rules_on_it and room.allows_a_raise() and bool(stakes_with_chips(room, tests_differ))


READ_WAGER_TRAPS = (
    Trap(
        "chips-left-as-put-out",
        N_("The chips left as they were put out"),
        N_("Only what the limit allows can stand: give change, or ask for the rest."),
        _as_put_out,
        basic=True,
    ),
    Trap(
        "big-chip-as-raise",
        N_("One large chip taken for a raise"),
        N_("Facing a bet, one chip with no word is a call, however large."),
        _taken_for("raise", "big-chip"),
        Room.allows_a_raise,
        deal=partial(deal_chips_and_words, scenes=("big-chip",)),
    ),
    *only_at(
        SpreadLimit,
        Trap(
            "big-chip-as-least",
            N_("One large chip taken for the least bet"),
            N_("One large chip that opens the betting, or follows “raise”, plays for the maximum."),
            _big_chip_as_least,
            basic=True,
            involves=SPREAD,
        ),
    ),
    *only_at(
        Stakes,
        Trap(
            "half-bet-missed",
            N_("The half-bet test missed"),
            N_("Chips that add half a bet or more to the call are a raise; fewer are a call."),
            lambda situation: _other_way(situation, differing=False),
            lambda room: room.allows_a_raise() and bool(stakes_with_chips(room, is_part_of_a_raise)),
            deal=partial(deal_chips_and_words, scenes=("several-chips",), wanted=is_part_of_a_raise, bet_chance=1),
        ),
        Trap(
            "other-books-test",
            N_("Another rulebook’s test for several chips"),
            N_("When every chip is needed to call, the tournament books make it a call; Robert’s goes by half a bet."),
            lambda situation: _other_way(situation, differing=True),
            _has_a_test_for_every_chip,
            turns_on="every_chip_needed",
            deal=partial(deal_chips_and_words, scenes=("several-chips",), wanted=tests_differ, bet_chance=1),
        ),
        Trap(
            "string-raise-allowed",
            N_("A string raise allowed"),
            N_("With no word, a raise must come out in one motion."),
            _taken_for("raise", "string-raise"),
            Room.allows_a_raise,
            deal=partial(deal_chips_and_words, scenes=("string-raise",)),
        ),
    ),
    Trap(
        "chips-over-words",
        N_("Chips believed over words"),
        N_("A clear word, said in turn before any chip moves, binds."),
        _chips_believed,
        Room.allows_a_raise,
        deal=partial(deal_chips_and_words, scenes=("words-and-chips",)),
    ),
    *only_at(
        Stakes,
        Trap(
            "wrong-word-misread",
            N_("The wrong word misread"),
            N_("With no bet, “call” checks and “raise” bets. Facing one, “check” leaves a call or a fold."),
            _wrong_word_misread,
            lambda room: _wagers(room).rules_on_wrong_words,
            deal=partial(deal_chips_and_words, scenes=("wrong-word",), bet_chance=0),
        ),
        Trap(
            "out-of-turn-let-off",
            N_("A bet out of turn taken back"),
            N_("A bet or raise out of turn binds, unless a skipped player then bets or raises."),
            _taken_for("choose", "out-of-turn-binds"),
            lambda room: _wagers(room).out_of_turn_binds and room.seats(3),
            deal=partial(deal_chips_and_words, out_of_turn=True, bet_chance=0),
        ),
        Trap(
            "out-of-turn-held",
            N_("A player held to a bet after the action changed"),
            N_("Once a skipped player bets or raises, what was put out of turn no longer binds."),
            _taken_for("call", "out-of-turn-released"),
            lambda room: room.allows_a_raise() and room.seats(3),
            deal=partial(deal_chips_and_words, out_of_turn=True, bet_chance=1),
        ),
    ),
)
