"""The registry of skills. A new skill is one module with a subclass of `BaseSkill`, and an entry in each list here."""

from collections.abc import Iterable
from typing import cast

from ...i18n import N_
from ..skill import Skill, Trap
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
    ReadWager(),
    Procedure(),
    Rake(),
)

# The cast holds because an answer only ever goes back to the skill that it came from.
SKILLS = {skill.id: skill for skill in cast(tuple[Skill, ...], _OFFERED)}
# As the Practise page lists them, the five core skills first.
SKILL_GROUPS = {
    N_("The core five"): ("bring-in", "first-to-act", "double-bet", "shared-river", "split-pot"),
    N_("Reading hands"): ("read-hand", "winner"),
    N_("Running the table"): ("next-bet", "procedure", "irregularity"),
    N_("Handling chips"): ("read-wager", "side-pots", "rake"),
}
TRAPS = {trap.id: trap for skill in SKILLS.values() for trap in skill.traps}
SKILL_OF_TRAP = {trap.id: skill for skill in SKILLS.values() for trap in skill.traps}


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
