"""A spot typed at the ruling desk, completed into a hand."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from math import gcd
from random import Random

from msgspec import structs

from ...cardroom.room import Room
from ...engine import (
    DECK,
    MOST_PLAYERS,
    Action,
    Card,
    Cards,
    CodedError,
    Game,
    Hand,
    Player,
    Stakes,
    Table,
    betting,
    opening,
)
from ...engine.play import apply, common_card_due, next_street, start
from ...engine.pots import return_uncalled
from ...errors import Refusal
from ...i18n import N_
from .deck import DeadEnd
from .script import Script

TRIES = 40
_TWO_HANDS = N_("Give the cards of at least two seats.")
_NO_BETTING = N_("We found no limit betting that leaves exactly these amounts, so this spot cannot become a hand.")
_NO_COMMON_CARD = N_("A common card comes only in the seven-card games, after four upcards each.")


def boards_spot(room: Room, boards: Mapping[int, Cards], all_in: Collection[int], common: Card | None) -> Hand:
    """The start of the round that these upcards open. A seat with none has folded, or on the first round is empty."""
    game, size = room.game, _common_size(boards, range(1, 5))
    street = game.first_street + size - 1 + bool(common)
    _check_no_card_twice(boards, common)
    if common and street != 7:
        raise Refusal(_NO_COMMON_CARD).about("common")
    if len(set(boards) - set(all_in)) < 2:
        raise Refusal(N_("At most one player has chips, so there is no betting."))
    stakes = room.only_stakes or Stakes()
    if all_in and not stakes.ante:
        # A seat is made all-in by its ante.
        stakes = replace(stakes, ante=1)  # type: ignore[type-var]
    for seed in range(TRIES):
        script = Script(
            replace(room, only_stakes=stakes, players=MOST_PLAYERS if common else max(boards)), Random(seed)
        )
        script.reserve([card for board in boards.values() for card in board], common)
        for seat in script.cast(MOST_PLAYERS):
            script.show(seat, boards.get(seat, ()))
            if seat not in boards:
                script.fold_on(seat, 6 if common else game.first_street)
            elif seat in all_in:
                script.all_in_for_ante(seat)
        try:
            hand = script.play(lambda hand: hand.street == street and hand.to_act)
        except DeadEnd:
            continue
        if size == 1:
            return _with_only(boards, hand)
        if hand.common == common and len(hand.still_in) == len(boards):
            return hand
    raise Refusal(N_("With so few players left the deck does not run short, so there is no common card.")).about(
        "common"
    )


def _with_only(seats: Collection[int], hand: Hand) -> Hand:
    """A first round with the other seats empty. It can be ruled on, but no hand could be played to it."""
    no_cards = (None,) * hand.street
    players = (one if one.seat in seats else Player(one.seat, 0, 0, no_cards, hand.street) for one in hand.players)
    ruling = opening.bring_in(hand := structs.replace(hand, players=tuple(players)))
    return structs.replace(hand, to_act=ruling.starter, bring_in=ruling.holder)


def river_spot(room: Room, folds: Sequence[int | None]) -> Hand:
    """The end of sixth street. `folds` gives, for each seat dealt in, the street on which it folded."""
    if folds.count(None) < 2:
        raise Refusal(N_("At least two players must still be in for there to be a last card."))
    script = Script(replace(room, only_stakes=room.only_stakes or Stakes(), players=len(folds)), Random(0))
    script.cast(MOST_PLAYERS)
    for seat, street in enumerate(folds, 1):
        if street:
            script.fold_on(seat, street)
    return script.play(lambda hand: hand.river)


def showdown_spot(room: Room, held: Mapping[int, Cards], put_in: Mapping[int, int], common: Card | None) -> Hand:
    """A showdown from its totals alone, which are all that the split depends on. `with_betting` gives it a past."""
    game = room.game
    _check_showdown(game, held, common)
    for seat in held:
        if not put_in.get(seat):
            raise Refusal(N_("Seat %(seat)s has cards, but no amount put in."), seat=seat).about(f"put-in-{seat}")
    players = tuple(
        Player(
            seat,
            0 if seat in held else 1,
            put_in.get(seat, 0),
            held.get(seat, ()),
            None if seat in held else game.first_street,
        )
        for seat in range(1, max(put_in) + 1)
    )
    for player in players:
        if player.put_in > max(put_in[seat] for seat in held):
            raise Refusal(
                N_("Seat %(seat)s has no cards, so they folded, and cannot have put in the most."), seat=player.seat
            ).about(f"put-in-{player.seat}")
    table = Table(
        game, room.rules, room.only_stakes or Stakes(), tuple(player.stack + player.put_in for player in players)
    )
    return Hand(table, return_uncalled(players), street=game.last_street, common=common)


def one_pot_spot(room: Room, held: Mapping[int, Cards], pot: int, common: Card | None) -> Hand:
    """A showdown for one pot of this size. It can be ruled on, but who paid what into it is made up."""
    game = room.game
    _check_showdown(game, held, common)
    each, left_over = divmod(pot, len(held))
    if not each:
        raise Refusal(N_("That is less than one chip for each hand.")).about("pot")
    last = max(held)
    seated = [
        Player(seat, 0, each, held[seat], None) if seat in held else Player(seat, 1, 0, (), game.first_street)
        for seat in range(1, last + 1)
    ]
    # Unequal shares would cut a side pot, so what is left over comes from folded seats past the last hand.
    folded = [Player(last + place, 1, 1, (), game.first_street) for place in range(1, left_over + 1)]
    table = Table(game, room.rules, room.only_stakes or Stakes(), (each,) * last)
    return Hand(table, (*seated, *folded), street=game.last_street, common=common)


def with_totals(one_pot: Hand) -> Hand:
    """A showdown for one pot, as a real table could seat it: one folded seat gives what the hands cannot share."""
    held = {player.seat: one_pot.own_cards(player.seat) for player in one_pot.still_in}
    put_in = {player.seat: player.put_in for player in one_pot.still_in}
    if left_over := sum(player.put_in for player in one_pot.players) - sum(put_in.values()):
        spare = [seat for seat in range(1, MOST_PLAYERS + 1) if seat not in held]
        if not spare:
            raise Refusal(_NO_BETTING)
        put_in[spare[0]] = left_over
    table = one_pot.table
    return showdown_spot(Room(table.rules, (table.game.id,), only_stakes=table.stakes), held, put_in, one_pot.common)


def _check_showdown(game: Game, held: Mapping[int, Cards], common: Card | None) -> None:
    if common and game.last_street < 7:
        raise Refusal(_NO_COMMON_CARD).about("common")
    own = game.last_street - bool(common)
    _common_size(held, range(own, own + 1))
    _check_no_card_twice(held, common)


def with_betting(spot: Hand) -> Hand:
    """A legal hand that ends in this showdown. Limit betting cannot reach every total, so the search is bounded."""
    rng = Random(0)
    for tries in range(2 * TRIES):
        # The order of the cards decides who must bring in, so another may succeed where the typed one cannot.
        held = {
            one.seat: rng.sample(one.cards, len(one.cards)) if tries >= TRIES else one.cards for one in spot.players
        }
        for stakes in _likely_stakes(spot):
            try:
                hand = _bet_toward(spot, held, stakes.in_currency(spot.table.stakes.currency), rng)
            except (DeadEnd, CodedError):
                continue
            if [(one.put_in, not one.folded_on) for one in hand.players] == [
                (one.put_in, not one.folded_on) for one in spot.players
            ]:
                return hand
    raise Refusal(_NO_BETTING)


def _likely_stakes(spot: Hand) -> Iterator[Stakes]:
    """The stakes worth trying for a showdown.

    Those who stay are all-in, so only the folded amounts must be met exactly.
    """
    top = max(player.put_in for player in spot.players) + 1
    ante, *later = sorted({player.put_in for player in spot.players if player.folded_on}) or [1]
    bets = [amount - ante for amount in later]
    for small in (10 * ante, 5 * ante, 4 * ante) if ante else ():
        for bring_in in sorted({*bets[:1], small // 2}):
            if bring_in < small:
                yield Stakes(ante, bring_in, small, 2 * small, spot.table.stakes.chip)
    for bring_in, rest in ((1, bets), *[(first, bets[1:]) for first in bets[:1]]):
        for small in {gcd(*rest) or top, gcd(*(bet - bring_in for bet in rest)) or top}:
            for big in {2 * small, small, max(top, small)}:
                if bring_in < small:
                    yield Stakes(ante, bring_in, small, big, spot.table.stakes.chip)


def _bet_toward(spot: Hand, held: Mapping[int, Sequence[Card | None]], stakes: Stakes, rng: Random) -> Hand:
    stacks = tuple(player.put_in + 20 * stakes.big_bet * bool(player.folded_on) for player in spot.players)
    typed = {spot.common, *(card for player in spot.players for card in player.cards)}
    spare = [card for card in rng.sample(DECK, len(DECK)) if card not in typed]
    hand = start(replace(spot.table, stakes=stakes, stacks=stacks))
    while hand.to_act or hand.due or common_card_due(hand):
        if hand.to_act:
            action = _action_toward(spot, hand, hand.player(hand.to_act), rng)
        elif hand.due:
            count = next_street(hand) - hand.street
            cards = tuple(held[hand.due[0]][hand.street :][:count] or (spare.pop() for _ in spare[:count]))
            action = Action("deal", hand.due[0], cards=cards)
        else:
            action = Action("common", cards=(spot.common,))
        hand = apply(hand, action)
    if hand.common != spot.common:
        raise DeadEnd
    return hand


def _action_toward(spot: Hand, hand: Hand, player: Player, rng: Random) -> Action:
    def room_for(other: Player) -> int:
        return spot.player(other.seat).put_in - other.put_in

    folders = [other for other in hand.still_in if spot.player(other.seat).folded_on]
    owed, posting = betting.to_call(hand, player), betting.must_bring_in(hand, player)
    if player in folders and not room_for(player) and not posting:
        return Action("fold" if owed else "call", player.seat)
    if owed > room_for(player):
        raise DeadEnd
    # No more than the usual cap, even heads-up, which is as far as other programs go.
    for total in betting.wager_totals(hand, player)[: int(hand.round.full_wagers < 4)]:
        if (
            all(not room_for(other) or total - other.bet <= room_for(other) for other in folders)
            and rng.random() < 0.85
        ):
            return Action("wager", player.seat, total)
    return Action("post" if posting else "call", player.seat)


def _common_size(cards: Mapping[int, Cards], allowed: range) -> int:
    if len(cards) < 2:
        raise Refusal(_TWO_HANDS)
    size = len(next(iter(cards.values())))
    for seat, some in cards.items():
        if len(some) not in allowed or len(some) != size:
            expected = [size] if size in allowed else list(allowed)
            raise Refusal(
                N_("Seat %(seat)s has the wrong number of cards: %(count)s instead of %(expected)s."),
                seat=seat,
                count=len(some),
                expected=expected,
            ).about(f"cards-{seat}")
    return size


def _check_no_card_twice(by_seat: Mapping[int, Cards], common: Card | None) -> None:
    seen = [common]
    for seat, cards in by_seat.items():
        for card in cards:
            if card in seen:
                message = N_("%(card)s appears twice, the second time at seat %(seat)s.")
                raise Refusal(message, card=card, seat=seat).about(f"cards-{seat}")
            seen.append(card)
