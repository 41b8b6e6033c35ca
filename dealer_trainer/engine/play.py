"""Playing a hand: an action returns the next hand, or raises a typed error."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate

from msgspec import structs

from . import betting
from .cards import Card, DealtCards
from .errors import IllegalAction, UnknownCard
from .hand import Action, Hand, Player, Round, Verb
from .last_card import last_card
from .opening import best_board, bring_in
from .pots import return_uncalled
from .table import Table


def start(table: Table) -> Hand:
    """The hand once the antes are in."""
    antes = [min(stack, table.stakes.ante) for stack in table.stacks]
    players = tuple(Player(index + 1, table.stacks[index] - ante, ante) for index, ante in enumerate(antes))
    return Hand(table, return_uncalled(players), due=tuple(player.seat for player in players))


def apply(hand: Hand, action: Action) -> Hand:
    if action.verb != "common" and not 1 <= action.seat <= len(hand.players):
        raise IllegalAction("no-such-seat", seat=action.seat, count=len(hand.players))
    return _VERBS[action.verb](hand, action)


def play(table: Table, actions: Iterable[Action]) -> Hand:
    return reduce(apply, actions, start(table))


def history(hand: Hand) -> list[Hand]:
    """The hand after the antes and after each of its actions."""
    return list(accumulate(hand.actions, apply, initial=start(hand.table)))


def legal_actions(hand: Hand) -> list[Action]:
    """What the seat to act may do."""
    if hand.to_act is None:
        return []
    seat, player = hand.to_act, hand.player(hand.to_act)
    verbs: list[Verb] = ["post"] if betting.must_bring_in(hand, player) else ["fold", "call"]
    wagers = [Action("wager", seat, total) for total in betting.wager_totals(hand, player)]
    return [Action(verb, seat) for verb in verbs] + wagers


def common_card_due(hand: Hand) -> bool:
    return hand.river == "common" and hand.common is None


def next_street(hand: Hand) -> int:
    return hand.street + 1 if hand.street else hand.table.game.first_street


def _deal(hand: Hand, action: Action) -> Hand:
    seat, player, street = action.seat, hand.player(action.seat), next_street(hand)
    # Some records go on dealing to an all-in player who has mucked.
    catching_up = seat in hand.mucks and len(player.cards + action.cards) <= (street if hand.due else hand.street)
    if seat not in hand.due and not catching_up:
        raise IllegalAction("deal-to-folded", seat=seat) if player.folded_on else _not_now(hand, "deal", seat)
    cards = player.cards + action.cards
    if len(cards) > street or not action.cards:
        raise IllegalAction("wrong-card-count", seat=seat, count=len(action.cards), due=street - len(player.cards))
    due = tuple([other for other in hand.due if other != seat]) if len(cards) == street else hand.due
    players = hand.with_player(Player(seat, player.stack, player.put_in, cards))
    seen = _seen(hand, action.cards)
    hand = structs.replace(hand, players=players, due=due, seen=seen, actions=(*hand.actions, action))
    return hand if hand.due or catching_up else _open_round(hand)


def _common(hand: Hand, action: Action) -> Hand:
    if not common_card_due(hand):
        raise _not_now(hand, "common", 0)
    if len(action.cards) != 1:
        raise IllegalAction("one-common-card", count=len(action.cards))
    if action.cards[0] is None:
        raise UnknownCard("unknown-common-card")
    seen = _seen(hand, action.cards)
    return _open_round(structs.replace(hand, common=action.cards[0], seen=seen, actions=(*hand.actions, action)))


def _open_round(hand: Hand) -> Hand:
    hand = structs.replace(hand, street=next_street(hand))
    if hand.street == hand.table.game.first_street:
        ruling = bring_in(hand)
        hand, opener = structs.replace(hand, bring_in=ruling.holder), ruling.starter
    elif len(hand.with_chips) > 1:
        opener = best_board(hand).starter
    else:
        # No betting, so the last round that had any still decides who shows first.
        return _close_round(hand)
    hand = structs.replace(hand, round=betting.new_round(hand, opener), to_act=opener)
    return hand if opener else _close_round(hand)


def _close_round(hand: Hand) -> Hand:
    players = tuple([Player(p.seat, p.stack, p.put_in, p.cards, p.folded_on) for p in hand.players])
    hand = structs.replace(hand, players=return_uncalled(players), to_act=None)
    still_in = hand.still_in
    if len(still_in) == 1 or hand.street == hand.table.game.last_street:
        return hand
    river = last_card(hand).river if hand.street == 6 else None
    due = () if river == "common" else tuple([player.seat for player in still_in if player.seat not in hand.mucks])
    return structs.replace(hand, river=river, due=due)


def _post(hand: Hand, action: Action) -> Hand:
    player, table = _actor(hand, action), hand.table
    entering = (
        hand.street == table.game.first_street
        and hand.round.price == table.stakes.bring_in
        and any(other.seat == hand.bring_in and other.all_in for other in hand.players)
    )
    if not (entering or betting.must_bring_in(hand, player)):
        raise IllegalAction("no-bring-in-due", seat=player.seat)
    return _act(hand, action, betting.after_call(hand))


def _call_or_fold(hand: Hand, action: Action) -> Hand:
    if betting.must_bring_in(hand, _actor(hand, action)):
        raise IllegalAction("must-bring-in", seat=action.seat)
    return _act(hand, action, hand.round if action.verb == "fold" else betting.after_call(hand))


def _wager(hand: Hand, action: Action) -> Hand:
    player, worth = _actor(hand, action), hand.table.stakes.worth
    totals = betting.wager_totals(hand, player)
    if not totals:
        raise IllegalAction(f"wager-{betting.wager_bar(hand, player)}", seat=player.seat)
    if action.amount not in totals:
        made = {"seat": player.seat, "amount": worth(action.amount)}
        if len(totals) > 2:
            raise IllegalAction("outside-spread", **made, least=worth(totals[0]), most=worth(totals[-1]))
        raise IllegalAction("wrong-wager", **made, totals=[worth(total) for total in totals])
    return _act(hand, action, betting.after_wager(hand, player.seat, action.amount))


def _act(hand: Hand, action: Action, current: Round) -> Hand:
    players = hand.with_player(betting.after_move(hand, action, current))
    to_act = betting.next_to_act(players[action.seat :] + players[: action.seat], current)
    hand = structs.replace(hand, players=players, round=current, to_act=to_act, actions=(*hand.actions, action))
    return hand if to_act else _close_round(hand)


def _show(hand: Hand, action: Action) -> Hand:
    """Turn a seat's cards up: those listed, in any order, or with none listed, those already known."""
    player = _at_showdown(hand, action)
    shown = [card for card in action.cards or hand.own_cards(player.seat) if card and card != hand.common]
    for card in shown:
        if shown.count(card) > 1:
            raise IllegalAction("card-twice", card=card)
    new = [card for card in shown if card not in player.cards]
    if len(new) > player.cards.count(None):
        raise IllegalAction("shows-other-cards", seat=player.seat, cards=new)
    seen, fill = _seen(hand, tuple(new)), iter(new)
    cards = tuple(card or next(fill, None) for card in player.cards)
    players = hand.with_player(structs.replace(player, cards=cards))
    return structs.replace(hand, players=players, seen=seen, actions=(*hand.actions, action))


