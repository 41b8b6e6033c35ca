"""Door cards stacked for a bring-in."""

from collections.abc import Iterator
from random import Random

from ....engine import ACE, LOW_ACE, opening
from ...toolkit import Plan, Script, Situation


def deal_door_cards(
    plan: Plan, rng: Random, *, tied: bool = False, with_ace: bool = False, all_in: bool = False
) -> Iterator[Situation]:
    """Deal to the first turn. The bring-in card may be `tied` in rank, be rivalled by an ace, or be `all_in`."""
    script = Script(plan.room, rng, fewest=4 if plan.room.seats(4) else 2)
    # The ranks in line for the bring-in.
    line = list(range(LOW_ACE, ACE) if plan.room.game.opens == "low" else range(2, ACE + 1))
    if opening.highest_brings_in(plan.room.game, plan.room.rules):
        line.reverse()
    ace_leads = line[0] == LOW_ACE
    place = 0 if with_ace and ace_leads else rng.choice((0, 0, 1, 1, 2, 3, 4, 5)) + ace_leads
    ranks = [line[place]]
    if tied:
        ranks *= rng.choice((2, 2, 2, 3))
    elif with_ace and not ace_leads:
        ranks.append(ACE)
    seats = script.cast(len(script.seats))
    doors = script.deck.of_ranks(ranks[: len(seats)])
    later = set(line[place + 1 :]) - {ACE, LOW_ACE}
    doors += [script.deck.draw(lambda card: card.rank in later) for _ in seats[len(doors) :]]
    for seat, card in zip(seats, doors, strict=True):
        script.show(seat, [card])
    if all_in:
        script.all_in_for_ante(seats[0])
    elif plan.level > 1 and len(seats) > 3 and script.stakes.ante and rng.random() < 0.25:
        # So that an all-in at the table does not give the answer away.
        script.all_in_for_ante(seats[-1])
    yield Situation(script.play(lambda hand: hand.to_act))
