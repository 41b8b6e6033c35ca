"""The instructor's side of a live round, with phones or without: opening it, and each step through its questions."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from sqlalchemy import bindparam, delete, or_, select, update
from sqlalchemy.orm import Session

from ...errors import Refusal
from ..classes.classrooms import ARCHIVED
from ..sets import entries, follow_ups
from ..storage.items import discard_unused
from ..storage.tables import Classroom, DrillSet, Item, LiveQuestion, LiveRound, Person, now
from ..storage.transactions import unlocked
from .answering import grade_waiting_answers

# A round that has not moved for this long was forgotten, and phones are no longer invited to it.
FORGOTTEN_AFTER = timedelta(hours=4)

# Built once, because every phone runs it at every step.
_QUESTION = select(LiveQuestion).where(
    LiveQuestion.live_id == bindparam("live_id"), LiveQuestion.position == bindparam("position")
)


def open_round(
    db: Session, audience: Classroom | Person, title: str, items: Sequence[Item], drill_set: DrillSet | None = None
) -> LiveRound:
    """Open a round for a class's phones to join, in place of its last; or for an instructor to present with none.

    Each step of a whole hand is a question of its own.
    """
    # Copies, so that no trainee's replay of one step can show the next.
    if not (asked := [item.alone(step) for item in items for step in range(item.length)]):
        raise Refusal(entries.EMPTY)
    live = LiveRound(set_id=drill_set and drill_set.id, title=title, length=len(asked))
    if isinstance(audience, Person):
        _discard_finished(db, audience)
        live.host_id = audience.id
    elif audience.archived:
        raise Refusal(ARCHIVED)
    else:
        end_open_rounds(db, audience)
        live.classroom_id = audience.id
    db.add(live)
    db.flush()
    db.add_all(LiveQuestion(live_id=live.id, position=place, item=item) for place, item in enumerate(asked, 1))
    db.flush()
    return live


def under_way(db: Session, classroom: Classroom) -> LiveRound | None:
    open_now = (~LiveRound.ended, LiveRound.moved_at > now() - FORGOTTEN_AFTER)
    return db.scalar(select(LiveRound).where(LiveRound.classroom_id == classroom.id, *open_now))


def sets_run(db: Session, classroom: Classroom) -> set[int | None]:
    """The ids of the sets that a class has had as live rounds."""
    query = select(LiveRound.set_id).where(LiveRound.classroom_id == classroom.id, LiveRound.position > 0)
    return set(db.scalars(query))


def item_on_screen(db: Session, live: LiveRound) -> Item:
    return db.scalars(_QUESTION, {"live_id": live.id, "position": live.position}).one().item


def seconds_left(live: LiveRound) -> float | None:
    """What the countdown shows. At zero the projector's page reveals; until it has, answers are taken."""
    if not (live.countdown_seconds and live.is_asking):
        return None
    return max(live.countdown_seconds - (now() - live.moved_at).total_seconds(), 0)


def go_on(db: Session, live: LiveRound) -> None:
    """Take the next step: from a question to its reveal, and from there to the next question or the end."""
    if live.is_asking:
        _reveal(db, live)
    elif live.position < live.length:
        live.position, live.revealed = live.position + 1, False
    else:
        live.ended = True
    _moved(live)


def go_back(live: LiveRound) -> None:
    """Go back to the previous question. A round with phones cannot, because its answers have been marked."""
    if live.classroom is None and live.position > 1:
        live.position -= 1
        live.revealed = False
        _moved(live)


def another_like_this(db: Session, live: LiveRound, lessons: tuple[str, ...] | None, rng: Random) -> None:
    """Deal a fresh question like the one just revealed, within the `lessons` of the class's course, and ask it now."""
    if not live.revealed:
        return
    version, item = live.version, item_on_screen(db, live)
    if item.house_facts:
        return
    drill_set = db.get(DrillSet, live.set_id) if live.set_id else None
    asked = item.question()
    holder = drill_set or live.classroom
    room = holder.room if holder else asked.room
    if drill_set and drill_set.lessons:
        lessons = drill_set.lessons
    taught = follow_ups.taught_so_far(live.classroom.room if live.classroom else room, lessons)
    with unlocked(db):
        fresh = Item.of(follow_ups.more_like(asked, asked.aim, room, taught, 1, rng)[0])
    if live.version == version:
        later = update(LiveQuestion).where(LiveQuestion.live_id == live.id, LiveQuestion.position > live.position)
        db.execute(later.values(position=LiveQuestion.position + 1))
        db.add(LiveQuestion(live_id=live.id, position=live.position + 1, item=fresh))
        live.length += 1
        go_on(db, live)


def end(db: Session, live: LiveRound) -> None:
    """End a round. Answers that were waiting for their reveal still count."""
    if live.is_asking:
        _reveal(db, live)
    live.ended = True
    _moved(live)


def end_open_rounds(db: Session, classroom: Classroom) -> None:
    for live in db.scalars(select(LiveRound).where(LiveRound.classroom_id == classroom.id, ~LiveRound.ended)).all():
        end(db, live)


def _discard_finished(db: Session, host: Person) -> None:
    """Delete a host's rounds with no phones that are over or forgotten. They hold nobody's answers."""
    is_over = or_(LiveRound.ended, LiveRound.moved_at < now() - FORGOTTEN_AFTER)
    finished = select(LiveRound.id).where(LiveRound.host_id == host.id, is_over)
    asked = db.scalars(select(LiveQuestion.item_id).where(LiveQuestion.live_id.in_(finished))).all()
    db.execute(delete(LiveRound).where(LiveRound.id.in_(finished)))
    discard_unused(db, asked)


def _reveal(db: Session, live: LiveRound) -> None:
    grade_waiting_answers(db, live, item_on_screen(db, live))
    live.revealed = True


def _moved(live: LiveRound) -> None:
    live.version, live.moved_at = live.version + 1, now()
