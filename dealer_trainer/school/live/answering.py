"""A trainee's side of a live round: joining, answering, and having that answer graded at the reveal."""

from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from ...drills.question import Question
from ...drills.situation import Answer
from ..runs import slots
from ..runs.modes import LIVE
from ..storage.tables import Enrolment, Item, LivePlace, LiveRound, Run, SignIn, Slot, StoredAnswer, now

# Built once, and all in one, because every phone runs it more than once a second.
_VERSION = (
    select(LiveRound.version)
    .join(Enrolment, Enrolment.classroom_id == LiveRound.classroom_id)
    .join(SignIn, SignIn.person_id == Enrolment.person_id)
    .where(LiveRound.id == bindparam("live_id"), SignIn.token == bindparam("sign_in"), Enrolment.removed_at.is_(None))
)


def version_for(db: Session, live_id: int, sign_in: str) -> int | None:
    """A round's version, if this sign-in is of a trainee in its class."""
    return db.connection().execute(_VERSION, {"live_id": live_id, "sign_in": sign_in}).scalar()


def place_in(db: Session, live: LiveRound, trainee: Enrolment) -> LivePlace | None:
    return db.get(LivePlace, (live.id, trainee.id))


def join(db: Session, live: LiveRound, trainee: Enrolment) -> LivePlace:
    if (place := place_in(db, live, trainee)) is None:
        db.add(place := LivePlace(live_id=live.id, enrolment=trainee))
        db.flush()
    return place


def answer(place: LivePlace, live: LiveRound, asked: Question, given: Answer, on_screen: timedelta | None) -> None:
    """Keep an answer until the reveal, in place of any other.

    Its time is the browser's count, so that a latecomer is not slow. A change of mind keeps the first answer's time.
    """
    if place.waiting_answer is None:
        taken = min(filter(None, (on_screen, now() - live.moved_at, slots.LONGEST_ANSWER)))
        place.milliseconds = max(taken // timedelta(milliseconds=1), 0)
    place.waiting_answer = asked.skill.kind.to_json(given)


def answer_given(db: Session, place: LivePlace | None, item: Item) -> Answer | None:
    """What a trainee answered to the question on screen, before its reveal or after."""
    if place and place.waiting_answer is not None:
        return item.question().skill.kind.from_json(place.waiting_answer)
    if place is None or place.run_id is None:
        return None
    graded = db.scalar(select(StoredAnswer).where(StoredAnswer.run_id == place.run_id, StoredAnswer.item_id == item.id))
    return graded.given if graded else None


def grade_waiting_answers(db: Session, live: LiveRound, item: Item) -> None:
    """Move each waiting answer into its trainee's run, where it counts toward progress and the heat map."""
    query = select(LivePlace).where(LivePlace.live_id == live.id, LivePlace.waiting_answer.is_not(None))
    places = db.scalars(query.options(joinedload(LivePlace.run), joinedload(LivePlace.enrolment))).all()
    asked, added = item.question(), []
    for place in places:
        trainee = place.enrolment
        place.run = run = place.run or Run(person_id=trainee.person_id, enrolment=trainee, mode_id=LIVE.id, length=0)
        run.length, run.submitted_at = run.length + 1, now()
    db.flush()
    for place in places:
        assert place.run
        added.append(slot := Slot(run_id=place.run.id, position=place.run.length, item=item, step=0, answer=None))
        db.add(slot)
    db.flush()
    for place, slot in zip(places, added, strict=True):
        assert place.run
        given, taken = asked.skill.kind.from_json(place.waiting_answer), timedelta(milliseconds=place.milliseconds)
        slots.store_answer(db, place.run, slot, asked, given, taken)
    for place in places:
        place.waiting_answer = None
