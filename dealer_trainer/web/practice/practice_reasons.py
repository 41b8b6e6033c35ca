"""Why today's practice chose a question, in words."""

from ...drills.skills import SKILLS, TRAPS
from ...school.storage.tables import PracticeReason
from ..request import N_, _
from ..templating import day_name

_WHY = {
    "missed": N_("Why this one: you fell into “%(topic)s” %(when)s."),
    "missed-skill": N_("Why this one: you missed a question in “%(topic)s” %(when)s."),
    "helped": N_("Why this one: you needed help with “%(topic)s” %(when)s."),
    "slow": N_("Why this one: you were slow on “%(topic)s” %(when)s."),
    "new": N_("Why this one: you had not yet met the trap “%(topic)s”."),
    "due": N_("Why this one: “%(topic)s” was due for review."),
    "too-slow": N_("Why this one: “%(topic)s” still takes you longer than its target."),
    "level": N_("Why this one: to build up “%(topic)s”."),
}


def why_chosen(reason: PracticeReason) -> str:
    """Put a reason into words. It is told with the feedback: naming the trap sooner would give the answer away."""
    if reason.why == "slow" and not reason.since:
        return _(_WHY["too-slow"], topic=_(SKILLS[reason.skill].name))
    trap = None if reason.why == "level" else TRAPS.get(reason.trap or "")
    message = _WHY["missed-skill" if reason.why == "missed" and not trap else reason.why]
    when = day_name(reason.since) if reason.since else ""
    return _(message, topic=_(trap.name if trap else SKILLS[reason.skill].name), when=when)
