"""An answer that awards every pot: its high winners, its low winners, and the chips pushed to each seat."""

from collections.abc import Iterable
from typing import Any

from ...engine.pots import Pot, pots
from ...engine.showdown import Award
from ...errors import Refusal
from ...formats.amounts import plain_number
from ...i18n import N_, Translator
from ..situation import Answer, Situation
from ..words.names import amount, pot_name, seat_names
from ..words.showdown import pushes
from .chips import read_chips
from .kind import AnswerKind, Entries, only
from .seat import read_seats

NO_LOW = "none"


def payout(awards: Iterable[Award]) -> Answer:
    return [{"high": list(award.high), "low": list(award.low), "won": list(award.won)} for award in awards]


class Payout(AnswerKind):
    id = "payout"
    brief = False

    def controls(self, situation: Situation, _: Translator) -> dict[str, Any]:
        return pot_controls(situation, _)

    def tags(self, answer: Answer, situation: Situation, _: Translator) -> dict[int, str]:
        return {seat: f"+{amount(situation.hand, won, _)}" for seat, won in enumerate(_totals(answer), 1) if won}

    def read(self, entries: Entries, situation: Situation) -> Answer:
        # In the order they are awarded, so that the first complaint is about the first pot.
        last_first = reversed(list(enumerate(pots(situation.hand))))
        return [self._read_pot(entries, situation, index, pot) for index, pot in last_first][::-1]

    def entries(self, answer: Answer, situation: Situation) -> Entries:
        worth = situation.hand.table.stakes.worth
        fields: dict[str, list[str]] = {}
        for index, pot in enumerate(answer):
            fields |= winner_entries(pot, index)
            fields |= {f"push-{index}-{seat}": [str(worth(won))] for seat, won in enumerate(pot["won"], 1) if won}
        return fields

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        return pushes(situation.hand, _totals(answer), _)

    def export(self, answer: Answer, situation: Situation) -> Answer:
        return [plain_number(situation.hand.table.stakes.worth(chips)) for chips in _totals(answer)]

    def same_result(self, one: Answer, other: Answer) -> bool:
        return _totals(one) == _totals(other)

    def fault(self, given: Answer, key: Answer, situation: Situation, _: Translator) -> str | None:
        return " ".join(
            _pot_fault(given[index], key[index], pot_name(index, len(key), _), _)
            for index in reversed(range(len(key)))
            if given[index] != key[index]
        )

    def _read_pot(self, entries: Entries, situation: Situation, index: int, pot: Pot) -> Answer:
        hand, stakes = situation.hand, situation.hand.table.stakes
        size, read = stakes.worth(pot.amount), read_winners(entries, situation, index)
        won = [
            0 if player.folded_on else read_chips(only(entries, f"push-{index}-{player.seat}"), stakes)
            for player in hand.players
        ]
        if sum(won) != pot.amount:
            raise Refusal(
                N_("That does not add up: you pushed %(pushed)s from a pot of %(pot)s. Nothing was graded."),
                pushed=stakes.worth(sum(won)),
                pot=size,
            )
        return {**read, "won": won}


def pot_controls(situation: Situation, _: Translator) -> dict[str, Any]:
    stakes, cut = situation.hand.table.stakes, pots(situation.hand)
    return {
        "chip": stakes.chip,
        "pots": [(index, pot_name(index, len(cut), _), stakes.worth(pot.amount)) for index, pot in enumerate(cut)],
    }


def read_winners(entries: Entries, situation: Situation, index: int) -> dict[str, list[int]]:
    game = situation.hand.table.game
    read: dict[str, list[int]] = {"high": [], "low": []}
    size = situation.hand.table.stakes.worth(pots(situation.hand)[index].amount)
    for side in game.sides:
        values = list(entries.get(f"{side}-{index}", ()))
        no_low = side == "low" and game.qualifier and NO_LOW in values
        if no_low and len(values) > 1:
            raise Refusal(N_("For the pot of %(pot)s, choose low winners or “no low”, not both."), pot=size)
        if not values:
            raise Refusal(_UNREAD[side], pot=size)
        read[side] = [] if no_low else read_seats(values, situation)
    return read


def winner_entries(read: Answer, index: int) -> dict[str, list[str]]:
    return {f"high-{index}": list(map(str, read["high"])), f"low-{index}": list(map(str, read["low"])) or [NO_LOW]}


_UNREAD = {
    "high": N_("Say who wins high in the pot of %(pot)s."),
    "low": N_("Say who wins low in the pot of %(pot)s."),
}


def _pot_fault(given: Answer, key: Answer, pot: str, _: Translator) -> str:
    if given["high"] != key["high"]:
        return _(
            "%(pot)s: the reading was wrong; you gave high to %(seats)s.", pot=pot, seats=seat_names(given["high"], _)
        )
    if given["low"] == key["low"]:
        return _("%(pot)s: the reading was right, but the arithmetic was wrong.", pot=pot)
    if not given["low"]:
        return _("%(pot)s: the reading was wrong; you saw no low.", pot=pot)
    return _("%(pot)s: the reading was wrong; you gave low to %(seats)s.", pot=pot, seats=seat_names(given["low"], _))


def _totals(answer: Answer) -> list[int]:
    return [sum(won) for won in zip(*(pot["won"] for pot in answer), strict=True)]
