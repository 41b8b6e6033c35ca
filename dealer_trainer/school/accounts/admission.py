"""Who may practise at this school: anyone, or only its instructors and the members of its classes."""

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session

from ..storage.tables.people import Installation, Person


def is_members_only(db: Session) -> bool:
    return bool(db.scalar(select(Installation.members_only)))


def set_members_only(db: Session, members_only: bool) -> None:
    db.execute(update(Installation).values(members_only=members_only))


def may_practise(db: Session, person: Person | None) -> bool:
    if person and (person.role == "instructor" or (person.role == "trainee" and person.current_enrolments)):
        return True
    return not is_members_only(db)


def is_unused(db: Session) -> bool:
    """Whether nobody has made an account or practised here."""
    return not db.scalar(select(exists(select(Person.id))))


def start_as_members_only(db: Session) -> None:
    """Close a new school to outsiders. One that has been used, or that an earlier release made, stays as it is."""
    if is_unused(db):
        db.execute(update(Installation).where(Installation.members_only.is_(None)).values(members_only=True))
