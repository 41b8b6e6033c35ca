"""The simulated trainees, how each answers, and their phones in a live round."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from ...drills.question import Question
from ...drills.situation import Answer
from ..classes import enrolments
from ..live import answering, hosting
from ..storage.daily_copies import repeating
from ..storage.tables import LiveRound
from ..storage.transactions import transaction

SECONDS_A_TICK = 0.7
# The chance that a phone does its next thing in one tick.
EAGERNESS = 0.35


@dataclass(frozen=True)
class Simulated:
    name: str
    # How often they slip, and their time as a share of the target.
    slips: float = 0.06
    pace: float = 0.7
    # The traps that they fall into, and a skill at which they are slow.
    traps: tuple[str, ...] = ()
    slow_at: str = ""
    # They have dealt before, and practise ahead of the course.
    experienced: bool = False
    # The last day of the course on which they did anything.
    last_day: int = 6

    def answer(self, asked: Question, rng: Random) -> Answer:
        own = [given for trap, given in asked.traps.items() if trap in self.traps]
        if own and rng.random() < 0.85:
            return own[0]
        return rng.choice([*asked.traps.values()]) if asked.traps and rng.random() < self.slips else asked.key

    def time_for(self, asked: Question, rng: Random) -> timedelta:
        pace = 1.6 if asked.skill.id == self.slow_at else self.pace
        return timedelta(seconds=asked.target_seconds() * pace * rng.uniform(0.8, 1.2))


CLASS = (
    Simulated("Sim Ada", traps=("ace-wrong-way",)),
    Simulated("Sim Bo", slips=0, experienced=True),
    Simulated("Sim Cleo", traps=("ace-wrong-way", "razz-pair-missed")),
    Simulated("Sim Dev", slips=0, experienced=True, slow_at="side-pots"),
    Simulated("Sim Eli", slips=0.2, last_day=2),
    Simulated("Sim Fay", slips=0, experienced=True, traps=("quarter-missed",)),
    Simulated("Sim Gus", slips=0.3, traps=("ace-wrong-way", "razz-pair-missed")),
    Simulated("Sim Hana", slips=0.02, experienced=True),
    Simulated("Sim Ivo", slow_at="first-to-act"),
    Simulated("Sim Jo", traps=("razz-pair-missed",), last_day=5),
    Simulated("Sim Kai", slips=0.04, experienced=True, slow_at="split-pot", traps=("quarter-missed",)),
    Simulated("Sim Lou", slips=0.12, traps=("ace-wrong-way",), last_day=5),
)
# The one whom a visitor plays.
VISITOR = CLASS[0]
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
            if live.classroom is None:
                continue
            asked = hosting.item_on_screen(db, live).question() if live.is_asking else None
            for trainee in enrolments.trainees(db, live.classroom):
                if (who := _BY_NAME.get(trainee.name)) and rng.random() < EAGERNESS:
                    place = answering.join(db, live, trainee)
                    if asked and place.waiting_answer is None:
                        answering.answer(place, live, asked, who.answer(asked, rng), who.time_for(asked, rng))
