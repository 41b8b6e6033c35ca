"""Whether trainees may already know a set's answers."""

from collections.abc import Sequence

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session, aliased

from ...i18n import N_
from ..storage.tables import Assignment, DrillSet, Entry, Item, LiveRound

_PUBLIC = N_("These questions are open to anyone by link, answers included.")
_USED = N_("These questions have been used for practice, or released, so trainees may have seen the answers.")


def exposures(db: Session, drill_sets: Sequence[DrillSet], but: Assignment | None = None) -> dict[int, str]:
    """Why each exposed set is so, as a marked message by its id. Copies share questions, so they count."""
    twin = aliased(Entry)
    ids = [drill_set.id for drill_set in drill_sets]
    sharing = select(Entry.set_id).distinct().where(Entry.set_id.in_(ids)).join(twin, twin.item_id == Entry.item_id)
    with_feedback = or_(~Assignment.exam, Assignment.released)
    assigned = exists().where(Assignment.set_id == twin.set_id, with_feedback, Assignment.id != (but.id if but else 0))
    run_live = exists().where(LiveRound.set_id == twin.set_id, LiveRound.position > 0)
    used = sharing.join(Item, Item.id == Entry.item_id).where(or_(Item.drilled_by_link, assigned, run_live))
    public = sharing.join(DrillSet, DrillSet.id == twin.set_id).where(DrillSet.link.is_not(None))
    return dict.fromkeys(db.scalars(used), _USED) | dict.fromkeys(db.scalars(public), _PUBLIC)