def _muck(hand: Hand, action: Action) -> Hand:
    seat = _at_showdown(hand, action).seat
    due = tuple(other for other in hand.due if other != seat)
    mucked = structs.replace(hand, mucks=(*hand.mucks, seat), due=due, actions=(*hand.actions, action))
    was_last_due = hand.due and not due and len(mucked.mucks) < len(hand.still_in)
    return _open_round(mucked) if was_last_due else mucked


def _actor(hand: Hand, action: Action) -> Player:
    if action.seat != hand.to_act:
        if hand.street == hand.table.game.first_street and action.verb == "post":
            hand.board(action.seat)  # An unknown upcard is the likelier fault, so name it first.
        raise _not_now(hand, "act", action.seat)
    return hand.players[action.seat - 1]


def _at_showdown(hand: Hand, action: Action) -> Player:
    player = hand.player(action.seat)
    if not hand.betting_over:
        raise _not_now(hand, "show", action.seat)
    if player.folded_on or player.seat in hand.mucks:
        raise IllegalAction("no-hand-to-show", seat=player.seat)
    return player


def _not_now(hand: Hand, attempt: str, seat: int) -> IllegalAction:
    if hand.to_act:
        expected, waiting_for = "act", hand.to_act
    elif hand.due:
        expected, waiting_for = "deal", hand.due[0]
    else:
        expected, waiting_for = "common" if common_card_due(hand) else "nothing", 0
    return IllegalAction("not-now", attempt=attempt, seat=seat, expected=expected, waiting_for=waiting_for)


def _seen(hand: Hand, cards: DealtCards) -> frozenset[Card]:
    seen = hand.seen.union(filter(None, cards))
    if len(seen) < len(hand.seen) + len(cards) - cards.count(None):
        twice = next(card for card in cards if card and (card in hand.seen or cards.count(card) > 1))
        raise IllegalAction("card-twice", card=twice)
    return seen


_VERBS: dict[Verb, Callable[[Hand, Action], Hand]] = {
    "deal": _deal,
    "common": _common,
    "post": _post,
    "call": _call_or_fold,
    "fold": _call_or_fold,
    "wager": _wager,
    "show": _show,
    "muck": _muck,
}
