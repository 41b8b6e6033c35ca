"""Why a seat starts the round."""

from ...engine import opening
from ...engine.cards import ACE, Cards
from ...engine.games import HILO, RAZZ, STUD5, Side
from ...engine.hand import Hand
from ...i18n import Translator
from .books import source
from .explanation import Explanation
from .names import card_sign, card_signs, reading, seat_names, sentence


def explain_bring_in(hand: Hand, _: Translator) -> Explanation:
    ruling = opening.bring_in(hand)
    seat, card = ruling.holder, card_sign(ruling.card)
    said = [
        _("Seat %(seat)s has the highest upcard, %(card)s.", seat=seat, card=card)
        if ruling.highest
        else _("Seat %(seat)s has the lowest upcard, %(card)s.", seat=seat, card=card)
    ]
    if any(door.rank == ACE for door in opening.door_cards(hand).values()):
        said.append(_("The ace is low in this game.") if ruling.ace_low else _("The ace is high for the bring-in."))
    if ruling.same_rank:
        said.append(_("Equal ranks go by suit: clubs lowest, then diamonds, hearts and spades."))
    if hand.table.game is RAZZ and not ruling.highest:
        said.append(_("That is this rulebook’s way: in card rooms the highest upcard opens razz."))
    topic = "razz_bring_in" if hand.table.game is RAZZ else "bring-in"
    if ruling.starter is None:
        said.append(_("At most one player has chips, so there is no betting."))
    elif ruling.starter == seat:
        said.append(_("Seat %(seat)s brings it in.", seat=seat))
    else:
        said.append(
            _(
                "That player is all-in for the ante, so the action starts on their left, with seat %(seat)s.",
                seat=ruling.starter,
            )
        )
        topic = topic if topic in hand.table.rules.house_rules else "all-in-bring-in"
    lit = (ruling.card, *ruling.same_rank)
    return Explanation(" ".join(said), _opening_source(hand, topic, _), lit, (ruling.starter or seat,))


def explain_best_board(hand: Hand, _: Translator) -> Explanation:
    ruling, game = opening.best_board(hand), hand.table.game
    side: Side = "low" if ruling.low else "high"
    seat, board = ruling.holder, reading(ruling.values[ruling.holder], side, _)
    said, topic = [], "order"
    if hand.common:
        card, topic = card_sign(hand.common), "common_card_counts"
        said.append(
            _("The common card, %(card)s, is part of every board.", card=card)
            if ruling.common_counted
            else _("The common card, %(card)s, does not count for who starts.", card=card)
        )
    if len(game.sides) == 2:
        said.append(_("In this game the low board starts.") if ruling.low else _("In this game the high board starts."))
    if len(ruling.tied) > 1:
        topic = "tied_boards"
        said += [
            sentence(_("%(seats)s tie with %(board)s.", seats=seat_names(ruling.tied, _), board=board)),
            _tie_break(hand, ruling, _),
        ]
    else:
        rival = sorted(ruling.values, key=ruling.values.__getitem__, reverse=not ruling.low)[1]
        beaten = reading(ruling.values[rival], side, _)
        values = {"seat": seat, "board": board, "rival": rival, "beaten": beaten}
        said.append(
            _("Seat %(seat)s is low with %(board)s; next is seat %(rival)s with %(beaten)s.", **values)
            if ruling.low
            else _("Seat %(seat)s is high with %(board)s; next is seat %(rival)s with %(beaten)s.", **values)
        )
    cited = _opening_source(hand, topic, _)
    if ruling.starter and ruling.starter != seat:
        said.append(
            _(
                "Seat %(holder)s is all-in, so the action passes clockwise to seat %(seat)s.",
                holder=seat,
                seat=ruling.starter,
            )
        )
        if topic == "order":
            cited = _("Common practice: an all-in best board passes the action clockwise")
    lit: Cards = tuple(card for tied in ruling.tied for card in hand.board(tied))
    if hand.common and ruling.common_counted:
        lit += (hand.common,)
    return Explanation(" ".join(said), cited, lit, (ruling.starter or seat,))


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
    """Where a ruling on who starts comes from.

    Only some books describe how two of the games open, so those are cited whichever book the table plays by.
    """
    game, rules = hand.table.game, hand.table.rules
    if topic in ("bring-in", "all-in-bring-in", "order"):
        if game is HILO:
            return _("WSOP Live-Action Rules (249) and the BARGE rulebook: high-low regular")
        if game is STUD5:
            return _("BARGE rulebook: five-card stud")
    if rules.id == "tda" and topic in ("bring-in", "order", "razz_bring_in") and topic not in rules.house_rules:
        return _("Common practice, which the Poker TDA Rules assume")
    return source(rules, topic, _)
