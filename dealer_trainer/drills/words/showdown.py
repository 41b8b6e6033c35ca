"""Why each pot goes where it goes, with its arithmetic."""

from collections.abc import Iterator, Sequence

from ...engine import Card, Cards, Game, Hand, Rulebook, Seats, Side, qualifies, ranking, showdown
from ...engine.showdown import READERS, Award, Share
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation, Working
from .names import (
    amount,
    card_sign,
    pot_name,
    qualifier_name,
    qualifier_rule,
    reading,
    seat_names,
    sentence,
    side_pot_letter,
)

FIVE_CARDS_PLAY = N_("Only five cards play, and suits never break a tie.")
NO_POT = N_("With no ante and no call, there is no pot to push.")
_IN_THE_HALF: dict[Side, str] = {
    "high": N_("among the tied highs %(clause)s"),
    "low": N_("among the tied lows %(clause)s"),
}


def explain_awards(hand: Hand, _: Translator) -> Explanation:
    awards = showdown.awards(hand)
    totals = showdown.winnings(awards)
    workings = tuple(
        Working(
            f"{pot_name(index, len(awards), _)} · {amount(hand, award.pot.amount, _)}",
            tuple(_pot_lines(hand, award, len(awards) > 1, _)),
        )
        for index, award in reversed(list(enumerate(awards)))
        if len(awards) > 1 or sum(map(bool, totals)) > 1
    )
    odd_chip = any(part.odd_chips for award in awards for part in award.shares)
    why = who_wins(hand, awards[0], _) if len(awards) == 1 else _who_wins_each_pot(hand, awards, _)
    return Explanation(
        f"{why} {_push(hand, awards, totals, _)}",
        source(hand.table.rules, "odd_chip" if odd_chip else "pots", _),
        tuple(card for award in awards for card in winning_cards(hand, award)) + odd_chip_cards(hand, awards),
        tuple(seat for seat, total in enumerate(totals, 1) if total),
        workings,
    )


def who_wins(hand: Hand, award: Award, _: Translator) -> str:
    """Who wins a pot and with what, in one sentence."""
    if len(seats := showdown.contenders(hand, award.pot)) == 1:
        return _("Seat %(seat)s is the only player left.", seat=seats[0])
    sides: dict[Side, Seats] = {"high": award.high, "low": award.low}
    held = {
        side: reading(READERS[side](hand.showdown_cards(winners[0])), side, _)
        for side, winners in sides.items()
        if winners
    }
    if len(held) == 1:
        winners = award.high or award.low
        wins = _.ngettext(
            "seat %(seats)s wins with %(hand)s",
            "seats %(seats)s tie with %(hand)s",
            len(winners),
            seats=_.all_of(winners),
            hand=next(iter(held.values())),
        )
        no_low = hand.table.game.is_split
        return _("Nobody has a low, so %(wins)s.", wins=wins) if no_low else f"{sentence(wins)}."
    if award.high == award.low and len(award.high) == 1:
        return _(
            "Seat %(seat)s wins both halves, with %(high)s and a low of %(low)s.",
            seat=award.high[0],
            high=held["high"],
            low=held["low"],
        )
    high, low = (
        _.ngettext(
            "seat %(seats)s, with %(hand)s",
            "seats %(seats)s, tied with %(hand)s",
            len(sides[side]),
            seats=_.all_of(sides[side]),
            hand=held[side],
        )
        for side in sides
    )
    return _("High goes to %(high)s; low goes to %(low)s.", high=high, low=low)


def _who_wins_each_pot(hand: Hand, awards: Sequence[Award], _: Translator) -> str:
    main, last = awards[0], awards[-1]
    if len(awards) == 2 and main.low and main.high and not last.low and len(showdown.contenders(hand, last.pot)) > 1:
        return _("Nobody in the side pot has a low, so its best high takes all of it.")
    short = sorted({*main.high, *main.low} - {*last.pot.eligible})
    if short:
        return _.ngettext(
            "Seat %(seats)s is all-in, and wins only from the pots that they paid into.",
            "Seats %(seats)s are all-in, and win only from the pots that they paid into.",
            len(short),
            seats=_.all_of(short),
        )
    if all((award.high, award.low) == (main.high, main.low) for award in awards):
        return who_wins(hand, main, _)
    return _("Each pot goes to the best hands among those who paid into it.")


def _push(hand: Hand, awards: Sequence[Award], totals: list[int], _: Translator) -> str:
    """What each seat is pushed, and where every odd chip goes."""
    reasons = []
    for index, award in reversed(list(enumerate(awards))):
        if odd_chips := _(", and ").join(_odd_chips(hand, award, _)):
            reasons.append(_in_pot(index, len(awards), odd_chips, _))
    if not any(totals):
        return _(NO_POT)
    pushed = pushes(hand, totals, _)
    if not reasons:
        return _("Push %(pushes)s.", pushes=pushed)
    return _("Push %(pushes)s: %(reasons)s.", pushes=pushed, reasons=_("; ").join(reasons))


