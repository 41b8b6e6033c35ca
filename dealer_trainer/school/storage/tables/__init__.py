"""The tables. A change here needs a migration in `migrations/versions`."""

from .base import Base, new_token, now
from .people import Classroom, Failure, Invitation, Person, Teaching
from .sets import Deal, DrillSet, Entry, HouseRulebook, Item
from .work import Allowance, Amendment, Assignment, Round, Slot, StoredAnswer

__all__ = [
    "Allowance",
    "Amendment",
    "Assignment",
    "Base",
    "Classroom",
    "Deal",
    "DrillSet",
    "Entry",
    "Failure",
    "HouseRulebook",
    "Invitation",
    "Item",
    "Person",
    "Round",
    "Slot",
    "StoredAnswer",
    "Teaching",
    "new_token",
    "now",
]
