"""Why each pot goes where it goes, with its arithmetic."""

from collections.abc import Iterator

from ...engine import showdown
from ...engine.cards import Cards
from ...engine.games import Side
from ...engine.hand import Hand, Seats
from ...engine.ranking import playing_fives
from ...engine.showdown import READERS, Award, Share
from ...i18n import Translator
from .books import source
from .explanation import Explanation, Working
from .names import amount, card_sign, pot_name, reading, seat_names, sentence


def explain_awards(hand: Hand, _: Translator) -> Explanation:
    awards = showdown.awards(hand)
    totals = [sum(won) for won in zip(*(award.won for award in awards), strict=True)]
    workings = tuple(
        Working(
            f"{pot_name(index, len(awards), _)} · {amount(hand, award.pot.amount, _)}",
            tuple(_pot_lines(hand, award, len(awards) > 1, _)),
        )
        for index, award in reversed(list(enumerate(awards)))
    )
    odd_chip = any(part.odd_chips for award in awards for part in award.shares)
    return Explanation(
        _("Push %(pushes)s.", pushes=pushes(hand, totals, _)),
        source(hand.table.rules, "odd_chip" if odd_chip else "pots", _),
        tuple(card for award in awards for card in winning_cards(hand, award)),
        tuple(seat for seat, total in enumerate(totals, 1) if total),
        workings,
    )


def pushes(hand: Hand, by_seat: list[int], _: Translator) -> str:
    return _.all_of(
        _("%(amount)s to seat %(seat)s", amount=amount(hand, chips, _), seat=seat)
        for seat, chips in enumerate(by_seat, 1)
        if chips
    )


def best_hand(hand: Hand, side: Side, seats: Seats, _: Translator) -> str:
    if not seats:
        return _("Low: none of them has five different ranks of eight or lower, so the high takes it all.")
    values = {
        "seats": seat_names(seats, _),
        "hand": reading(READERS[side](hand.showdown_cards(seats[0])), side, _),
    }
    if side == "high":
        return _.ngettext(
            "High: %(seats)s, with %(hand)s.", "High: %(seats)s tie, with %(hand)s.", len(seats), **values
        )
    return _.ngettext("Low: %(seats)s, with %(hand)s.", "Low: %(seats)s tie, with %(hand)s.", len(seats), **values)


def best_five(hand: Hand, side: Side, seat: int) -> Cards:
    return playing_fives(hand.showdown_cards(seat), READERS[side])[-1]


def winning_cards(hand: Hand, award: Award) -> Cards:
    if len(showdown.contenders(hand, award.pot)) == 1:
        return ()
    sides: tuple[tuple[Side, Seats], ...] = (("high", award.high), ("low", award.low))
    return tuple(card for side, seats in sides for seat in seats for card in best_five(hand, side, seat))


def _pot_lines(hand: Hand, award: Award, several: bool, _: Translator) -> Iterator[str]:
    seats = showdown.contenders(hand, award.pot)
    if len(seats) == 1:
        yield _("Seat %(seat)s is the only player left in it, and takes it.", seat=seats[0])
        return
    if several:
        yield sentence(_("%(seats)s play for it.", seats=seat_names(seats, _)))
    for side in hand.table.game.sides:
        yield best_hand(hand, side, award.high if side == "high" else award.low, _)
    if len(award.shares) == 2:
        high, low = (amount(hand, part.amount, _) for part in award.shares)
        yield _("Halves: %(high)s for high, %(low)s for low.", high=high, low=low)
        if high != low:
            yield _("The odd chip goes to the high half.")
    elif award.high == award.low and len(award.high) > 1:
        yield _("The same players win both ways, so they share it in one piece.")
    for part in award.shares:
        if len(part.winners) > 1:
            yield from _share_lines(hand, part, _)
    yield _("Push %(pushes)s.", pushes=pushes(hand, list(award.won), _))


def _share_lines(hand: Hand, part: Share, _: Translator) -> Iterator[str]:
    rules, ways = hand.table.rules, len(part.winners)
    values = {
        "share": amount(hand, part.amount, _),
        "ways": ways,
        "each": amount(hand, part.amount // ways, _),
    }
    if not part.odd_chips:
        yield _("%(share)s ÷ %(ways)s = %(each)s each.", **values)
        return
    over = amount(hand, len(part.odd_chips), _)
    yield _("%(share)s ÷ %(ways)s = %(each)s each, and %(over)s over.", over=over, **values)
    claims = _(" before ").join(
        _(
            "seat %(seat)s (%(card)s)",
            seat=seat,
            card=card_sign(
                showdown.odd_chip_card(rules, part.side, hand.own_cards(seat), hand.common, part.side == "low")
            ),
        )
        for seat in showdown.odd_chip_order(hand, part.side, part.winners)
    )
    if rules.odd_chip == "five-cards":
        yield _(
            "An odd chip goes to the highest card (by rank, then suit) of the five that play: %(claims)s.",
            claims=claims,
        )
    elif showdown.lowest_card_claims(rules, part.side):
        yield _(
            "An odd chip goes to the lowest card (by rank, then suit) of all a player’s cards: %(claims)s.",
            claims=claims,
        )
    else:
        yield _(
            "An odd chip goes to the highest card (by rank, then suit) of all a player’s cards: %(claims)s.",
            claims=claims,
        )
