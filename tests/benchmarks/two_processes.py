"""Two servers on one PostgreSQL schema get the same requests at the same moment.

TEST_DATABASE_URL=postgresql://... python -m tests.benchmarks.two_processes [RACES]

In each race a new trainee sends one start to both servers, and then one answer: there must be one attempt, with one
answer and one mark. Then the servers' database connections are terminated, and every trainee answers again in the same
way, with no request allowed to fail. It works in a schema of its own, which it drops.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier
from uuid import uuid4

from sqlalchemy import create_engine, make_url, select, text

from dealer_trainer.school.runs.marks import results
from dealer_trainer.school.storage.tables import Person, Run

from .rig import TIMEOUT, Trainee, acknowledged, database, lost, server, set_exam, sizes, stored

TERMINATE = text("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = :name")


def at_once(twins, action, *arguments):
    barrier = Barrier(len(twins), timeout=TIMEOUT)

    def send(twin):
        barrier.wait()
        action(twin, *arguments)

    with ThreadPoolExecutor(len(twins)) as pool:
        list(pool.map(send, twins))


def miscounted(folder, url, trainees, answers):
    """Faults found, when each trainee should have one attempt with this many answers."""
    rows, promised = stored(folder, url), acknowledged(trainees)
    with database(folder, url) as db:
        runs = db.scalars(select(Run).join(Run.person).where(Person.name != "Model")).all()
        marks = [(one.run.person.name, one.score.right) for one in results(db, runs)]
    right = {
        one.name: sum(one.choice(at) == one.exam.choices[at - 1][0] for at in one.acknowledged) for one in trainees
    }
    extra = abs(len(marks) - len(trainees)) + abs(len(rows) - answers * len(trainees))
    return extra + lost(promised, rows) + sum(score != right[name] for name, score in marks)


def main(folder, url, terminate, races):
    trainees, pairs = set_exam(folder, races, 5, url), []
    with server(folder, url) as first, server(folder, url) as second:
        for one in trainees:
            twin = copy(one.connect(first.port).sign_in())
            pairs.append(twins := (one, twin.connect(second.port)))
            at_once(twins, Trainee.start)
            at_once(twins, Trainee.answer, 1)
        faults = miscounted(folder, url, trainees, 1) + sum(one.attempt != twin.attempt for one, twin in pairs)
        print(f"{races} starts and {races} answers, each sent to both servers at once: {faults} miscounted")
        ended = terminate()
        for one, twin in pairs:
            # The first connections may have timed out by now.
            at_once((one.connect(first.port), twin.connect(second.port)), Trainee.answer, 2)
        later = miscounted(folder, url, trainees, 2)
        print(f"after {ended} database connections were terminated: {races} more answers, 0 errors, {later} miscounted")
    return bool(faults or later or ended < 2)


if __name__ == "__main__":
    base = make_url(os.environ.get("TEST_DATABASE_URL") or sys.exit("TEST_DATABASE_URL names no PostgreSQL."))
    # The name marks the servers' connections too, so that nobody else's are terminated.
    name = f"benchmark_{uuid4().hex}"
    own = base.update_query_dict({"options": f"-csearch_path={name}", "application_name": name})
    engine = create_engine(base.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as admin, TemporaryDirectory() as temporary:
        admin.exec_driver_sql(f"CREATE SCHEMA {name}")
        try:
            url = own.render_as_string(hide_password=False)
            sys.exit(main(Path(temporary), url, lambda: sum(admin.scalars(TERMINATE, {"name": name})), *sizes(100)))
        finally:
            admin.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")
