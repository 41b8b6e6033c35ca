"""Why today's practice chose a question, in words."""

from datetime import datetime

from ...drills.skills import SKILLS, TRAPS
from ...i18n import N_
from ...school.accounts.guests import zone_of
from ...school.storage.tables import Round, Slot
from ..core.language import words
from ..core.templating import day_name

_WHY = {
    "missed": N_("Why this one: you fell into “%(topic)s” %(when)s."),
    "missed-skill": N_("Why this one: you missed a question in “%(topic)s” %(when)s."),
    "slow": N_("Why this one: you were slow on “%(topic)s” %(when)s."),
    "new": N_("Why this one: you had not yet met “%(topic)s”."),
    "due": N_("Why this one: “%(topic)s” was due for review."),
    "level": N_("Why this one: to build up “%(topic)s”."),
}


def why_chosen(round_: Round, slot: Slot) -> str | None:
    """Told with the feedback, since naming the trap any sooner would give the answer away."""
    if not slot.why:
        return None
    _, since, trap = words(), slot.why["since"], TRAPS.get(slot.why["trap"])
    when = day_name(datetime.fromisoformat(since), zone_of(round_.person)) if since else ""
    topic = _(trap.name if trap else SKILLS[slot.why["skill"]].name)
    return _(
        _WHY["missed-skill" if slot.why["why"] == "missed" and not trap else slot.why["why"]], topic=topic, when=when
    )
