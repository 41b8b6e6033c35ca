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
from ..words.explanation import Explanation
from ..words.opening import explain_bring_in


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
    summary = N_("Find who starts the first round.")
    lesson = (
        N_(
            "Read the plaque. The lowest upcard brings in, ace high; in razz and high-low regular the "
            "highest does, ace low."
        ),
        N_("Equal ranks go by suit: clubs lowest, then diamonds, hearts and spades."),
        N_("When the bring-in card is all-in, nobody inherits it: the action starts on its left."),
    )
    settings = ("razz_bring_in",)
    kind = SeatAnswer()
    target = TargetTime(base=2, per_player=0.25)
    traps = (
        Trap(
            "wrong-end",
            N_("The wrong end for this game"),
            N_("Check the plaque first: in some games the lowest upcard brings in, in others the highest."),
            _wrong_end,
            basic=True,
            by_book=True,
        ),
        Trap(
            "ace-wrong-way",
            N_("Ace read the wrong way"),
            N_("For the bring-in the ace is low in razz and high-low regular, and high in the other games."),
            _ace_wrong_way,
        ),
        Trap(
            "suit-order",
            N_("Suit order"),
            N_("Suits rise in English alphabetical order: clubs, diamonds, hearts, spades."),
            _suit_order,
        ),
        Trap(
            "all-in-next-card",
            N_("All-in bring-in passed to the next card"),
            N_("When the bring-in card is all-in, nobody inherits it: the action starts on its left."),
            _next_card,
            lambda room: room.seats(3) and (room.stakes is None or room.stakes.ante > 0),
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
        known = hand.round_opening and len(opening.door_cards(hand)) == len(hand.players)
        return [Situation(hand)] if known and hand.street == hand.table.game.first_street else []

    def answer(self, situation: Situation) -> int:
        return opening.bring_in(situation.hand).starter or 0

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("The cards are out. Who starts the betting?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_bring_in(situation.hand, _)
