"""The registry of skills. A new skill is one module, and one line here."""

from ..skill import Skill
from . import (
    bring_in,
    double_bet,
    first_to_act,
    irregularity,
    next_bet,
    read_hand,
    shared_river,
    side_pots,
    split_pot,
    winner,
)

_ALL: tuple[Skill, ...] = (
    bring_in.BringIn(),
    first_to_act.FirstToAct(),
    double_bet.DoubleBet(),
    shared_river.SharedRiver(),
    split_pot.SplitPot(),
    next_bet.NextBet(),
    read_hand.ReadHand(),
    winner.Winner(),
    side_pots.SidePots(),
    irregularity.Irregularity(),
)

SKILLS = {skill.id: skill for skill in _ALL}
TRAPS = {trap.id: trap for skill in _ALL for trap in skill.traps}
SKILL_OF_TRAP = {trap.id: skill for skill in _ALL for trap in skill.traps}
