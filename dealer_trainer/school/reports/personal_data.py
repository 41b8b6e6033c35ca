"""Everything stored about one trainee: to hand over, or to delete."""

import json
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from ..accounts import throttle
from ..assignments.attempts import shows_results
from ..runs import marks
from ..sets import deals
from ..storage import items
from ..storage.tables import Person, Round, Slot


def export(db: Session, person: Person, *, unreleased: bool) -> bytes:
    """Unless `unreleased`, an exam whose results are not out gives only what the trainee answered."""
    rounds = db.scalars(select(Round).where(Round.person_id == person.id).order_by(Round.id)).all()
    document = {
        "name": person.name,
        "class": person.classroom.name if person.classroom else None,
        "since": person.created_at,
        "rounds": [_round(db, round_, unreleased or shows_results(round_)) for round_ in rounds],
    }
    return json.dumps(document, ensure_ascii=False, indent=1, default=lambda moment: moment.isoformat()).encode()


def erase(db: Session, person: Person) -> None:
    used = list(db.scalars(select(Slot.item_id).join(Round).where(Round.person_id == person.id)))
    throttle.clear(db, [person.login])
    db.execute(delete(Person).where(Person.id == person.id))
    deals.discard(db, f"%/%/{person.id}")
    items.discard_unused(db, used)
    db.commit()


def _round(db: Session, round_: Round, graded: bool) -> dict[str, Any]:
    answers = []
    for slot, stored in marks.marked_slots(db, round_):
        if stored:
            answer = {"position": slot.position, "skill": stored.skill, "given": stored.given, "at": stored.answered_at}
            if graded:
                answer |= {"correct": stored.correct, "override": slot.override, "voided": slot.voided}
                answer |= {"milliseconds": stored.milliseconds, "question": slot.item.steps[slot.step]}
            answers.append(answer)
    notes = marks.amendments(db, round_) if graded else []
    return {
        "assignment": round_.assignment.title if round_.assignment else None,
        "started": round_.started_at,
        "submitted": round_.submitted_at,
        "answers": answers,
        "amendments": [
            {"position": one.position, "by": one.instructor, "note": one.note, "at": one.at} for one in notes
        ],
    }
