"""The simulated class's phones, which join a live round and answer it."""

from contextlib import AbstractContextManager
from random import Random

from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from ..classes import enrolments
from ..live import answering, hosting
from ..storage.daily_copies import repeating
from ..storage.tables import LiveRound
from ..storage.transactions import transaction
from .trainees import CLASS, VISITOR

SECONDS_A_TICK = 0.7
# The chance that a phone does its next thing in one tick.
EAGERNESS = 0.35

_BY_NAME = {one.name: one for one in CLASS if one is not VISITOR and one.last_day > 3}


def simulated_phones(engine: Engine) -> AbstractContextManager[None]:
    def tick_once() -> None:
        with Session(engine) as db:
            tick(db, Random())

    return repeating(tick_once, SECONDS_A_TICK)


def tick(db: Session, rng: Random) -> None:
    """Have some of the phones join each open round, and answer its question."""
    with transaction(db):
        for live in db.scalars(select(LiveRound).where(~LiveRound.ended)).all():
            asked = hosting.item_on_screen(db, live).question() if live.is_asking else None
            for trainee in enrolments.trainees(db, live.classroom):
                if (who := _BY_NAME.get(trainee.name)) and rng.random() < EAGERNESS:
                    place = answering.join(db, live, trainee)
                    if asked and place.waiting_answer is None:
                        answering.answer(place, live, asked, who.answer(asked, rng), who.time_for(asked, rng))
