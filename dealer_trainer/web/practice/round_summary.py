"""The one thing to work on after a round."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...drills.skill import Skill
from ...drills.skills import SKILLS, trap_to_work_on
from ...drills.trap import Trap
from ...school.runs.marks import Mark


@dataclass(frozen=True)
class ToWorkOn:
    """What cost the most answers, with the last of them. The trap is None where no known one explains them."""

    skill: Skill
    trap: Trap | None
    example: Mark


def to_work_on(marks: Sequence[Mark], put_right: Collection[Trap]) -> ToWorkOn | None:
    missed = (mark for mark in marks if mark.counts and mark.slot.answer and not mark.right and mark.skill_id in SKILLS)
    lost = [((mark.skill_id, trap), mark) for mark in missed if (trap := _trap_behind(mark)) not in put_right]
    if not lost:
        return None
    times, in_skill = Counter(cause for cause, _mark in lost), Counter(mark.skill_id for _cause, mark in lost)
    skill, trap = max(times, key=lambda cause: (times[cause], in_skill[cause[0]], cause[1] is not None))
    return ToWorkOn(SKILLS[skill], trap, dict(lost)[skill, trap])


def _trap_behind(mark: Mark) -> Trap | None:
    """The trap that a wrong answer fell into, or the one that a helped question was dealt for."""
    assert mark.slot.answer
    return trap_to_work_on(mark.slot.answer.traps_matched, mark.slot.question.aim if mark.helped else None)
