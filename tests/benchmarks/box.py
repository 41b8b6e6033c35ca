"""Many trainees deal in the box at once, on SQLite.

python -m tests.benchmarks.box [TRAINEES [SECONDS]]

Each is a guest who starts three Coached hands at a random moment of the first 20 s, and then deals perfectly, as the
page's script would send it: a second for each moment of a stretch, one more for their own move, and the timer's request
wherever play pauses. A move is timed from its sending to the next table. They look their hands up in the server's
database, and that is not timed. Unix only.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from sqlalchemy import create_engine, func, select
from sqlalchemy.orm import Session

from dealer_trainer.drills.hands import playing
from dealer_trainer.school.runs import box, finding, sitting
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.tables import StoredAnswer
from dealer_trainer.web.box.pages import SECONDS_TO_STOP
from dealer_trainer.web.request.paces import PACES
from tests.dealers import form_of, perfect

from .exam_day import p95
from .rig import Browser, server, sizes

ARRIVING, OWN_MOVE = 20, 1
USUAL_CHOICES = {"game": ["stud", "razz", "stud8"], "hand_kind": "mix", "way": "hand", "hands": "3"}


def hands_of(engine, token):
    """Each hand of a run: its position, its timeline, and where it begins."""
    with Session(engine) as db:
        run = finding.find_run(db, token)
        firsts = [first for first, _is_done in sitting.items_done(db, run)]
        return [(first.position, box.timeline_of(first.item), box.hand_at(db, run, first).place) for first in firsts]


def deal(number, port, engine, end, starts, moves):
    sleep(Random(number).uniform(0, ARRIVING))
    browser = Browser().connect(port)
    browser.request("/deal")
    sent = perf_counter()
    address = browser.request("/deal", USUAL_CHOICES, 303)
    browser.request(browser.request(address, expect=303))
    starts.append(perf_counter() - sent)
    token = address.split("/")[2]
    for position, plan, place in hands_of(engine, token):
        browser.request(f"/box/{token}/{position}")
        while not playing.is_over(plan, place):
            move = perfect(plan, place)
            own = SECONDS_TO_STOP + PACES["normal"].seconds if move.name == "wait" else OWN_MOVE
            sleep((move.moment - place.moment) * PACES["normal"].seconds + own)
            if (sent := perf_counter()) > end:
                return
            fields = form_of(move, place.turn) | {"form_token": ""}
            browser.request(f"/box/{token}/{position}", fields, **{"Answer-Directly": "1"})
            moves.append((sent, perf_counter() - sent))
            place = playing.play(plan, place, move).place


def main(folder, count, seconds):
    starts, moves = [], []
    with server(folder) as running, ThreadPoolExecutor(count) as pool:
        engine, end = create_engine(f"sqlite:///{folder / DATABASE_FILE}"), perf_counter() + seconds
        dealing = [pool.submit(deal, number, running.port, engine, end, starts, moves) for number in range(count)]
        errors = [error for one in dealing if (error := one.exception())]
        with Session(engine) as db:
            marked = dict(db.execute(select(StoredAnswer.correct, func.count()).group_by(StoredAnswer.correct)).all())
    print(
        f"{count} trainees: {len(errors)} errors, {marked.get(True)} answers right, {marked.get(False, 0)} wrong",
        *errors[:3],
    )
    print(f"from Deal to the first cards: p95 {p95(starts)}")
    for label, since in (("overall", 0), ("once all are seated", end - seconds + ARRIVING + max(starts))):
        taken = [took for sent, took in moves if sent >= since]
        print(f"{label}: {len(taken)} moves, median {1000 * median(taken):.0f} ms, p95 {p95(taken)}")
    return bool(errors or marked.get(False))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(100, 90)))
