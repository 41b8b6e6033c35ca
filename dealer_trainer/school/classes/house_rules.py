"""An instructor's house rulebooks. Classes and sets keep their own copy, which a later edit does not change."""

from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from ...engine import Rulebook
from ..storage.tables import HouseRulebook, Person
from ..storage.texts import checked_name


def owned_by(db: Session, owner: Person) -> dict[int, Rulebook]:
    query = select(HouseRulebook).where(HouseRulebook.owner_id == owner.id).order_by(HouseRulebook.id)
    return {house.id: house.rules for house in db.scalars(query)}


def save(db: Session, house: HouseRulebook, rules: Rulebook) -> None:
    house.rules = replace(rules, name=checked_name(rules.name))
    db.add(house)
    db.flush()
