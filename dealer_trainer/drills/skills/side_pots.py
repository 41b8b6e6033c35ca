"""Cutting the main pot and the side pots, from the bets in front at the end of a round."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine.hand import Hand
from ...engine.pots import Pot, pots
from ...i18n import N_, Translator
from ..answers.pot_cut import Cut, PotCut, Uncalled
from ..dealing.all_ins import AllIns, Folder, round_with_all_ins
from ..facts import NO_FACTS, Facts
from ..in_front import called_bets, cut_into, pots_in_the_middle
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, pot_view, table_view, with_total
from ..words.calls import side_pot_call
from ..words.explanation import Explanation
from ..words.side_pots import explain_cut, explain_pots


def _returned(situation: Situation) -> Uncalled | None:
    back = {player.seat: situation.put_in[player.seat] - player.put_in for player in situation.hand.players}
    return next((Uncalled(seat, chips) for seat, chips in back.items() if chips), None)


def _cut(situation: Situation, cut: list[Pot]) -> Cut:
    return Cut(tuple(pot for pot in cut if pot.amount), _returned(situation))


def _all_eligible(situation: Situation) -> Cut:
    cut = pots(situation.hand)
    return _cut(situation, [pot._replace(eligible=cut[0].eligible) for pot in cut])


def _dead_money_in(situation: Situation, index: int) -> Cut:
    """The pots with all the folded chips that are being cut put in one of them: the first to be cut, or the last."""
    hand = situation.hand
    if situation.facts.in_front:
        middle, bets = pots_in_the_middle(situation.in_front), called_bets(situation.in_front)
        live = cut_into(middle, {player.seat: bets[player.seat] for player in hand.still_in})
        dead, index = sum(bets[one.seat] for one in hand.players if one.folded_on), index or len(middle) - 1
    else:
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
            N_("Folded chips go in the main pot, up to the smallest all-in from each player."),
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
        for situation in self.situations(round_with_all_ins(plan.room, _scene(plan, rng), rng)):
            yield Situation(situation.hand, replace(situation.facts, counted=plan.level == 3))

    def situations(self, hand: Hand) -> list[Situation]:
        if not _has_side_pot(hand):
            return []
        situation = Situation(hand, Facts(in_front=True))
        return [situation] if len(pots(hand)) > len(pots_in_the_middle(situation.in_front)) else []

    def fits(self, situation: Situation) -> bool:
        """Either form fits. None is dealt from totals now, but sets still hold some."""
        if situation.facts == NO_FACTS:
            return _has_side_pot(situation.hand)
        return super().fits(Situation(situation.hand, replace(situation.facts, counted=False)))

    def answer(self, situation: Situation) -> Cut:
        return _cut(situation, pots(situation.hand))

    def view(self, situation: Situation, _: Translator) -> TableView:
        if situation.facts.in_front:
            return table_view(situation.in_front, _).with_seats(lambda seat: replace(seat, move=""))
        hand, total = situation.hand, sum(situation.put_in.values())
        view = table_view(hand, _).with_seats(
            lambda one: with_total(one, hand, situation.put_in[one.seat], situation.is_all_in(one.seat), _)
        )
        return replace(view, pots=(pot_view(_("In all"), hand, total, _),))

    def prompt(self, situation: Situation, _: Translator) -> str:
        if situation.facts.in_front:
            return _("The round is over. Cut the bets into pots.")
        return _("Build the pots from what each seat has put in, antes included.")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        back = _returned(situation)
        uncalled = (back.seat, back.amount) if back else None
        if situation.facts.in_front:
            return explain_cut(situation.in_front, uncalled, _)
        return explain_pots(situation.hand, uncalled, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return side_pot_call(situation.in_front, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        if situation.facts.in_front:
            return _(
                "Take up to the smallest all-in from every bet, folded or not, and add it to the pot in the middle."
            )
        return _("The main pot takes up to the smallest all-in from every seat, folded or not.")

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=())


def _has_side_pot(hand: Hand) -> bool:
    return hand.round_closing and len(hand.still_in) > 1 and len(pots(hand)) > 1


def _scene(plan: Plan, rng: Random) -> AllIns:
    trap = plan.trap_id
    if trap in ("uncalled-kept", "one-side-pot"):
        return AllIns(short=2, deep=1 if trap == "uncalled-kept" else 2, folder=rng.choice(("", "", "", "under")))
    if trap == "dead-money-all-in-main":
        return AllIns(folder="over")
    folder: Folder = "under" if trap == "dead-money-on-the-side" or rng.random() < 0.4 else ""
    return AllIns(deep=rng.choice((2, 2, 3)), folder=folder)
