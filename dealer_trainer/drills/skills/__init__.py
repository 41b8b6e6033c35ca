"""The registry of skills. A skill is a folder here, and a line in `_OFFERED`."""

from collections.abc import Iterable
from typing import Any, cast

from ..hand_skill import HandSkill
from ..house import HOUSE
from ..skill import BaseSkill, Group, Skill
from ..trap import Trap
from .bring_in import BringIn
from .double_bet import DoubleBet
from .first_to_act import FirstToAct
from .irregularity import Irregularity
from .next_bet import NextBet
from .procedure import Procedure
from .rake import Rake
from .read_hand import ReadHand
from .read_wager import ReadWager
from .shared_river import SharedRiver
from .side_pots import SidePots
from .split_pot import SplitPot
from .winner import Winner

# In the order that they are offered.
_OFFERED: tuple[BaseSkill[Any, Any], ...] = (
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
    ReadWager(),
    Procedure(),
    Rake(),
)

SKILLS: dict[str, Skill] = {skill.id: skill for skill in _OFFERED}
# All that a stored question can be of: those that are dealt, and the house's own.
ASKED_SKILLS = SKILLS | {HOUSE.id: cast(Skill, HOUSE)}
SKILL_GROUPS = {group.value: [skill.id for skill in _OFFERED if skill.group is group] for group in Group}
TRAPS = {trap.id: trap for skill in SKILLS.values() for trap in skill.traps}
SKILL_OF_TRAP = {trap.id: skill for skill in SKILLS.values() for trap in skill.traps}
HAND_SKILLS = {skill.id: skill for skill in _OFFERED if isinstance(skill, HandSkill)}


def blamed_traps(matched: Iterable[str]) -> list[Trap]:
    """The traps to name for a wrong answer, of those that lead to it. Feedback, progress and reports all ask this.

    A situational trap says more than a basic one, which is blamed only when it stands alone.
    """
    traps = [TRAPS[trap] for trap in matched if trap in TRAPS]
    return [trap for trap in traps if not trap.basic] or traps


def trap_to_work_on(matched: Iterable[str], aim: str | None) -> Trap | None:
    """The trap that a question's lesson and its follow-ups are both on: the one fallen into, else the one dealt for."""
    blamed = blamed_traps(matched)
    return next((trap for trap in blamed if trap.id == aim), next(iter(blamed), TRAPS.get(aim or "")))
