"""What must not grow with the school: one trainee's result sheet, the Assign page, and a data export's memory.

python -m tests.benchmarks.growth

The pages are timed for a class of 20 with ten exams of 50 questions, and again once it has 200 trainees. The export is
of one trainee with 20,000 answers; its memory is the peak that tracemalloc sees while the reply is read piece by piece.
"""

import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import event

from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.school_builders import school
from tests.web.client import Browser

from .pages import QUESTIONS, fill, roster, timed


def measure(trainees, exams, look):
    with TemporaryDirectory() as folder:
        app = build_app(Settings(), engine := open_database(Path(folder)))
        with app.extensions["sessions"]() as db:
            made = school(db, count=QUESTIONS)
            fill(db, made, listed := roster(db, made.classroom, trainees), exams)
            look(engine, Browser(app).become(made.owner), listed[0])
        engine.dispose()


def pages(engine, teacher, trainee):
    classroom = f"/teach/classes/{trainee.classroom_id}"
    timed(engine, "one result sheet", lambda: teacher.get(f"{classroom}/sheets/{trainee.id}"))
    timed(engine, "Assign", lambda: teacher.get(f"{classroom}/assign"))


def export(engine, teacher, trainee):
    queries = []
    event.listen(engine, "before_cursor_execute", lambda *_: queries.append(1))
    tracemalloc.start()
    size = sum(map(len, teacher.get(f"/teach/trainees/{trainee.id}/data").iter_encoded()))
    peak = tracemalloc.get_traced_memory()[1]
    print(f"export: {size / 1e6:.0f} MB written, {peak / 1e6:.1f} MB at the peak, {len(queries)} queries")


if __name__ == "__main__":
    for count in (20, 200):
        print(f"{count} trainees")
        measure(count, 10, pages)
    measure(1, 20_000 // QUESTIONS, export)
