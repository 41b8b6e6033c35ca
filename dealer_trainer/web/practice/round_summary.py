"""What to take away from a round: what went well, and the one thing to work on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...drills.skill import Skill
from ...drills.skills import SKILLS, trap_to_work_on
from ...drills.trap import Trap
from ...school.runs.marks import Mark, by_skill


@dataclass(frozen=True)
class Takeaways:
    # The skills in which every answer was right, the most answered first.
    clean: list[Skill]
    # What cost the most answers, with the last of them. The trap is None where no known one explains them.
    skill: Skill | None = None
    trap: Trap | None = None
    example: Mark | None = None


def takeaways(marks: Sequence[Mark]) -> Takeaways:
    scores = by_skill(marks)
    all_right = [skill for skill, score in scores.items() if score.right == score.out_of]
    clean = [SKILLS[skill] for skill in sorted(all_right, key=lambda skill: -scores[skill].right)]
    lost = [
        ((mark.skill_id, _trap_behind(mark)), mark)
        for mark in marks
        if mark.counts and mark.slot.answer and not mark.right
    ]
    if not lost:
        return Takeaways(clean)
    times, in_skill = Counter(cause for cause, _mark in lost), Counter(mark.skill_id for _cause, mark in lost)
    skill, trap = max(times, key=lambda cause: (times[cause], in_skill[cause[0]], cause[1] is not None))
    return Takeaways(clean, SKILLS[skill], trap, dict(lost)[skill, trap])


def _trap_behind(mark: Mark) -> Trap | None:
    """The trap that a wrong answer fell into, or the one that a helped question was dealt for."""
    assert mark.slot.answer
    return trap_to_work_on(mark.slot.answer.traps_matched, mark.slot.question.aim if mark.helped else None)