def _in_pot(index: int, count: int, clause: str, _: Translator) -> str:
    if count == 1:
        return clause
    if index == 0:
        return _("in the main pot, %(clause)s", clause=clause)
    if count == 2:
        return _("in the side pot, %(clause)s", clause=clause)
    return _("in side pot %(letter)s, %(clause)s", letter=side_pot_letter(index), clause=clause)


def _odd_chips(hand: Hand, award: Award, _: Translator) -> Iterator[str]:
    """A clause for the chip left over from halving a pot, and for those left over from each tie."""
    halved = len(award.shares) == 2
    if halved and award.pot.amount % 2:
        yield _("the odd chip goes to the high half")
    for part in award.shares:
        if not part.odd_chips:
            continue
        taken = _.ngettext(
            "seat %(seats)s takes the odd chip with the %(cards)s (%(rule)s)",
            "seats %(seats)s take an odd chip each with the %(cards)s (%(rule)s)",
            len(part.odd_chips),
            seats=_.all_of(part.odd_chips),
            cards=_.all_of(card_sign(_claiming_card(hand, part.side, seat)) for seat in part.odd_chips),
            rule=_(_odd_chip_rule(hand.table.rules, part.side)),
        )
        yield _(_IN_THE_HALF[part.side], clause=taken) if halved else taken


def _odd_chip_rule(rules: Rulebook, side: Side) -> str:
    if rules.odd_chip == "five-cards":
        return N_("highest card of the five that play")
    if showdown.lowest_card_claims(rules, side):
        return N_("lowest card, played or not")
    return N_("highest card, played or not")


def _claiming_card(hand: Hand, side: Side, seat: int) -> Card:
    return showdown.odd_chip_card(hand.table.rules, side, hand.own_cards(seat), hand.common, side == "low")


def pushes(hand: Hand, by_seat: list[int], _: Translator) -> str:
    return _.all_of(
        _("%(amount)s to seat %(seat)s", amount=amount(hand, chips, _), seat=seat)
        for seat, chips in enumerate(by_seat, 1)
        if chips
    )


def _best_hand(hand: Hand, side: Side, seats: Seats, _: Translator) -> str:
    if not seats:
        rank = qualifier_name(hand.table.game, _)
        return _(
            "Low: none of them has five different ranks of %(rank)s or lower, so the high takes it all.", rank=rank
        )
    values = {"seats": seat_names(seats, _), "hand": reading(READERS[side](hand.showdown_cards(seats[0])), side, _)}
    if side == "high":
        return _.ngettext(
            "High: %(seats)s, with %(hand)s.", "High: %(seats)s tie, with %(hand)s.", len(seats), **values
        )
    return _.ngettext("Low: %(seats)s, with %(hand)s.", "Low: %(seats)s tie, with %(hand)s.", len(seats), **values)


def best_five(hand: Hand, side: Side, seat: int) -> Cards:
    return ranking.best_five(hand.showdown_cards(seat), READERS[side])


def playing_cards(hand: Hand, seats: Seats) -> Cards:
    """The cards that make these seats' hands, high and low. A low that does not qualify makes nothing."""
    game = hand.table.game
    return tuple(
        card
        for seat in seats
        for side in game.sides
        if side == "high" or qualifies(READERS[side](hand.showdown_cards(seat)), game.qualifier)
        for card in best_five(hand, side, seat)
    )


def odd_chip_cards(hand: Hand, awards: Sequence[Award]) -> Cards:
    """The cards with which tied winners claim an odd chip. They need not be among the five that play."""
    parts = [part for award in awards for part in award.shares if part.odd_chips]
    return tuple(_claiming_card(hand, part.side, seat) for part in parts for seat in part.winners)


def how_to_read(game: Game, _: Translator) -> str:
    """How to find a player's hand in this game."""
    if game.sides == ("high",):
        return _(
            "Find the best kind of hand, looking out for flushes and straights. Fill up to five with the highest "
            "cards left."
        )
    if game.is_low_only:
        return _("Take the five lowest different ranks, ace low, and read them from the top down.")
    if game.qualifier:
        return _("Read each hand twice: for high, and for low.") + " " + qualifier_rule(game, _)
    return _("Read each hand twice: for high, and for low, where any hand will do.")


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
        yield _best_hand(hand, side, award.high if side == "high" else award.low, _)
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
    if several:
        yield _("Push %(pushes)s.", pushes=pushes(hand, list(award.won), _))


def _share_lines(hand: Hand, part: Share, _: Translator) -> Iterator[str]:
    rules, ways = hand.table.rules, len(part.winners)
    values = {"share": amount(hand, part.amount, _), "ways": ways, "each": amount(hand, part.amount // ways, _)}
    if not part.odd_chips:
        yield _("%(share)s ÷ %(ways)s = %(each)s each.", **values)
        return
    over = amount(hand, len(part.odd_chips), _)
    yield _("%(share)s ÷ %(ways)s = %(each)s each, and %(over)s over.", over=over, **values)
    claims = _(" before ").join(
        _("seat %(seat)s (%(card)s)", seat=seat, card=card_sign(_claiming_card(hand, part.side, seat)))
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
