"""A hand told as its dealer would call it, each ruling with its reason."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...engine import BOTTOMLESS, Hand, Move, betting, next_street, showdown, unsettled
from ...engine.opening import door_cards
from ...engine.ranking import Category, board_value
from ...i18n import N_, Translator
from ..in_front import before_bets_come_in
from .books import book_name, setting_rule
from .last_card import explain_last_card
from .names import amount, card_sign, card_signs, game_name, hand_name, sentence, street_name
from .opening import explain_best_board, explain_bring_in
from .showdown import explain_awards
from .stakes import stakes_line
from .unsettled import open_point
from .wagers import explain_double_bet, wager_sizes

MOVES: dict[Move, str] = {
    "post": N_("Seat %(seat)s brings it in for %(amount)s."),
    "check": N_("Seat %(seat)s checks."),
    "call": N_("Seat %(seat)s calls %(amount)s."),
    "fold": N_("Seat %(seat)s folds."),
    "complete": N_("Seat %(seat)s completes to %(amount)s."),
    "bet": N_("Seat %(seat)s bets %(amount)s."),
    "raise": N_("Seat %(seat)s raises to %(amount)s."),
}


def narrate(moments: Sequence[Hand], _: Translator) -> Iterator[str]:
    table = moments[0].table
    yield f"{game_name(table.game, _)} · {stakes_line(table.stakes, _)} · {book_name(table.rules, _)}"
    if table.stakes.ante:
        yield _.ngettext("%(num)s player antes.", "%(num)s players ante.", len(table.stacks))
    else:
        yield _.ngettext("%(num)s player is dealt in.", "%(num)s players are dealt in.", len(table.stacks))
    for before, after in pairwise(moments):
        yield from announce(before, after, _)
    yield from standing(moments[-1], _)


def announce(before: Hand, after: Hand, _: Translator) -> Iterator[str]:
    """What the dealer says for one action."""
    action = after.actions[-1]
    if action.verb == "show":
        yield _("Seat %(seat)s shows %(cards)s.", seat=action.seat, cards=card_signs(after.player(action.seat).cards))
    elif action.verb == "muck":
        yield _("Seat %(seat)s mucks.", seat=action.seat)
    elif action.verb not in ("deal", "common"):
        yield from _move(before, after, _)
    if after.street != before.street:
        yield from _street(after, _)
    if after.river and not before.river:
        yield str(explain_last_card(after, _))
    yield from unsettled_note(before, after, _)
    if after.betting_over and not before.betting_over and len(after.still_in) > 1:
        order = showdown.showing_order(after)
        yield (
            _("The betting is over. Order of showing, by seat: %(seats)s.", seats=", ".join(map(str, order)))
            if order
            else _("The betting is over. With a player all-in, every hand is turned up.")
        )


def standing(hand: Hand, _: Translator) -> Iterator[str]:
    """Where the hand stands at its last recorded moment."""
    if hand.to_act:
        player = hand.player(hand.to_act)
        owed, totals = betting.to_call(hand, player), betting.wager_totals(hand, player)
        if owed:
            yield _("Seat %(seat)s is to act: %(amount)s to stay.", seat=player.seat, amount=amount(hand, owed, _))
        else:
            yield _("Seat %(seat)s is to act.", seat=player.seat)
        if totals:
            yield sentence(wager_sizes(hand, totals, _)) + "."
    elif showdown.finished(hand):
        yield str(explain_awards(hand, _))
        yield stacks_line(hand, _)
    elif hand.street == hand.table.game.last_street:
        yield _("The pots cannot be awarded until the unknown cards are shown.")
    else:
        yield _("Next to be dealt: %(street)s.", street=street_name(next_street(hand), _))


def stacks_line(hand: Hand, _: Translator) -> str:
    """The stacks once a finished hand is paid."""
    stacks = [
        "∞" if began == BOTTOMLESS else amount(hand, stack, _)
        for began, stack in zip(hand.table.stacks, showdown.final_stacks(hand), strict=True)
    ]
    return _("Stacks: %(stacks)s.", stacks=" · ".join(stacks))


def called(before: Hand, after: Hand, _: Translator) -> str:
    """What the dealer says for a betting action, with no word of what follows from it."""
    action = after.actions[-1]
    player = before.player(action.seat)
    move, chips = betting.move_made(before, action)
    said = move_in_words(before, player.seat, move, player.bet + chips, _)
    return said + " " + _("All-in.") if chips == player.stack else said


def move_in_words(hand: Hand, seat: int, move: Move, total: int, _: Translator) -> str:
    """A move that leaves this total in front of a seat."""
    had = hand.player(seat).bet
    # The felt shows the total, so a call that only tops it up must say so.
    if move == "call" and had:
        return _("Seat %(seat)s calls %(amount)s more.", seat=seat, amount=amount(hand, total - had, _))
    return _(MOVES[move], seat=seat, amount=amount(hand, total, _))


def round_so_far(moments: Sequence[Hand], _: Translator) -> Iterator[str]:
    """What a dealer has seen of this round; and once it is raised twice, the cap, which not every book fixes."""
    if len(moments) > 1:
        yield " ".join(called(before, after, _) for before, after in pairwise(moments))
    if moments[-1].round.full_wagers >= min(3, raises := moments[0].table.rules.raises):
        yield setting_rule("raises", raises, _)


def unsettled_note(before: Hand, after: Hand, _: Translator) -> Iterator[str]:
    """A note for each ruling that this action leads to and the books leave open."""
    points = []
    if after.round_opening and after.street > after.table.game.first_street:
        points.append(unsettled.who_starts(after))
    if after.river and not before.river:
        points.append(unsettled.river(after))
    if after.round.opened_for_minimum and not after.round.all_in_under_step:
        # Nearly every hand opens so, and it matters only once somebody makes it more.
        is_first_increase = after.actions[-1].verb == "wager" and not before.round.last_wagerer
        points.append(unsettled.wagering(after) if is_first_increase else None)
    elif after.to_act and unsettled.wagering(before) in (None, "raise-over-bring-in"):
        points.append(unsettled.wagering(after))
    if showdown.readable(after) and not showdown.readable(before):
        points.append(unsettled.split(after, showdown.awards(after)))
    yield from (open_point(point, _) for point in points if point)


def uncalled_note(in_front: Hand, after: Hand, _: Translator) -> Iterator[str]:
    for was, now in zip(in_front.players, after.players, strict=True):
        if returned := was.put_in - now.put_in:
            yield _("%(amount)s uncalled goes back to seat %(seat)s.", amount=amount(after, returned, _), seat=now.seat)


def _move(before: Hand, after: Hand, _: Translator) -> Iterator[str]:
    capped = after.round.capped and not before.round.capped
    yield called(before, after, _) + " " + _("The betting is capped.") if capped else called(before, after, _)
    yield from uncalled_note(before_bets_come_in(before, after.actions[-1]), after, _)


def _street(hand: Hand, _: Translator) -> Iterator[str]:
    game = hand.table.game
    yield f"— {sentence(street_name(hand.street, _))} —"
    if hand.common:
        yield _("The common card is %(card)s.", card=card_sign(hand.common))
    elif hand.street < 7:
        for player in hand.still_in:
            board = player.cards[game.upcards]
            said = _("Seat %(seat)s: %(cards)s", seat=player.seat, cards=card_signs(board))
            known = [card for card in board if card]
            if len(known) == len(board) and known[-1].rank in (card.rank for card in known[:-1]):
                value = board_value(known, game.opens == "low")
                said += f" ({hand_name(value, _)})" if value.category is not Category.HIGH_CARD else ""
            yield said
    if hand.street == game.first_street:
        if len(door_cards(hand)) < len(hand.players):
            yield _("Unknown upcards are passed over in finding the bring-in.")
        yield str(explain_bring_in(hand, _))
    elif hand.to_act:
        yield str(explain_best_board(hand, _))
        if hand.round.open_pairs and game.double_bet:
            yield str(explain_double_bet(hand, hand.to_act, _))
