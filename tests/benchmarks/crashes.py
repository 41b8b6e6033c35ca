"""Kill the server again and again during a busy exam, and take a backup under the same load.

python -m tests.benchmarks.crashes [KILLS [TRAINEES]]

Trainees answer flat out. After a random number of answers the server gets SIGKILL, and starts again on the same data.
Every acknowledged answer must then be stored once with its value, and every attempt must resume after its last stored
answer. The database is read only after the restart, so that the server itself recovers it. Halfway, `backup` runs under
load; restored elsewhere, it must pass SQLite's integrity check and hold all that was acknowledged before it began.
The operating system's cache outlives a process, so this does not test a power cut.
"""

import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Semaphore
from time import sleep

from dealer_trainer.school.storage.data_folder import DATABASE_FILE

from .rig import PRODUCT, TIMEOUT, acknowledged, lost, server, set_exam, sizes, stored

QUESTIONS = 100


def answer_until_killed(trainee, first, answered, killed):
    try:
        # The last question is left, since an attempt stays on it once it is answered.
        for position in range(first, QUESTIONS):
            trainee.answer(position)
            answered.release()
    except (OSError, HTTPException):
        if not killed.is_set():
            raise


def command(*arguments):
    subprocess.run([*PRODUCT, *arguments], check=True, stdout=subprocess.DEVNULL, timeout=TIMEOUT)


def intact(folder):
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def main(root, kills, count):
    folder, backup, restored = root / "data", root / "backup.sqlite3", root / "restored"
    trainees, rng, missing, misplaced = set_exam(folder, count, QUESTIONS), Random(1), 0, 0
    for life in range(kills + 1):
        with ThreadPoolExecutor(count) as pool, server(folder) as running:
            for one in trainees:
                one.connect(running.port)
                if life == 0:
                    one.sign_in().start()
            rows, positions = stored(folder), [one.resume() for one in trainees]
            missing = max(missing, lost(acknowledged(trainees), rows))
            done = Counter(name for (name, _), _ in rows)
            misplaced += sum(at != done[one.name] + 1 for one, at in zip(trainees, positions, strict=True))
            if life == kills:
                break
            answered, killed = Semaphore(0), Event()
            sittings = [
                pool.submit(answer_until_killed, one, at, answered, killed)
                for one, at in zip(trainees, positions, strict=True)
            ]
            if not all(answered.acquire(timeout=TIMEOUT) for _ in range(rng.randint(5, 40))):
                sys.exit("The answers stopped. If the questions ran out, use more trainees.")
            if life == kills // 2:
                before = acknowledged(trainees)
                command("backup", backup, "--data", folder)
                during = len(acknowledged(trainees)) - len(before)
            # So that the kill does not always come just after a commit.
            sleep(rng.uniform(0, 0.02))
            killed.set()
            running.kill()
        for sitting in sittings:
            sitting.result()
    command("restore", backup, "--data", restored)
    whole, copy_whole, copy_missing = intact(folder), intact(restored), lost(before, stored(restored))
    promised = len(acknowledged(trainees))
    print(f"{kills} kills: {promised} answers acknowledged, {missing} lost, changed or doubled; intact: {whole}")
    print(f"{len(rows) - promised + missing} more were stored just before a kill, and never acknowledged")
    print(f"{misplaced} of {(kills + 1) * count} resumptions at the wrong question")
    print(f"backup: {copy_missing} of {len(before)} answers missing, {during} given meanwhile; intact: {copy_whole}")
    return bool(missing or misplaced or copy_missing or not whole or not copy_whole)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(50, 32)))
