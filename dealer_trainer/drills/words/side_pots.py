"""Why the chips are cut into these pots, with the arithmetic of each."""

from ...engine.hand import Hand
from ...engine.pots import pots
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation, Working
from .names import amount, pot_name, seat_names, sentence


def explain_pots(hand: Hand, uncalled: tuple[int, int] | None, _: Translator) -> Explanation:
    """Explain two or more pots. `uncalled` is the seat that gets chips back, and how many."""
    main, *sides = pots(hand)
    shortest = min(map(hand.player, main.eligible), key=lambda player: player.put_in)
    first = _(
        "Seat %(seat)s is all-in for %(level)s, so the main pot takes up to that from each seat: %(pot)s.",
        seat=shortest.seat,
        level=amount(hand, shortest.put_in, _),
        pot=amount(hand, main.amount, _),
    )
    rest = _.ngettext(
        "the rest makes a side pot of %(pots)s",
        "the rest makes side pots of %(pots)s",
        len(sides),
        pots=_.all_of(amount(hand, pot.amount, _) for pot in sides),
    )
    if uncalled:
        seat, chips = uncalled
        rest = _(
            "seat %(seat)s takes back an uncalled %(amount)s, and %(rest)s",
            seat=seat,
            amount=amount(hand, chips, _),
            rest=rest,
        )
    return Explanation(f"{first} {sentence(rest)}.", source(hand.table.rules, "pots", _), workings=_layers(hand, _))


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
