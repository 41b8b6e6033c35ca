"""Who starts the first round."""

from collections.abc import Iterator
from random import Random

from ...engine import opening
from ...engine.cards import ACE, LOW_ACE
from ...engine.hand import Hand
from ...i18n import N_, Translator
from ..answers.seat import SeatAnswer
from ..dealing.script import Script
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight
from ..words.calls import bring_in_call
from ..words.explanation import Explanation
from ..words.opening import SUIT_ORDER, explain_bring_in

# By whether the highest card brings in, and whether the ace is low.
_RULES = {
    (False, False): N_("In this game the lowest upcard brings in, and the ace is high."),
    (True, True): N_("In this game the highest upcard brings in, and the ace is low."),
    (False, True): N_("Under this rulebook the lowest upcard brings in, and the ace is low."),
}
_PASSES_LEFT = N_("If the player with that card is all-in, the betting starts on their left.")


def _bring_in_order(
    situation: Situation, flip_end: bool = False, flip_ace: bool = False, flip_suit: bool = False
) -> list[int]:
    """The seats in line for the bring-in, as a dealer with something backwards sees them."""
    ruling, doors = opening.bring_in(situation.hand), opening.door_cards(situation.hand)

    def order(seat: int) -> tuple[int, int]:
        rank, suit = doors[seat].order(ruling.ace_low != flip_ace)
        return rank, -suit if flip_suit else suit

    return sorted(doors, key=order, reverse=ruling.highest != flip_end)


def _wrong_end(situation: Situation) -> int | None:
    return opening.starter(situation.hand, _bring_in_order(situation, flip_end=True)[0])


def _ace_wrong_way(situation: Situation) -> int | None:
    return opening.starter(situation.hand, _bring_in_order(situation, flip_ace=True)[0])


def _suit_order(situation: Situation) -> int | None:
    return opening.starter(situation.hand, _bring_in_order(situation, flip_suit=True)[0])


def _next_card(situation: Situation) -> int | None:
    return next((seat for seat in _bring_in_order(situation) if situation.hand.player(seat).stack), None)


class BringIn(BaseSkill[int]):
    id = "bring-in"
    name = N_("Bring-in")
    summary = N_("Who starts the first round?")
    rule_is_whole = True
    kind = SeatAnswer()
    target = TargetTime(base=2, per_player=0.25)
    traps = (
        Trap(
            "wrong-end",
            N_("Low and high card mixed up"),
            N_("Look at the game first: in some the lowest upcard brings in, in others the highest."),
            _wrong_end,
            basic=True,
            by_book=True,
        ),
        Trap(
            "ace-wrong-way",
            N_("Ace taken the wrong way up"),
            N_("For the bring-in the ace is low in razz and high-low regular, and high in the other games."),
            _ace_wrong_way,
        ),
        Trap(
            "suit-order",
            N_("Suits in the wrong order"),
            N_("Suits go up in alphabetical order: clubs, diamonds, hearts, spades."),
            _suit_order,
        ),
        Trap(
            "all-in-next-card",
            N_("All-in bring-in handed to the next card"),
            N_("Nobody takes over an all-in player’s bring-in: the betting starts on their left."),
            _next_card,
            lambda room: room.seats(3) and any(stakes.ante for stakes in room.stakes_dealt),
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        trap = plan.trap_id
        script = Script(plan.room, rng, fewest=4 if plan.room.seats(4) else 2)
        highest = opening.highest_brings_in(plan.room.game, plan.room.rules)
        # The ranks in line for the bring-in.
        line = list(range(LOW_ACE, ACE) if plan.room.game.opens == "low" else range(2, ACE + 1))
        line = line[::-1] if highest else line
        ace_leads = line[0] == LOW_ACE
        place = 0 if trap == "ace-wrong-way" and ace_leads else rng.choice((0, 0, 1, 1, 2, 3, 4, 5)) + ace_leads
        ranks = [line[place]]
        if trap == "suit-order":
            ranks *= rng.choice((2, 2, 2, 3))
        elif trap == "ace-wrong-way" and not ace_leads:
            ranks.append(ACE)
        seats = script.cast(len(script.seats))
        doors = script.deck.of_ranks(ranks[: len(seats)])
        later = set(line[place + 1 :]) - {ACE, LOW_ACE}
        doors += [script.deck.draw(lambda card: card.rank in later) for _ in seats[len(doors) :]]
        for seat, card in zip(seats, doors, strict=True):
            script.show(seat, [card])
        if trap == "all-in-next-card":
            script.all_in_for_ante(seats[0])
        elif plan.level > 1 and len(seats) > 3 and script.stakes.ante and rng.random() < 0.25:
            # So that an all-in at the table does not give the answer away.
            script.all_in_for_ante(seats[-1])
        yield Situation(script.play(lambda hand: hand.to_act))

    def situations(self, hand: Hand) -> list[Situation]:
        known = hand.round_opening and len(opening.door_cards(hand)) == len(hand.still_in)
        return [Situation(hand)] if known and hand.street == hand.table.game.first_street else []

    def answer(self, situation: Situation) -> int:
        return opening.bring_in(situation.hand).starter or 0

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("The cards are out. Who starts the betting?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_bring_in(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return bring_in_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        ruling = opening.bring_in(situation.hand)
        said = [_RULES[ruling.highest, ruling.ace_low]]
        if ruling.same_rank:
            said.append(SUIT_ORDER)
        if any(player.all_in for player in situation.hand.players):
            said.append(_PASSES_LEFT)
        return " ".join(map(_, said))

    def what_matters(self, situation: Situation) -> Spotlight:
        ruling = opening.bring_in(situation.hand)
        in_line = _bring_in_order(situation)[: max(2, 1 + len(ruling.same_rank))]
        return Spotlight(seats=(*in_line, self.answer(situation)))
