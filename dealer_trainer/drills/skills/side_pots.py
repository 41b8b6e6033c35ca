"""Cutting the main pot and the side pots."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...engine.hand import Hand
from ...engine.pots import Pot, pots
from ...i18n import N_, Translator
from ..answers.pot_cut import Cut, PotCut, Uncalled
from ..dealing.rooms import Room
from ..dealing.script import Script
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view, with_total
from ..words.explanation import Explanation
from ..words.names import amount
from ..words.side_pots import explain_pots


def _returned(situation: Situation) -> Uncalled | None:
    back = {player.seat: situation.put_in[player.seat] - player.put_in for player in situation.hand.players}
    return next((Uncalled(seat, chips) for seat, chips in back.items() if chips), None)


def _cut(situation: Situation, cut: list[Pot]) -> Cut:
    return Cut(tuple(pot for pot in cut if pot.amount), _returned(situation))


def _all_eligible(situation: Situation) -> Cut:
    cut = pots(situation.hand)
    return _cut(situation, [pot._replace(eligible=cut[0].eligible) for pot in cut])


def _dead_money_in(situation: Situation, index: int) -> Cut:
    hand = situation.hand
    live = pots(hand._replace(players=tuple(hand.still_in)))
    dead = sum(player.put_in for player in hand.players if player.folded_on)
    live[index] = live[index]._replace(amount=live[index].amount + dead)
    return _cut(situation, live)


def _uncalled_kept(situation: Situation) -> Cut | None:
    if not (back := _returned(situation)):
        return None
    *others, last = pots(situation.hand)
    return replace(_cut(situation, [*others, last._replace(amount=last.amount + back.amount)]), returned=None)


def _one_side_pot(situation: Situation) -> Cut | None:
    main, *sides = pots(situation.hand)
    return _cut(situation, [main, Pot(sum(pot.amount for pot in sides), sides[0].eligible)]) if sides else None


class SidePots(BaseSkill[Cut]):
    id = "side-pots"
    name = N_("Side pots")
    summary = N_("What goes in each pot after an all-in?")
    kind = PotCut()
    target = TargetTime(base=10, per_pot=15)
    traps = (
        Trap(
            "all-in-plays-for-all",
            N_("An all-in player put in every pot"),
            N_("An all-in player wins nothing from a pot formed after their chips ran out."),
            _all_eligible,
            basic=True,
        ),
        Trap(
            "dead-money-on-the-side",
            N_("Folded chips left out of the main pot"),
            N_("Antes and folded bets go in the main pot, up to the smallest all-in from each player."),
            lambda situation: _dead_money_in(situation, -1),
            lambda room: room.seats(4),
            basic=True,
        ),
        Trap(
            "dead-money-all-in-main",
            N_("All of a folded player’s chips put in the main pot"),
            N_("What a folded player put in above the smallest all-in belongs to the side pots."),
            lambda situation: _dead_money_in(situation, 0),
            lambda room: room.seats(4),
        ),
        Trap(
            "uncalled-kept",
            N_("Uncalled chips kept in the pot"),
            N_("Chips that nobody could match go back to their owner first."),
            _uncalled_kept,
        ),
        Trap(
            "one-side-pot",
            N_("One side pot for two all-ins"),
            N_("Each all-in of a different size closes a pot of its own."),
            _one_side_pot,
            lambda room: room.seats(4),
        ),
    )

    def refusal(self, room: Room) -> str | None:
        return None if room.seats(3) else N_("A side pot needs at least three players.")

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        room, trap = plan.room, plan.trap_id
        script = Script(room, rng, fewest=5 if room.seats(5) else 3)
        shorts = 2 if trap in ("uncalled-kept", "one-side-pot") else 1
        deep = 1 if trap == "uncalled-kept" else rng.choice((2, 2, 3))
        seats = script.cast(shorts + deep + (trap == "dead-money-all-in-main"))
        streets = sorted(rng.sample(room.game.streets[:3], shorts))
        for seat, street in zip(seats, streets, strict=False):
            script.all_in_by(seat, street)
        last = streets[-1]
        if trap == "dead-money-all-in-main":
            script.fold_on(seats[-1], last := last + 1)
        script.fold_the_rest(before=room.game.first_street + 1)
        yield from self.situations(
            script.play(lambda hand: (hand.street >= last or hand.betting_over) and hand.round_closing)
        )

    def situations(self, hand: Hand) -> list[Situation]:
        cut = hand.round_closing and len(hand.still_in) > 1 and len(pots(hand)) > 1
        return [Situation(hand)] if cut else []

    def answer(self, situation: Situation) -> Cut:
        return _cut(situation, pots(situation.hand))

    def view(self, situation: Situation, _: Translator) -> TableView:
        view, hand = table_view(situation.hand, _), situation.hand
        seats = [
            with_total(one, hand, situation.put_in[one.seat], situation.is_all_in(one.seat), _) for one in view.seats
        ]
        return replace(view, seats=tuple(seats), pots=((_("In all"), amount(hand, sum(situation.put_in.values()), _)),))

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("Build the pots from what each seat has put in, antes included.")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        back = _returned(situation)
        return explain_pots(situation.hand, (back.seat, back.amount) if back else None, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        return _("The main pot takes up to the smallest all-in from every seat, folded or not.")

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=())
