"""An answer that cuts the chips: each pot with who can win it, and what goes back uncalled."""

from dataclasses import dataclass

from ....engine import Pot
from ....errors import Refusal
from ....formats.amounts import plain_number
from ....formats.text import Raw
from ....i18n import N_, Translator
from ...answers.chips import COUNT_AGAIN, as_typed, read_chips
from ...answers.kind import AnswerKind, Entries, only
from ...answers.seat import read_seats
from ...toolkit import Situation
from ...words.names import amount, pot_name, seat_names
from .facts import CutFacts


@dataclass(frozen=True)
class Uncalled:
    seat: int
    amount: int


@dataclass(frozen=True)
class Cut:
    # Main pot first.
    pots: tuple[Pot, ...]
    returned: Uncalled | None


@dataclass(frozen=True)
class CutControls:
    # A name for each row of the form.
    pots: tuple[str, ...]
    # Whether the bets are on the table, to be cut by hand.
    by_hand: bool


class PotCut(AnswerKind[Cut, Situation[CutFacts]]):
    id = "pot-cut"
    answer_type = Cut
    brief = False

    def controls(self, situation: Situation[CutFacts], _: Translator) -> CutControls:
        rows = _pot_row_count(situation)
        names = tuple(pot_name(index, rows, _) for index in range(rows))
        return CutControls(names, situation.facts.in_front)

    def read(self, entries: Entries, situation: Situation[CutFacts]) -> Cut:
        stakes = situation.hand.table.stakes
        pots: list[Pot] = []
        for index in range(_pot_row_count(situation)):
            chips = read_chips(only(entries, f"pot-{index}"), stakes.chip)
            eligible = read_seats(entries.get(f"eligible-{index}", ()), situation)
            if bool(chips) != bool(eligible):
                raise Refusal(N_("Each pot needs both its amount and the seats that can win it."))
            if chips:
                pots.append(Pot(chips, eligible))
        back = read_chips(only(entries, "returned"), stakes.chip)
        owners = read_seats([seat for seat in entries.get("returned-to", ()) if seat], situation) if back else ()
        if back and len(owners) != 1:
            raise Refusal(N_("Say which seat gets the uncalled chips back."))
        counted, total = back + sum(pot.amount for pot in pots), sum(situation.put_in.values())
        if counted != total and situation.is_counted:
            raise Refusal(COUNT_AGAIN, placed=stakes.worth(counted))
        if counted != total:
            raise Refusal(
                N_("That does not add up: you placed %(counted)s of the %(total)s put in. Nothing was graded."),
                counted=stakes.worth(counted),
                total=stakes.worth(total),
            )
        return Cut(tuple(pots), Uncalled(owners[0], back) if back else None)

    def entries(self, answer: Cut, situation: Situation[CutFacts]) -> Entries:
        worth = situation.hand.table.stakes.worth
        fields: dict[str, list[str]] = {}
        for index, pot in enumerate(answer.pots):
            fields |= {f"pot-{index}": [as_typed(worth(pot.amount))], f"eligible-{index}": list(map(str, pot.eligible))}
        if back := answer.returned:
            fields |= {"returned": [as_typed(worth(back.amount))], "returned-to": [str(back.seat)]}
        return fields

    def describe(self, answer: Cut, situation: Situation[CutFacts], _: Translator) -> str:
        hand = situation.hand
        said = [f"{amount(hand, pot.amount, _)} ({seat_names(pot.eligible, _)})" for pot in answer.pots]
        if back := answer.returned:
            said.append(_("%(amount)s back to seat %(seat)s", amount=amount(hand, back.amount, _), seat=back.seat))
        return "; ".join(said)

    def fault(self, given: Cut, key: Cut, situation: Situation[CutFacts], _: Translator) -> str | None:
        if [pot.amount for pot in given.pots] != [pot.amount for pot in key.pots]:
            return None
        for theirs, pot in zip(given.pots, key.pots, strict=True):
            if theirs.eligible != pot.eligible:
                return _(
                    "The amounts are right, but the pot of %(amount)s is for %(seats)s.",
                    amount=amount(situation.hand, pot.amount, _),
                    seats=seat_names(pot.eligible, _),
                )
        return None

    def export(self, answer: Cut, situation: Situation[CutFacts]) -> Raw:
        exported = self.to_json(answer)
        for part in filter(None, (*exported["pots"], exported["returned"])):
            part["amount"] = plain_number(situation.hand.table.stakes.worth(part["amount"]))
        return exported


def _pot_row_count(situation: Situation[CutFacts]) -> int:
    """How many pots the form has rows for: as many as there could be, so as not to say how many there are."""
    return 1 + sum(situation.is_all_in(player.seat) for player in situation.hand.players)


def chips_returned(situation: Situation[CutFacts]) -> Uncalled | None:
    back = {player.seat: situation.put_in[player.seat] - player.put_in for player in situation.hand.players}
    return next((Uncalled(seat, chips) for seat, chips in back.items() if chips), None)


def as_cut(situation: Situation[CutFacts], cut: list[Pot]) -> Cut:
    return Cut(tuple(pot for pot in cut if pot.amount), chips_returned(situation))
