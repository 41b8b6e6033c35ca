"""A step's text, with the trainee's own rulebook and stakes written into it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..cardroom.room import Room
from ..drills.words.books import book_name, rule_in_game
from ..drills.words.names import stakes_amount
from ..drills.words.stakes import limits_sign
from ..engine import SETTINGS, BettingStructure, SpreadLimit
from ..i18n import Translator, translator
from .examples import usual_table
from .glossary import Piece, Term, pieces
from .path import Step


def step_pieces(step: Step, room: Room, _: Translator, dealt_at: BettingStructure | None = None) -> list[Piece]:
    """A step's own words, cut at their terms, with the figures of the stakes that it was or would be `dealt_at`.

    `{book}` is the trainee's rulebook, and a setting's name stands for its rule at the table. These are filled in
    last, so that a house rulebook's name is never read as a mark.
    """
    there = usual_table(step, room)
    stakes = dealt_at or there.stakes_dealt[0].in_currency(there.currency_shown)
    said = {setting: rule_in_game(setting, there.game, there.rules, _) for setting in SETTINGS}
    said |= {"book": book_name(room.rules, _)} | _figures(stakes, _)
    return [
        piece._replace(words=re.sub(r"\{(\w+)\}", lambda found: said[found[1]], piece.words))
        for piece in _as_written(step, room, stakes, _)
    ]


def terms_in(steps: Iterable[Step], room: Room, language: str, *, only_new: bool = False) -> list[Term]:
    """The terms that these steps mark, each once; or only those that they explain."""
    worded = ((step, usual_table(step, room).stakes_dealt[0]) for step in steps if step.text)
    marked = (piece for step, stakes in worded for piece in _as_written(step, room, stakes, translator(language)))
    return list(dict.fromkeys(piece.term for piece in marked if piece.term and (piece.explained or not only_new)))


def _figures(stakes: BettingStructure, _: Translator) -> dict[str, str]:
    """The amounts that a step's words may give. At spread limit, the small bet is the minimum."""
    small, big = stakes.small_bet, stakes.big_bet
    # Over half a big bet, and under a whole one.
    part = (3 * big + 2) // 5
    chips = {
        "bring_in": stakes.bring_in,
        **{"small_bet": small, "two_small_bets": 2 * small, "three_small_bets": 3 * small},
        **{"big_bet": big, "two_big_bets": 2 * big, "three_big_bets": 3 * big},
        **{"part_bet": part, "part_bet_raised": part + big},
    }
    if isinstance(stakes, SpreadLimit):
        chips |= {"maximum": stakes.max_bet, "on_the_end": stakes.max_bets[-1]}
        stakes = replace(stakes, max_bets=stakes.max_bets[:1])
    return {"limits": limits_sign(stakes, _)} | {name: stakes_amount(stakes, one, _) for name, one in chips.items()}


def _as_written(step: Step, room: Room, stakes: BettingStructure, _: Translator) -> list[Piece]:
    others = (
        room.rules.tournament and step.in_tournaments,
        isinstance(stakes, SpreadLimit) and step.at_spread,
        not stakes.ante and step.with_no_ante,
        not room.has_fixed_limit_stud() and step.with_no_double_bet,
    )
    text = next(filter(None, others), step.text)
    return list(pieces(text, _)) if text else []
