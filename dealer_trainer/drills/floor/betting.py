"""How much may be bet: the two sizes, the cap, the double bet and short all-ins."""

from ...cardroom.room import Room
from ...engine import Stakes
from ...i18n import N_, Translator
from ..skills.irregularity.answer import CAPPED_CALL
from ..words.books import rule_in_game, setting_rule
from ..words.calls import wager_call
from ..words.unsettled import open_point
from .case import Case, Ruling, as_taught, cited, remedies
from .examples import ANY_GAME, USUAL_STAKES, opening_of


def _completion(room: Room, _: Translator) -> Ruling:
    stakes = next((one for one in room.stakes_dealt if one in room.stakes and isinstance(one, Stakes)), USUAL_STAKES)
    hand = opening_of(ANY_GAME.first_street, ANY_GAME, room.rules, stakes)
    says = remedies(_, "bet-on-top-of-bring-in", "completion-as-raise")
    return cited(says, room.rules, "completion", _, call=wager_call(hand, "complete", stakes.small_bet, _))


def _cap(room: Room, _: Translator) -> Ruling:
    says = rule_in_game("raises", room.game, room.rules, _)
    return cited(says, room.rules, "raises", _, call=_(CAPPED_CALL))


def _cap_heads_up(room: Room, _: Translator) -> Ruling:
    rules = room.rules
    notes = []
    if rules.uncapped != "never":
        notes.append(_("A fold never lifts a cap that has been reached."))
    elif rules.tournament and "uncapped" not in rules.house_rules:
        notes.append(_("It is lifted only for the last two players of the whole tournament."))
    return cited(setting_rule("uncapped", rules.uncapped, _), rules, "uncapped", _, notes=tuple(notes))


def _double_bet(room: Room, _: Translator) -> Ruling:
    rules = room.rules
    if not room.game.double_bet:
        return cited(_("This game has no double bet."), rules, "open_pair", _)
    notes: tuple[str, ...] = ()
    if rules.open_pair != "nobody":
        notes = (remedies(_, "lost-after-check", "small-after-big"), open_point("folded-open-pair", _))
    return cited(setting_rule("open_pair", rules.open_pair, _), rules, "open_pair", _, notes=notes)


BETTING = {
    "bet-sizes": Case(N_("The size of a bet or raise"), as_taught("betting", "wrong-limit"), structure=Stakes),
    "completion": Case(N_("A player completes the bring-in"), _completion, structure=Stakes),
    "cap": Case(N_("How many raises a round may have"), _cap),
    "cap-heads-up": Case(N_("Only two players are left with chips"), _cap_heads_up),
    "double-bet": Case(N_("A player shows a pair on fourth street"), _double_bet, structure=Stakes),
    "short-all-in": Case(
        N_("A player is all-in for less than a full bet or raise"),
        as_taught("short-all-in", "half-bet-as-short", "short-all-in-as-full", left_open="all-in-between-sizes"),
        structure=Stakes,
    ),
    "reopening": Case(
        N_("A player who has acted wants to raise a short all-in"),
        as_taught("short-all-in", "reopened-by-short-all-in", left_open="all-in-between-sizes"),
        structure=Stakes,
    ),
}
