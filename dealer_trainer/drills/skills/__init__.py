"""The registry of skills. A new skill is one module with a subclass of `Skill`, and one line here."""

from importlib import import_module

from ..skill import Skill

# In the order that they are offered.
_MODULES = (
    "bring_in",
    "first_to_act",
    "double_bet",
    "shared_river",
    "split_pot",
    "next_bet",
    "read_hand",
    "winner",
    "side_pots",
    "irregularity",
)


def _skill_in(name: str) -> Skill:
    module = import_module(f".{name}", __name__)
    (kind,) = (kind for kind in vars(module).values() if kind in Skill.__subclasses__())
    skill: Skill = kind()
    return skill


SKILLS = {skill.id: skill for skill in map(_skill_in, _MODULES)}
TRAPS = {trap.id: trap for skill in SKILLS.values() for trap in skill.traps}
SKILL_OF_TRAP = {trap.id: skill for skill in SKILLS.values() for trap in skill.traps}
