"""Why the chips are cut into these pots, with the arithmetic of each."""

from ....engine import Hand
from ....engine.pots import Pot, pots
from ....i18n import N_, Translator
from ...in_front import called_bets, layers, pots_in_the_middle
from ...toolkit import Explanation, Working
from ...words.books import source
from ...words.names import amount, pot_name, seat_names, sentence
from .answer import Uncalled


def explain_pots(hand: Hand, uncalled: Uncalled | None, _: Translator) -> Explanation:
    """Explain two or more pots."""
    main, *sides = pots(hand)
    shortest = min(map(hand.player, main.eligible), key=lambda player: player.put_in)
    first = _(
        "Seat %(seat)s is all-in for %(level)s, so the main pot takes up to that from each seat: %(pot)s.",
        seat=shortest.seat,
        level=amount(hand, shortest.put_in, _),
        pot=amount(hand, main.amount, _),
    )
    said = f"{first} {_the_rest(hand, sides, uncalled, _)}"
    return Explanation(said, source(hand.table.rules, "pots", _), workings=_layers(hand, _))


def explain_cut(in_front: Hand, uncalled: Uncalled | None, _: Translator) -> Explanation:
    """Explain how the bets in front close the open pot and open another, or only go back in part."""
    middle = pots_in_the_middle(in_front)
    closing, *sides = cut = layers(middle[-1], bets := called_bets(in_front))
    if uncalled and not sides:
        said = _(
            "Nobody could match all of seat %(seat)s’s bet, so give back %(amount)s before the bets come in.",
            seat=uncalled.seat,
            amount=amount(in_front, uncalled.amount, _),
        )
        return Explanation(said, source(in_front.table.rules, "pots", _), seats=(uncalled.seat,))
    figures = {"each": closing.each, "middle": middle[-1].amount, "pot": closing.pot.amount}
    first = _(
        N_(
            "Take up to seat %(seat)s’s %(each)s from every bet: with the %(middle)s in the middle, that pot "
            "closes at %(pot)s."
        )
        if closing.each
        else N_("Seat %(seat)s was already all-in, so the pot in the middle closes at %(pot)s."),
        seat=min(closing.pot.eligible, key=bets.__getitem__),
        **{name: amount(in_front, chips, _) for name, chips in figures.items()},
    )
    said = f"{first} {_the_rest(in_front, [layer.pot for layer in sides], uncalled, _)}"
    workings, below = [], 0
    for index, layer in enumerate(cut, len(middle) - 1):
        parts = [min(bet - below, layer.each) for bet in bets.values() if bet > below and layer.each]
        terms = [amount(in_front, chips, _) for chips in (layer.pot.amount - layer.taken, *parts) if chips]
        total = amount(in_front, layer.pot.amount, _)
        lines = (
            f"{' + '.join(terms)} = {total}.",
            sentence(_("for %(seats)s.", seats=seat_names(layer.pot.eligible, _))),
        )
        workings.append(Working(f"{pot_name(index, len(middle) + len(sides), _)} · {total}", lines))
        below += layer.each
    return Explanation(said, source(in_front.table.rules, "pots", _), workings=tuple(workings))


def _the_rest(hand: Hand, sides: list[Pot], uncalled: Uncalled | None, _: Translator) -> str:
    rest = _.ngettext(
        "the rest makes a side pot of %(pots)s",
        "the rest makes side pots of %(pots)s",
        len(sides),
        pots=_.all_of(amount(hand, pot.amount, _) for pot in sides),
    )
    if uncalled:
        rest = _(
            "seat %(seat)s takes back an uncalled %(amount)s, and %(rest)s",
            seat=uncalled.seat,
            amount=amount(hand, uncalled.amount, _),
            rest=rest,
        )
    return f"{sentence(rest)}."


def _layers(hand: Hand, _: Translator) -> tuple[Working, ...]:
    cut, below, workings = pots(hand), 0, []
    for index, pot in enumerate(cut):
        level = min(hand.player(seat).put_in for seat in pot.eligible)
        layer, dead = level - below, pot.amount - (level - below) * len(pot.eligible)
        money = {"layer": layer, "dead": dead, "pot": pot.amount}
        shown = {name: amount(hand, chips, _) for name, chips in money.items()}
        sum_line = (
            N_("%(players)s × %(layer)s, and %(dead)s from folded players: %(pot)s.")
            if dead
            else N_("%(players)s × %(layer)s = %(pot)s.")
        )
        lines = (
            _(sum_line, players=len(pot.eligible), **shown),
            sentence(_("for %(seats)s.", seats=seat_names(pot.eligible, _))),
        )
        workings.append(Working(f"{pot_name(index, len(cut), _)} · {shown['pot']}", lines))
        below = level
    return tuple(workings)
