"""How long an answer should take: our own times, or a class's or a person's."""

from collections.abc import Mapping

from ...drills.skill import TargetTime
from ...drills.skills import SKILLS
from ...errors import Refusal
from ...i18n import N_, NC_
from ..storage.tables import Classroom, Person

# Each with its name, and its times as a share of ours.
SPEEDS = {
    "relaxed": (NC_("target times", "Relaxed"), 1.5),
    "standard": (NC_("target times", "Standard"), 1),
    "fast": (NC_("target times", "Fast"), 0.8),
}


def target_times(holder: Classroom | Person) -> Mapping[str, TargetTime]:
    """Each skill's target time today. Someone in a class goes by its times."""
    own = (holder.classroom or holder).targets if isinstance(holder, Person) else holder.targets
    return {skill.id: skill.target for skill in SKILLS.values()} | (own or {})


def set_targets(holder: Classroom | Person, targets: Mapping[str, TargetTime]) -> None:
    """Keep the times that differ from ours, so that the others follow ours from release to release."""
    if not all(map(any, targets.values())):
        raise Refusal(N_("A target time must be more than zero."))
    holder.targets = {skill: target for skill, target in targets.items() if target != SKILLS[skill].target}


def times_at(speed: str) -> dict[str, TargetTime]:
    _name, share = SPEEDS[speed]
    return {skill.id: TargetTime(*(round(share * part, 2) for part in skill.target)) for skill in SKILLS.values()}


def speed_of(holder: Classroom | Person) -> str | None:
    """Which of `SPEEDS` the target times are. None for times that were typed in one by one."""
    return next((speed for speed in SPEEDS if times_at(speed) == target_times(holder)), None)
