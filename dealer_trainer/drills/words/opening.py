"""Why a seat starts the round."""

from ...engine import Hand, Side, opening
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation
from .names import OPENING_SOURCES, card_sign, card_signs, next_best, reading, seat_names, sentence

SUIT_ORDER = N_("Between equal ranks the suit decides: clubs are lowest, then diamonds, hearts and spades.")


def explain_bring_in(hand: Hand, _: Translator) -> Explanation:
    ruling, topic = opening.bring_in(hand), "razz_bring_in" if hand.table.game.is_low_only else "bring-in"
    seat, card = ruling.holder, card_sign(ruling.card)
    holds = (
        _("Seat %(seat)s has the highest upcard, %(card)s", seat=seat, card=card)
        if ruling.highest
        else _("Seat %(seat)s has the lowest upcard, %(card)s", seat=seat, card=card)
    )
    if ruling.starter == seat:
        said = [_("%(holds)s, and brings it in.", holds=holds)]
    elif ruling.starter:
        said = [
            _("%(holds)s, but is all-in for the ante.", holds=holds),
            _("The betting starts on their left, with seat %(seat)s.", seat=ruling.starter),
        ]
        topic = topic if topic in hand.table.rules.house_rules else "all-in-bring-in"
    else:
        said = [f"{holds}.", _("At most one player has chips, so there is no betting.")]
    if ruling.same_rank:
        said.append(_(SUIT_ORDER))
    doors = opening.door_cards(hand).values()
    if ruling.card != (max if ruling.highest else min)(doors, key=lambda door: door.order(not ruling.ace_low)):
        said.append(_("The ace is low in this game.") if ruling.ace_low else _("The ace is high for the bring-in."))
    if hand.table.game.is_low_only and not ruling.highest:
        said.append(_("That is this rulebook’s way: in card rooms the highest upcard opens razz."))
    lit, cited = (ruling.card, *ruling.same_rank), _opening_source(hand, topic, _)
    return Explanation(" ".join(said[:2]), cited, lit, (ruling.starter or seat,), notes=tuple(said[2:]))


def explain_best_board(hand: Hand, _: Translator) -> Explanation:
    ruling = opening.best_board(hand)
    side: Side = "low" if ruling.low else "high"
    seat, board, tied = ruling.holder, reading(ruling.values[ruling.holder], side, _), len(ruling.tied) > 1
    topic = "tied_boards" if tied else "common_card_counts" if hand.common else "order"
    cited = _opening_source(hand, topic, _)
    holds = (
        _("Seat %(seat)s has the lowest board, %(board)s", seat=seat, board=board)
        if ruling.low
        else _("Seat %(seat)s has the highest board, %(board)s", seat=seat, board=board)
    )
    said = []
    if ruling.starter and ruling.starter != seat:
        said += [
            _("%(holds)s, but is all-in.", holds=holds),
            _("The turn moves on clockwise, to seat %(seat)s.", seat=ruling.starter),
        ]
        if topic == "order":
            cited = _("Common practice: an all-in best board passes the action clockwise")
    elif not tied:
        said.append(_("%(holds)s, and acts first.", holds=holds))
    if tied:
        tie = _("%(seats)s tie with %(board)s.", seats=seat_names(ruling.tied, _), board=board)
        said += [sentence(tie), _tie_break(hand, ruling, _)]
    if hand.common:
        card = card_sign(hand.common)
        said.append(
            _("The common card, %(card)s, is part of every board.", card=card)
            if ruling.common_counted
            else _("The common card, %(card)s, does not count for who starts.", card=card)
        )
    if not tied:
        rival = sorted(ruling.values, key=ruling.values.__getitem__, reverse=not ruling.low)[1]
        said.append(next_best(rival, ruling.values[rival], side, _))
    lit = hand.upcards_of(ruling.tied)
    if hand.common and ruling.common_counted:
        lit += (hand.common,)
    return Explanation(" ".join(said[:2]), cited, lit, (ruling.starter or seat,), notes=tuple(said[2:]))


def _tie_break(hand: Hand, ruling: opening.BestBoard, _: Translator) -> str:
    if ruling.tie_rule == "seat":
        return _("The tie goes to seat %(seat)s, nearest the dealer’s left.", seat=ruling.holder)
    tops = {seat: opening.top_upcard(hand, seat, ruling.low) for seat in ruling.tied}
    return _(
        "The tie goes by suit to seat %(seat)s, whose %(card)s outranks %(others)s.",
        seat=ruling.holder,
        card=card_sign(tops.pop(ruling.holder)),
        others=card_signs(tops.values()),
    )


def _opening_source(hand: Hand, topic: str, _: Translator) -> str:
    """Where a ruling on who starts comes from. A game with a source of its own cites that under any book."""
    own = OPENING_SOURCES.get(hand.table.game.id)
    if own and topic in ("bring-in", "all-in-bring-in", "order"):
        return _(own[0])
    return source(hand.table.rules, topic, _)
