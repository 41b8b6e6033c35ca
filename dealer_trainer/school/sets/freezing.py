"""Whether a set is frozen. Once it has been attempted, every attempt must be marked on the same questions."""

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from ...i18n import N_
from ..storage.tables import Assignment, DrillSet, Run

IS_FROZEN = exists().where(Assignment.set_id == DrillSet.id, Run.assignment_id == Assignment.id)


def is_frozen(db: Session, drill_set: DrillSet) -> bool:
    return bool(db.scalar(select(IS_FROZEN).select_from(DrillSet).where(DrillSet.id == drill_set.id)))


def check_editable(db: Session, drill_set: DrillSet) -> None:
    if is_frozen(db, drill_set):
        raise Refusal(N_("This set has been attempted, so it is frozen. Copy it to make changes."))
