"""Who starts a round, and how the last card is dealt."""

from dataclasses import replace

from ...cardroom.room import Room
from ...engine import Game
from ...engine.unsettled import silent_on_common_card
from ...i18n import N_, Translator
from ..situation import Situation
from ..skills import HAND_SKILLS
from ..skills.bring_in import BringIn
from ..skills.first_to_act import FirstToAct
from ..skills.procedure.order_of_deal import BeforeLastCard
from ..words.books import rule_in_game, setting_rule
from ..words.calls import board_call, door_card_call
from ..words.last_card import SHORT_DECK_RULES
from ..words.names import OPENING_SOURCES
from ..words.opening import SUIT_ORDER
from ..words.unsettled import open_point
from .case import Case, Ruling, cited, remedies
from .examples import opening_of


def _bring_in(room: Room, _: Translator) -> Ruling:
    hand = opening_of(room.game.first_street, room.game, room.rules)
    skill = HAND_SKILLS[BringIn.id]
    explanation = skill.explain(Situation(hand), _)
    call = door_card_call(hand, hand.bring_in or 0, _)
    return Ruling(skill.rule(Situation(hand), _), explanation.source, call, notes=(_(SUIT_ORDER),))


def _all_in_bring_in(room: Room, _: Translator) -> Ruling:
    ruling = cited(remedies(_, "all-in-next-card"), room.rules, "all-in-bring-in", _)
    if own := OPENING_SOURCES.get(room.game.id):
        return Ruling(ruling.says, _(own[0]))
    return ruling


def _best_board(room: Room, _: Translator) -> Ruling:
    hand = opening_of(5, room.game, room.rules)
    skill = HAND_SKILLS[FirstToAct.id]
    explanation = skill.explain(Situation(hand), _)
    notes = (remedies(_, "draw-counted"),)
    return Ruling(skill.rule(Situation(hand), _), explanation.source, board_call(hand, _), notes=notes)


def _tied_boards(room: Room, _: Translator) -> Ruling:
    ruling = cited(rule_in_game("tied_boards", room.game, room.rules, _), room.rules, "tied_boards", _)
    if room.game.opens == "low" and room.rules.tied_boards == "suit":
        return replace(ruling, notes=(open_point("ace-in-tie-break", _),))
    return ruling


def _all_in_board(room: Room, _: Translator) -> Ruling:
    practice = _("Common practice: an all-in best board passes the action clockwise")
    return Ruling(remedies(_, "all-in-second-best"), practice)


def _short_deck(room: Room, _: Translator) -> Ruling:
    short_deck = room.rules.short_deck
    notes = [_("The stub is 52, less every card dealt or burned."), remedies(_, "always-when-eight")]
    if short_deck == "every-card":
        notes.append(open_point("one-spare-card", _))
    call = _(BeforeLastCard.answered)
    return cited(_(SHORT_DECK_RULES[short_deck]), room.rules, "short_deck", _, call=call, notes=tuple(notes))


def _common_card(room: Room, _: Translator) -> Ruling | None:
    rules = room.rules
    if silent_on_common_card(rules):
        return None
    says = setting_rule("common_card_counts", rules.common_card_counts, _)
    return cited(says, rules, "common_card_counts", _, notes=(open_point("made-board", _),))


def _can_run_short(game: Game) -> bool:
    return game.last_street == 7


STARTING = {
    "bring-in": Case(N_("Which card brings in"), _bring_in),
    "all-in-bring-in": Case(N_("The bring-in card is all-in for the ante"), _all_in_bring_in),
    "best-board": Case(N_("Who starts a later street"), _best_board),
    "tied-boards": Case(N_("Two boards tie"), _tied_boards),
    "all-in-board": Case(N_("The best board is all-in"), _all_in_board),
    "short-deck": Case(N_("The stub may be too short for the last card"), _short_deck, _can_run_short),
    "common-card": Case(N_("Who starts after a common card"), _common_card, _can_run_short),
}
