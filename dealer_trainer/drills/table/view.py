"""The table as the trainee may see it. Face-down cards are taken out here, before any template gets it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby
from typing import Literal, NamedTuple

from ...cardroom.chips import STANDARD_CHIPS, Chips, Rack, Stack, rack_for
from ...engine import BettingStructure, Card, Cards, DealtCards, Hand, Move, Player, Seats, Stakes
from ...engine.last_card import burns_so_far
from ...engine.pots import pots
from ...i18n import N_, Translator
from ..in_front import pots_in_the_middle
from ..words.books import book_name, house_rules
from ..words.names import amount, game_name, pot_name, street_name
from ..words.stakes import smallest_chip, stakes_line

MOVE_LABELS: dict[Move, str] = {
    "post": N_("Brings in"),
    "check": N_("Checks"),
    "call": N_("Calls"),
    "complete": N_("Completes to"),
    "bet": N_("Bets"),
    "raise": N_("Raises to"),
}
_NOTHING = Decimal(0)
# A stack is shown once it has fewer than this many big bets over a call, since it may then cut a wager short.
SHORT_STACK = 2


@dataclass(frozen=True)
class Spotlight:
    """What a hint leaves bright, while the rest dims. None leaves everything of that kind."""

    seats: Seats | None = None
    cards: Cards | None = None
    # The form's values for the choices still in the running.
    choices: tuple[str, ...] | None = None
    # The count to write on the stub.
    stub: int | None = None


@dataclass(frozen=True)
class SeatView:
    seat: int
    # None is a card face down.
    cards: DealtCards
    folded: bool = False
    all_in: bool = False
    # A short stack, an all-in or a fold, in words.
    standing: str = ""
    move: str = ""
    # The figure beside the chips in front; empty where it is said elsewhere, or has to be counted.
    bet: str = ""
    in_front: Decimal = _NOTHING
    # The very chips in front, a motion at a time, where they are the question.
    put_out: tuple[tuple[Decimal, ...], ...] = ()
    # What the player says aloud.
    says: str = ""
    # What has just happened here, in a frame of a hand that is being played.
    motion: Literal["", "dealt", "acts", "mucked", "paid"] = ""
    # The bet that is being brought in.
    collected: Decimal = _NOTHING
    # The player's name, in a hand that was really played.
    name: str = ""
    # Whether the cards are spread in the middle of the table, to be read.
    spread: bool = False


class PotView(NamedTuple):
    name: str
    # Empty when it has to be counted.
    figure: str
    amount: Decimal


@dataclass(frozen=True)
class TableView:
    seats: tuple[SeatView, ...]
    game: str = ""
    book: str = ""
    stakes: str = ""
    house_rules: tuple[str, ...] = ()
    # Main pot first.
    pots: tuple[PotView, ...] = ()
    burns: int = 0
    # Whether the last of the burns has just left the deck.
    is_burning: bool = False
    # How many cards lie in the muck, and how many have left the deck.
    muck: int = 0
    dealt: int = 0
    # The count written on the stub.
    stub: int | None = None
    # Whether each folded seat says when it folded, for the stub to be worked out.
    shows_folds: bool = False
    common: Card | None = None
    focus: int | None = None
    # What a dealer would have seen or would know, but the table does not show.
    notes: tuple[str, ...] = ()
    # The amounts that `stakes` puts into words.
    limits: BettingStructure = field(default_factory=Stakes)
    spotlight: Spotlight = Spotlight()
    chips: Chips = STANDARD_CHIPS
    # Whether chips with no figure have to be counted.
    counted: bool = False

    @property
    def rack(self) -> Rack:
        return rack_for(self.chips, self.limits)

    @property
    def has_every_chip(self) -> bool:
        """Whether the room's chips make each pot and bet, and any share of one, so they can be counted and cut."""
        amounts = [self.limits.chip, *(pot.amount for pot in self.pots), *(seat.in_front for seat in self.seats)]
        return all(self.rack.mix(amount) for amount in amounts if amount)

    @property
    def has_long_hand(self) -> bool:
        """Whether a seat shows more than a board's four cards, which takes smaller ones."""
        return any(len([card for card in seat.cards if card]) > 4 for seat in self.seats)

    @property
    def has_facing_hands(self) -> bool:
        """Whether two seats across from each other both have something in front, and so share the table's width."""
        busy = [bool(seat.cards or seat.in_front or (seat.standing and self.shows_folds)) for seat in self.seats]
        return any(busy[place] and busy[-1 - place] for place in range(len(busy) // 2))

    @property
    def is_first_deal(self) -> bool:
        """Whether every card on the table is on its way out."""
        return not (self.burns or self.muck) and all(
            seat.motion == "dealt" and len(seat.cards) < 4 for seat in self.seats
        )

    def at_rest(self) -> "TableView":
        """The table once nothing on it moves, and nobody speaks."""

        def still(seat: SeatView) -> SeatView:
            return replace(seat, motion="", says="", collected=_NOTHING, cards=() if seat.folded else seat.cards)

        return replace(self.with_seats(still), is_burning=False)

    def heaps_in_front(self, seat: SeatView) -> list[tuple[Stack, ...]]:
        if not seat.put_out:
            return [self.rack.mix(seat.in_front)] if seat.in_front else []
        of_value = self.rack.of_value
        return [tuple(Stack(of_value(value), len([*same])) for value, same in groupby(chips)) for chips in seat.put_out]

    def with_seats(self, change: Callable[[SeatView], SeatView], only: Iterable[int] | None = None) -> "TableView":
        chosen = None if only is None else set(only)
        return replace(
            self, seats=tuple(change(one) if chosen is None or one.seat in chosen else one for one in self.seats)
        )


def antes_view(hand: Hand, _: Translator, missing: Seats) -> TableView:
    """The table before the deal, with the antes still in front of the players."""
    view = table_view(hand, _).with_seats(lambda seat: with_bet(seat, "", hand, hand.player(seat.seat).put_in, _))
    return replace(view.with_seats(with_no_bet, missing), pots=())


def showdown_view(hand: Hand, _: Translator) -> TableView:
    return table_view(hand, _, turned_up=tuple(player.seat for player in hand.still_in))


def table_view(
    hand: Hand,
    _: Translator,
    *,
    turned_up: Seats = (),
    focus: int | None = None,
    stub: int | None = None,
    notes: Iterable[str] = (),
) -> TableView:
    """The table with its face-down cards taken out. `focus` is the seat that a question is about."""
    at_showdown = len(turned_up) > 1
    table = hand.table
    amounts = [pot.amount for pot in (pots(hand) if at_showdown else pots_in_the_middle(hand))]
    stakes = stakes_line(table.stakes, _)
    if at_showdown and table.stakes.chip != 1:
        stakes += f", {smallest_chip(table.stakes, _)}"
    return TableView(
        game=game_name(table.game, _),
        book=book_name(table.rules, _),
        stakes=stakes,
        house_rules=house_rules(table.rules, _),
        seats=tuple(
            _seat_view(hand, player, player.seat in turned_up, player.seat == focus == hand.to_act, _)
            for player in hand.players
        ),
        pots=tuple(pot_view(pot_name(index, len(amounts), _), hand, chips, _) for index, chips in enumerate(amounts)),
        burns=burns_so_far(hand),
        muck=sum(len(player.cards) for player in hand.players if player.folded_on),
        dealt=sum(len(player.cards) for player in hand.players),
        stub=stub,
        common=hand.common,
        focus=focus,
        notes=tuple(notes),
        limits=table.stakes,
    )


def pot_view(name: str, hand: Hand, chips: int, _: Translator) -> PotView:
    return PotView(name, amount(hand, chips, _), hand.table.stakes.worth(chips))


def to_be_counted(view: TableView) -> TableView:
    """The table without the figures of the seat in question; or, with no such seat, of every bet and pot."""
    if not view.has_every_chip:
        return view
    bare = view.with_seats(lambda seat: replace(seat, bet=""), [view.focus] if view.focus else None)
    return replace(
        bare, counted=True, pots=view.pots if view.focus else tuple(p._replace(figure="") for p in view.pots)
    )


def cards_alone(view: TableView) -> TableView:
    """The table for someone who does not know the game yet: only the hands that they can see."""
    face_up = [seat for seat in view.seats if seat.cards and all(seat.cards)]
    shown = tuple(replace(with_no_bet(seat), standing="") for seat in face_up)
    return replace(view, game="", house_rules=(), seats=shown, pots=(), burns=0, notes=())


def cards_on_show(holdings: Sequence[Cards]) -> TableView:
    """A table with these cards face up, a seat each, and no game being played at it."""
    seats = (SeatView(seat, cards) for seat, cards in enumerate(holdings, 1))
    return TableView(tuple(seats))


def with_no_bet(seat: SeatView) -> SeatView:
    return replace(seat, move="", bet="", in_front=_NOTHING)


def with_bet(seat: SeatView, move: str, hand: Hand, chips: int, _: Translator) -> SeatView:
    return replace(seat, move=move, bet=amount(hand, chips, _), in_front=hand.table.stakes.worth(chips))


def with_total(seat: SeatView, hand: Hand, put_in: int, all_in: bool, _: Translator) -> SeatView:
    """The seat with what it has put in, in place of its stack."""
    said = (
        N_("Folded, put in %(amount)s")
        if seat.folded
        else N_("All-in, put in %(amount)s")
        if all_in
        else N_("Put in %(amount)s")
    )
    return replace(seat, all_in=all_in, standing=_(said, amount=amount(hand, put_in, _)))


def with_label(seat: SeatView, label: str, _: Translator) -> SeatView:
    """The seat with a label in place of its move. Its chips are said to be in already, or they would pass for a bet."""
    return replace(seat, move=_("%(label)s (has %(bet)s in)", label=label, bet=seat.bet) if seat.bet else label, bet="")


def with_stack(seat: SeatView, hand: Hand, _: Translator) -> SeatView:
    return replace(seat, standing=_("%(amount)s behind", amount=amount(hand, hand.player(seat.seat).stack, _)))


def face_down(seat: SeatView) -> SeatView:
    """The seat once its beaten hand is turned face down. Not every book lets it go in the muck before the push."""
    return replace(seat, cards=(None,) * len(seat.cards))


def _seat_view(hand: Hand, player: Player, turned_up: bool, to_act: bool, _: Translator) -> SeatView:
    face_up, worth = range(7)[hand.table.game.upcards], hand.table.stakes.worth
    cards = tuple(card if turned_up or place in face_up else None for place, card in enumerate(player.cards))
    if player.folded_on:
        cards = ()
        # Beside a bet, there is no room to say when.
        standing = _("Folded") if player.bet else _("Folded on %(street)s", street=street_name(player.folded_on, _))
    elif player.all_in:
        # The hand's total tells the pots that a seat plays for. Beside this round's bets it would pass for one.
        total = amount(hand, player.put_in, _)
        standing = _("All-in, put in %(amount)s", amount=total) if turned_up else _("All-in")
    else:
        standing = ""
    seat = SeatView(
        seat=player.seat,
        cards=cards,
        folded=bool(player.folded_on),
        all_in=player.all_in,
        standing=standing,
        move=_(MOVE_LABELS[player.move]) if player.move and player.move in MOVE_LABELS else "",
        bet=amount(hand, player.bet, _) if player.bet else "",
        in_front=worth(player.bet),
    )
    if not standing and not turned_up and _is_short(hand, player):
        seat = with_stack(seat, hand, _)
    return with_label(seat, _("To act"), _) if to_act else seat


def _is_short(hand: Hand, player: Player) -> bool:
    to_call = hand.round.price - player.bet if hand.to_act else 0
    return not hand.betting_over and player.stack - to_call < SHORT_STACK * hand.table.stakes.big_bet
