"""A stacked deck and steered players. The engine still deals every card and judges every action."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from ...cardroom.room import Room
from ...engine import Action, Card, Hand, Player, Table, unsettled
from ...engine.play import apply, common_card_due, next_street, start
from . import players
from .deck import DeadEnd, Deck


class Script:
    """A hand to be dealt to order: give seats their cards and their fates, then play.

    A seat with no fate plays its cards as it likes.
    """

    def __init__(self, room: Room, rng: Random, fewest: int = 2) -> None:
        self.room, self.game, self.rng = room, room.game, rng
        self.stakes = room.draw_stakes(rng)
        self.seats = range(1, room.draw_size(rng, fewest) + 1)
        if len(self.seats) < fewest:
            raise DeadEnd
        self.deck = Deck(rng)
        self.common: Card | None = None
        big_bet = self.stakes.big_bet
        self._stacks = {seat: self.stakes.ante + rng.randint(16 * big_bet, 60 * big_bet) for seat in self.seats}
        self._cards: dict[int, dict[int, Card]] = {seat: {} for seat in self.seats}
        self._stays: set[int] = set()
        self._folds: dict[int, int] = {}
        # Someone wagers on every street up to this one.
        self._bet_through = 0
        # The streets on which those who stay raise as long as they may, and on which one of them check-raises.
        self.raising_war_on = 0
        self.check_raise_on = 0

    def cast(self, count: int) -> list[int]:
        """Choose seats that stay in to the end, in random order."""
        free = self._free_seats()
        chosen = self.rng.sample(free, min(count, len(free)))
        self._stays.update(chosen)
        return chosen

    def fold_on(self, seat: int, street: int) -> None:
        self._stays.discard(seat)
        self._folds[seat] = street

    def fold_the_rest(self, before: int) -> None:
        """Have every free seat fold before this street. Most go on the first round; a few see another card or two."""
        for seat in self._free_seats():
            self.fold_on(seat, min(self.game.first_street + self.rng.choice((0, 0, 0, 0, 0, 1, 1, 2)), before - 1))

    def reserve(self, cards: Iterable[Card], common: Card | None) -> None:
        """Keep these cards out of the random deal."""
        self.common, kept = common, {*cards, common}
        self.deck.cards = [card for card in self.deck.cards if card not in kept]

    def give(self, seat: int, cards: Iterable[Card]) -> None:
        """Fix a seat's cards in dealing order."""
        self._cards[seat].update(enumerate(cards))

    def show(self, seat: int, upcards: Iterable[Card]) -> None:
        self._cards[seat].update(enumerate(upcards, self.game.upcards.start))

    def give_stack(self, seat: int, chips: int) -> None:
        self._stacks[seat] = chips

    def all_in_for_ante(self, seat: int) -> None:
        self.give_stack(seat, self.stakes.ante)

    def all_in_by(self, seat: int, street: int) -> None:
        """Leave a seat so short that one bet a street has it all-in by the end of this one."""
        stakes = self.stakes
        through = [stakes.whole_bet(self.game, one) for one in self.game.streets if one <= street]
        self.give_stack(seat, stakes.ante + self.rng.randint(sum(through[:-1]) + 1, sum(through)))
        self._bet_through = max(self._bet_through, street)

    def open_street(self, street: int) -> Hand:
        """Play to a street's first turn. Those not cast have folded by then, unless it is the first street."""
        self.fold_the_rest(before=max(street, self.game.first_street + 1))
        return self.play(lambda hand: hand.street == street and hand.to_act)

    def play(self, until: Callable[[Hand], object]) -> Hand:
        for hand in self.moments():
            if until(hand):
                return hand
        raise DeadEnd

    def moments(self) -> Iterator[Hand]:
        """The hand after the antes, and after each action to its end."""
        hand = start(Table(self.game, self.room.rules, self.stakes, tuple(self._stacks.values())))
        held: dict[int, list[Card]] = {seat: [] for seat in self.seats}
        while True:
            yield hand
            if hand.to_act:
                action = self._act(hand, hand.player(hand.to_act), held[hand.to_act])
            elif hand.due:
                action = self._deal(hand.due[0], held[hand.due[0]], next_street(hand))
            elif common_card_due(hand):
                action = Action("common", cards=(self.common or self.deck.draw(),))
            else:
                return
            hand = apply(hand, action)

    def _free_seats(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self._stays and seat not in self._folds]

    def _deal(self, seat: int, held: list[Card], street: int) -> Action:
        fixed, had = self._cards[seat], len(held)
        for place in range(had, street):
            ahead = [fixed[later] for later in range(place + 1, street) if later in fixed]
            held.append(fixed.get(place) or self._fitting_card(seat, held + ahead, street))
        return Action("deal", seat, cards=tuple(held[had:]))

    def _fitting_card(self, seat: int, cards: Sequence[Card], street: int) -> Card:
        """Draw a card, leaning toward one that explains why a steered player stays or goes."""
        leaving = self._folds.get(seat) == street
        if not cards or not (leaving or (street == self.game.first_street and seat not in self._free_seats())):
            return self.deck.draw()
        lean = -1 if leaving else 1
        return self.deck.best_of(2 if leaving else 5, lambda card: lean * players.strength(self.game, [*cards, card]))

    def _act(self, hand: Hand, player: Player, held: Sequence[Card]) -> Action:
        merit, seat = players.strength(self.game, held), player.seat
        if seat in self._stays or seat in self._folds:
            leaving = self._folds.get(seat) == hand.street
        else:
            leaving = players.wants_out(hand, player, merit, self.rng)
        if seat in self._stays and (steered := self._steered(hand, player)):
            return steered
        must_wager = not leaving and not players.bets_made(hand) and self._last_chance_to_wager(hand, seat)
        return players.act(hand, player, merit, self.rng, leaving=leaving, must_wager=must_wager)

    def _steered(self, hand: Hand, player: Player) -> Action | None:
        """The action of a player who stays, on a street that has a raising war or a check-raise."""
        made = hand.round.full_wagers
        if hand.street == self.raising_war_on:
            # One past the cap, which only heads-up play allows.
            wagers = made <= hand.table.rules.raises + 1
        elif hand.street == self.check_raise_on:
            is_last = all(other.move or other is player for other in hand.with_chips if other.seat in self._stays)
            wagers = (is_last and not made) or (made == 1 and player.move == "check")
        else:
            return None
        totals = unsettled.settled_totals(hand, player) if wagers else []
        return Action("wager", player.seat, totals[-1]) if totals else Action("call", player.seat)

    def _last_chance_to_wager(self, hand: Hand, seat: int) -> bool:
        """Whether this seat must wager, because those due to fold or to go all-in need a bet to face."""
        street = hand.street
        if street == self.game.first_street:
            needed = self._folds.get(hand.bring_in or 0) == street
        else:
            needed = street in self._folds.values()
        return (needed or street <= self._bet_through) and not any(
            other.seat != seat
            and not other.move
            and self._folds.get(other.seat) != street
            and other.stack >= hand.round.unit
            for other in hand.with_chips
        )
