"""A whole class signs in and sits one exam, on SQLite.

python -m tests.benchmarks.exam_day [TRAINEES [RUSH_SECONDS [SECONDS_AFTER]]]

Trainees arrive from one address at random moments of the rush, sign in against the real password hash, and start. Each
then answers every 3 s and fetches the next question. A page asks the clock only once it has been open for 5 s, so these
never do. An answer is timed from when it was sent; a trainee whom the server has held up sends the next at once.
Static files are not fetched. Unix only.
"""

import resource
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from .rig import WrongStatus, acknowledged, lost, server, set_exam, sizes, stored

ANSWER_EVERY = 3


def wait_until(moment):
    sleep(max(moment - perf_counter(), 0))


def sit(trainee, arrival, end, entries, answers):
    wait_until(arrival)
    position = trainee.sign_in().start().resume()
    entries.append((started := perf_counter()) - arrival)
    for second in range(ANSWER_EVERY, int(end - started) + 1, ANSWER_EVERY):
        wait_until(started + second)
        sent = perf_counter()
        following = trainee.answer(position)
        saved = perf_counter()
        trainee.request(following)
        answers.append((sent, saved - sent, perf_counter() - sent))
        position += 1


def p95(seconds):
    return f"{1000 * quantiles(seconds, n=20, method='inclusive')[-1]:.0f} ms" if len(seconds) > 1 else "unknown"


def main(folder, count, rush, after):
    trainees, rng, entries, answers = set_exam(folder, count, (rush + after) // ANSWER_EVERY + 1), Random(1), [], []
    with server(folder) as running, ThreadPoolExecutor(count) as pool:
        calm = perf_counter() + rush
        sittings = [
            pool.submit(sit, one.connect(running.port), calm - rng.uniform(0, rush), calm + after, entries, answers)
            for one in trainees
        ]
    # The server is the only child. macOS counts in bytes, Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    errors = [error for sitting in sittings if (error := sitting.exception())]
    throttled = sum(isinstance(error, WrongStatus) and error.args[0] == 429 for error in errors)
    missing = lost(acknowledged(trainees), stored(folder))
    print(f"{count} trainees: {len(errors)} errors, {throttled} throttled, {missing} answers lost", *errors[:3])
    print(f"from arriving to the first question: p95 {p95(entries)}")
    for label, rows in (("overall", answers), ("after the rush", [row for row in answers if row[0] >= calm])):
        posts, pages = ([row[column] for row in rows] for column in (1, 2))
        print(f"{label}: {len(rows)} answers, p95 {p95(posts)}, with the next page {p95(pages)}")
    print(f"server's peak memory: {peak:.0f} MiB")
    return bool(errors or missing)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(200, 30, 30)))
