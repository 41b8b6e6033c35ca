"""What the dealer says aloud. The wording is common practice; the content is the engine's ruling."""

from decimal import Decimal

from ...cardroom.books import book_of
from ...engine import LOW_ACE, READERS, Award, Category, Side, Value, betting, opening, showdown
from ...engine.hand import Hand, Move, Player, River, Seats
from ...i18n import N_, Translator
from .names import card_name, hand_name, pot_name, rank_name, sentence
from .numbers import spoken
from .wagers import totals_in_words, wager_name

LAST_CARD_CALLS: dict[River, str] = {
    "normal": N_("Last card, down."),
    "reshuffle": N_("Short deck: I am shuffling the burns back in. Last card, down."),
    "common": N_("Not enough cards: one common card, face up."),
}
HANDS_UP = N_("Hands up, please.")
_WAGER_CALLS: dict[Move, str] = {
    "bet": N_("Bet, %(amount)s."),
    "complete": N_("Completes to %(amount)s."),
    "raise": N_("Raise, %(amount)s."),
}
_SHORT_NAMES = {
    Category.PAIR: N_("pair of %(ranks)s"),
    Category.TWO_PAIR: N_("%(ranks)s and %(others)s"),
    Category.STRAIGHT: N_("%(rank)s-high straight"),
    Category.FLUSH: N_("%(rank)s-high flush"),
    Category.FULL_HOUSE: N_("%(ranks)s full"),
    Category.STRAIGHT_FLUSH: N_("%(rank)s-high straight flush"),
}
_JACK = 11


def said_amount(hand: Hand, chips: int, _: Translator) -> str:
    return spoken(hand.table.stakes.worth(chips), _)


def short_name(value: Value, _: Translator) -> str:
    """A hand or a board as it is called. One with no pair goes by its top two cards."""
    first, second = value.ranks[0], value.ranks[min(len(value.ranks) - 1, 2 if value.category else 1)]
    if value == Value(Category.HIGH_CARD, (5, 4, 3, 2, LOW_ACE)):
        return _("the wheel")
    if value.category is Category.HIGH_CARD:
        return f"{rank_name(first, _)}-{rank_name(second, _)}"
    if value.category not in _SHORT_NAMES:
        return hand_name(value, _)
    names = {"rank": rank_name(first, _), "ranks": rank_name(first, _, True), "others": rank_name(second, _, True)}
    return _(_SHORT_NAMES[value.category], **names)


def door_card_call(hand: Hand, seat: int, _: Translator) -> str:
    """The call that names this seat's upcard as the bring-in card."""
    card, highest = opening.door_cards(hand)[seat], opening.highest_brings_in(hand.table.game, hand.table.rules)
    return sentence(_(N_("%(card)s is high.") if highest else N_("%(card)s is low."), card=card_name(card, _)))


def bring_in_call(hand: Hand, _: Translator) -> str:
    ruling, amount = opening.bring_in(hand), said_amount(hand, hand.table.stakes.bring_in, _)
    if ruling.starter == ruling.holder:
        then = sentence(_("%(amount)s to bring it in.", amount=amount))
    else:
        then = _("They are all in, so it is %(amount)s to you, seat %(seat)s.", amount=amount, seat=ruling.starter)
    return f"{door_card_call(hand, ruling.holder, _)} {then}"


def new_pairs(hand: Hand) -> dict[int, int]:
    """The seats whose newest upcard has just made a pair, each with its rank."""
    if hand.street == 7:
        return {}
    ranks = {player.seat: [card.rank for card in hand.board(player.seat)] for player in hand.still_in}
    return {seat: board[-1] for seat, board in ranks.items() if board.count(board[-1]) == 2}


def is_unannounced_pair(hand: Hand, rank: int) -> bool:
    """Whether this is a pair of face cards in razz, under a book that leaves those unsaid."""
    is_face_card = _JACK <= rank < _JACK + 3
    return is_face_card and hand.table.game.is_low_only and not book_of(hand.table.rules).announces_face_pairs_in_razz


def pair_calls(hand: Hand, but: int, _: Translator) -> list[str]:
    return [
        _("Seat %(seat)s pairs %(ranks)s.", seat=seat, ranks=rank_name(rank, _, True))
        for seat, rank in new_pairs(hand).items()
        if seat != but and not is_unannounced_pair(hand, rank)
    ]


def board_call(hand: Hand, _: Translator) -> str:
    """The best board of a street just dealt, each other new pair, and whose turn it is if that is not plain."""
    ruling = opening.best_board(hand)
    board = short_name(ruling.values[ruling.holder], _)
    said = [sentence(_(N_("%(board)s is low.") if ruling.low else N_("%(board)s is high."), board=board))]
    said += pair_calls(hand, ruling.holder, _)
    alike = [value for value in ruling.values.values() if short_name(value, _) == board]
    if ruling.starter and (ruling.starter != ruling.holder or len(alike) > 1):
        said.append(turn_call(ruling.starter, _))
    return " ".join(said)


def turn_call(seat: int, _: Translator) -> str:
    return _("Your action, seat %(seat)s.", seat=seat)


