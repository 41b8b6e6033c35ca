"""The registry of skills. A new skill is one module with a subclass of `BaseSkill`, and an entry here."""

from typing import cast

from ..skill import Skill
from .bring_in import BringIn
from .double_bet import DoubleBet
from .first_to_act import FirstToAct
from .irregularity import Irregularity
from .next_bet import NextBet
from .read_hand import ReadHand
from .shared_river import SharedRiver
from .side_pots import SidePots
from .split_pot import SplitPot
from .winner import Winner

# In the order that they are offered.
_OFFERED = (
    BringIn(),
    FirstToAct(),
    DoubleBet(),
    SharedRiver(),
    SplitPot(),
    NextBet(),
    ReadHand(),
    Winner(),
    SidePots(),
    Irregularity(),
)

# The cast holds because an answer only ever goes back to the skill that it came from.
SKILLS = {skill.id: skill for skill in cast(tuple[Skill, ...], _OFFERED)}
TRAPS = {trap.id: trap for skill in SKILLS.values() for trap in skill.traps}
SKILL_OF_TRAP = {trap.id: skill for skill in SKILLS.values() for trap in skill.traps}
