"""A large class's board, pages with many stored answers, a 500-question set, and the weight of the first page.

python -m tests.benchmarks.pages [ANSWERS...]

One class of 200 holds every answer, in exams of 50 questions: 10 exams for 100,000 answers, 100 for a million.
Each page is timed through the app five times, and its queries are counted.
"""

import gc
import sys
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import event, func, insert, select, update

from dealer_trainer.i18n import translator
from dealer_trainer.school.classes import rosters
from dealer_trainer.school.courses.ready_made import ready_made
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.tables import Enrolment, Run, Slot, StoredAnswer
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.builders import committed
from tests.school_builders import assign, plan, school, sit
from tests.web.client import Browser
from tests.web.server.test_compression import first_page

TRAINEES, QUESTIONS, BOARD = 200, 50, 300


def fill(db, made, trainees, exams):
    """Give each of these trainees a copy of one real attempt, row for row, at this many new exams."""
    model = db.scalar(select(Run).order_by(Run.id)) or sit(db, made.assignment, made.trainees[0], "++++-" * 10)
    rows = {
        table: [dict(row) for row in db.execute(select(table.__table__).where(key == model.id)).mappings()]
        for table, key in ((Run, Run.id), (Slot, Slot.run_id), (StoredAnswer, StoredAnswer.run_id))
    }
    # A hundred runs that all began just now would stop a trainee from starting another.
    rows[Run][0]["started_at"] -= timedelta(hours=1)
    for exam in range(exams):
        assignment = assign(db, trainees[0].classroom, made.quiz, f"Exam {exam}")
        assignment.released = True
        for trainee in trainees:
            run_id, whose = 1000 + 10_000 * assignment.id + trainee.id, {"person_id": trainee.person_id}
            own = {"id": run_id, "token": str(run_id), "enrolment_id": trainee.id, "assignment_id": assignment.id}
            db.execute(insert(Run.__table__), [rows[Run][0] | own | whose])
            db.execute(insert(Slot.__table__), [row | {"round_id": run_id} for row in rows[Slot]])
            db.execute(
                insert(StoredAnswer.__table__), [row | whose | {"round_id": run_id} for row in rows[StoredAnswer]]
            )
        db.commit()


def roster(db, classroom, count):
    return committed(db, rosters.add_roster, classroom, [rosters.Listed(f"Trainee {n}") for n in range(count)])


def timed(engine, name, request, prepare=lambda: None):
    queries, times = [], []
    # As the server does once it has loaded.
    gc.freeze()

    def count(*_):
        queries.append(1)

    event.listen(engine, "before_cursor_execute", count)
    for _ in range(5):
        prepare()
        queries.clear()
        began = perf_counter()
        assert request().status_code == 200
        times.append(1000 * (perf_counter() - began))
    event.remove(engine, "before_cursor_execute", count)
    print(f"  {name}: median {median(times):.0f} ms, first {times[0]:.0f} ms, {len(queries)} queries")


def measure_board():
    with TemporaryDirectory() as folder:
        engine = open_database(Path(folder))
        app = build_app(Settings(), engine)
        with app.extensions["sessions"]() as db:
            made = school(db, names=("Model",), count=QUESTIONS)
            trainees = [*made.trainees, *roster(db, made.classroom, BOARD - 1)]
            plan(db, made, ready_made("from-nothing", translator("en")), made.classroom.today - timedelta(days=5))
            fill(db, made, trainees, 6)
            teacher, address = Browser(app).become(made.owner), f"/teach/classes/{made.classroom.id}"
            print(f"a class of {BOARD} on day 6 of its course, with {6 * QUESTIONS} answers each")
            for name, changed in (
                ("board, with nothing new", 0),
                ("board, 12 have new work", 12),
                ("board, all have", BOARD),
            ):

                def outdate(changed=changed):
                    teacher.get(f"{address}?all=1")
                    behind = Enrolment.id.in_([one.id for one in trainees[:changed]])
                    db.execute(
                        update(Enrolment)
                        .where(behind)
                        .values(board_row=func.json_set(Enrolment.board_row, "$.stamp", ""))
                    )
                    db.commit()

                timed(engine, name, lambda: teacher.get(address), outdate)
            timed(engine, "  and the request that then catches up", lambda: teacher.get(f"{address}?all=1"), outdate)
            timed(engine, "course grades", lambda: teacher.get(f"{address}/grades"))
        engine.dispose()


def measure(answers):
    with TemporaryDirectory() as folder:
        engine = open_database(Path(folder))
        app = build_app(Settings(), engine)
        app.config["RANDOM"] = Random(1)
        with app.extensions["sessions"]() as db:
            made = school(db, count=QUESTIONS)
            trainees = roster(db, made.classroom, TRAINEES)
            fill(db, made, trainees, answers // (TRAINEES * QUESTIONS))
            teacher, trainee = Browser(app).become(made.owner), Browser(app).become(trainees[0])
        print(f"{answers:,} answers")
        timed(engine, "gradebook", lambda: teacher.get(f"/teach/classes/{made.classroom.id}/gradebook"))
        timed(engine, "progress", lambda: trainee.get("/progress"))
        first_round = trainee.post("/").request.path.rpartition("/")[0]
        timed(engine, "next question", lambda: trainee.post(first_round, {}))
        timed(engine, "heat map", lambda: teacher.get(f"/teach/classes/{made.classroom.id}/heat-map"))
        address = teacher.post("/teach/sets/new", {"title": "Long", "rules": "roberts"}).request.path
        began = perf_counter()
        teacher.post(address, {"game": ["stud", "razz", "stud8"], "level": "3", "count": "500"})
        print(f"  a 500-question set: {perf_counter() - began:.1f} s")
        parts = first_page(app)
        print(f"  first page: {sum(len(part.data) for part in parts) / 1000:.1f} KB in {len(parts)} files, with gzip")
        engine.dispose()


if __name__ == "__main__":
    measure_board()
    for size in map(int, sys.argv[1:] or (100_000, 1_000_000)):
        measure(size)