def sizes_call(hand: Hand, _: Translator) -> str:
    """What the seat to act may make it, with the open pair where that gives them a choice."""
    totals = betting.wager_totals(hand, hand.player(hand.to_act or 0))
    sizes = totals_in_words(hand, totals, _, said_amount)
    if hand.round.base:
        return _("A raise makes it %(sizes)s.", sizes=sizes)
    if wager_name(hand) == "complete":
        return _("Completing makes it %(sizes)s.", sizes=sizes)
    if len(totals) == 1 or hand.table.is_spread:
        return _("Check, or bet %(sizes)s.", sizes=sizes)
    best = max(hand.board(seat)[0].rank for seat in hand.round.open_pairs)
    return _("Pair of %(ranks)s, %(sizes)s.", ranks=rank_name(best, _, True), sizes=sizes)


def wager_call(hand: Hand, move: Move, total: int, _: Translator) -> str:
    return _(_WAGER_CALLS[move], amount=said_amount(hand, total, _))


def all_in_call(hand: Hand, player: Player, _: Translator) -> str:
    return _("All in for %(amount)s.", amount=said_amount(hand, player.bet, _))


def next_bet_call(hand: Hand, _: Translator) -> str:
    """The bet that stands, and what it is to the seat to act."""
    player, said = hand.player(hand.to_act or 0), []
    if hand.round.last_wagerer and (last := hand.player(hand.round.last_wagerer)).move in _WAGER_CALLS:
        said.append(all_in_call(hand, last, _) if last.all_in else wager_call(hand, last.move, last.bet, _))
    if not (owed := betting.to_call(hand, player)):
        return " ".join(
            [turn_call(player.seat, _), *([sizes_call(hand, _)] if betting.wager_totals(hand, player) else [])]
        )
    if hand.round.capped:
        said.append(_("That caps it."))
    said.append(sentence(_("%(amount)s to call, seat %(seat)s.", amount=said_amount(hand, owed, _), seat=player.seat)))
    return " ".join(said)


def side_pot_call(in_front: Hand, _: Translator) -> str:
    """The all-ins of a round that has just ended, and where any further bets go."""
    short = sorted((one for one in in_front.still_in if one.all_in and one.bet), key=lambda one: one.bet)
    more_betting = len(in_front.with_chips) > 1 and in_front.street < in_front.table.game.last_street
    said = [
        _("Seat %(seat)s is all in for %(amount)s.", seat=one.seat, amount=said_amount(in_front, one.bet, _))
        for one in short
    ]
    said = [all_in_call(in_front, short[0], _)] if len(short) == 1 else said
    return " ".join([*said, _("Betting is on the side.") if more_betting else _("There is a side pot.")])


def uncalled_call(hand: Hand, seat: int, chips: int, _: Translator) -> str:
    return sentence(_("%(amount)s back to you, seat %(seat)s.", amount=said_amount(hand, chips, _), seat=seat))


def hand_call(hand: Hand, seat: int, _: Translator) -> str:
    """One player's hand, read out."""
    held = {
        side: _held(hand, side, (seat,), _) for side in hand.table.game.sides if showdown.readings(hand, side, (seat,))
    }
    if len(held) == 2:
        return sentence(_("%(high)s for high, %(low)s for low.", high=held["high"], low=held["low"]))
    name = next(iter(held.values()))
    return sentence(_("%(hand)s, no low.", hand=name) if hand.table.game.is_split else f"{name}.")


def showdown_call(hand: Hand, awards: list[Award], _: Translator) -> str:
    """The winning hands of each pot, the last side pot first."""
    calls = [pot_call(hand, award, _) for award in awards]
    if len(set(calls)) == 1:
        return sentence(calls[0])
    named = [_("%(pot)s: %(call)s", pot=pot_name(at, len(calls), _), call=call) for at, call in enumerate(calls)]
    return " ".join(reversed(named))


def pot_call(hand: Hand, award: Award, _: Translator) -> str:
    """The winning hands of one pot, without a capital."""
    if len(seats := showdown.contenders(hand, award.pot)) == 1:
        return _("it goes to seat %(seat)s.", seat=seats[0])
    high, low = _held(hand, "high", award.high, _), _held(hand, "low", award.low, _)
    if high and low:
        return _("%(high)s for high, %(low)s for low.", high=high, low=low)
    shared = len(award.high or award.low) > 1
    if hand.table.game.is_split:
        return _(N_("no low: %(hand)s, split pot.") if shared else N_("no low: %(hand)s takes it all."), hand=high)
    return _(N_("%(hand)s, split pot.") if shared else N_("%(hand)s wins."), hand=high or low)


def _held(hand: Hand, side: Side, seats: Seats, _: Translator) -> str:
    if not seats:
        return ""
    name = short_name(READERS[side](hand.showdown_cards(seats[0])), _)
    if len(seats) == 1:
        return name
    return (
        _("%(hand)s twice", hand=name)
        if len(seats) == 2
        else _("%(hand)s, shared by %(ways)s", hand=name, ways=spoken(Decimal(len(seats)), _))
    )
