"""Pages with many stored answers, a 500-question set, and the weight of the first page.

python -m tests.benchmarks.pages [ANSWERS...]

One class of 200 holds every answer, in exams of 50 questions: 10 exams for 100,000 answers, 100 for a million.
Each page is timed through the app five times, and its queries are counted.
"""

import re
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import event, insert, select

from dealer_trainer.school.assignments import terms as assignments
from dealer_trainer.school.classes import enrolments as enrolment
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.tables import Round, Slot, StoredAnswer
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.school_builders import school, sit
from tests.web.client import Browser

TRAINEES, QUESTIONS = 200, 50


def fill(db, made, answers):
    """Copies of one real attempt, row for row."""
    model = sit(db, made.assignment, made.trainees[0], "++++-" * 10)
    rows = {
        table: [dict(row) for row in db.execute(select(table.__table__).where(key == model.id)).mappings()]
        for table, key in ((Round, Round.id), (Slot, Slot.round_id), (StoredAnswer, StoredAnswer.round_id))
    }
    trainees = enrolment.add_roster(db, made.classroom, (f"Trainee {number}" for number in range(TRAINEES)))
    for exam in range(answers // (TRAINEES * QUESTIONS)):
        assignment = assignments.assign(db, made.classroom, made.quiz, assignments.Terms(f"Exam {exam}"))
        assignment.released = True
        for trainee in trainees:
            round_id = 1000 + exam * TRAINEES + trainee.id
            own = {"id": round_id, "token": str(round_id), "person_id": trainee.id, "assignment_id": assignment.id}
            db.execute(insert(Round.__table__), [rows[Round][0] | own])
            db.execute(insert(Slot.__table__), [row | {"round_id": round_id} for row in rows[Slot]])
            theirs = {"round_id": round_id, "person_id": trainee.id}
            db.execute(insert(StoredAnswer.__table__), [row | theirs for row in rows[StoredAnswer]])
        db.commit()
    return trainees[0]


def timed(engine, name, request):
    queries, times = [], []

    def count(*_):
        queries.append(1)

    event.listen(engine, "before_cursor_execute", count)
    for _ in range(5):
        queries.clear()
        began = perf_counter()
        assert request().status_code == 200
        times.append(1000 * (perf_counter() - began))
    event.remove(engine, "before_cursor_execute", count)
    print(f"  {name}: median {median(times):.0f} ms, first {times[0]:.0f} ms, {len(queries)} queries")


def measure(answers):
    with TemporaryDirectory() as folder:
        engine = open_database(Path(folder))
        app = create_app(Settings(), engine)
        app.config["RANDOM"] = Random(1)
        with app.extensions["sessions"]() as db:
            made = school(db, count=QUESTIONS)
            teacher, trainee = Browser(app).become(made.owner), Browser(app).become(fill(db, made, answers))
        print(f"{answers:,} answers")
        timed(engine, "gradebook", lambda: teacher.get(f"/teach/classes/{made.classroom.id}/gradebook"))
        timed(engine, "progress", lambda: trainee.get("/progress"))
        timed(engine, "next question", lambda: trainee.post("/"))
        timed(engine, "heat map", lambda: teacher.get(f"/teach/classes/{made.classroom.id}/heat-map"))
        address = teacher.post("/teach/sets/new", {"title": "Long", "rules": "roberts"}).request.path
        began = perf_counter()
        teacher.post(address, {"game": ["stud", "razz", "stud8"], "level": "3", "count": "500"})
        print(f"  a 500-question set: {perf_counter() - began:.1f} s")
        page = Browser(app).get("/")
        parts = [page, *map(Browser(app).get, re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text))]
        print(
            f"  first page: {sum(len(part.data) for part in parts) / 1000:.0f} KB in {len(parts)} files, uncompressed"
        )
        engine.dispose()


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (100_000, 1_000_000)):
        measure(size)
