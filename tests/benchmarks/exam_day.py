"""A whole class signs in and sits one exam, on SQLite.

python -m tests.benchmarks.exam_day [TRAINEES [RUSH_SECONDS [SECONDS_AFTER [SCRIPT]]]]

Trainees arrive from one address at random moments of the rush, sign in against the real password hash, and start. Each
fetches the static files once, over four connections that stay open. A question takes 3 s on average, and 1 to 8 s.

With SCRIPT 1 they do as the page's script does: the selection is saved as a draft, Confirm follows 0.7 s later and is
answered with the next question, and a page that has heard nothing for 5 s asks the clock. With 0 they send the plain
form and fetch the next page; and, which no browser does, also ask the clock every 5 s.

An answer is timed from Confirm to the next question. Unix only.
"""

import re
import resource
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from .rig import Browser, WrongStatus, acknowledged, lost, server, set_exam, sizes, stored

POLL_EVERY, CONFIRM_AFTER, CONNECTIONS = 5, 0.7, 4


def wait_until(moment):
    sleep(max(moment - perf_counter(), 0))


class Sitting:
    def __init__(self, trainee, port, script):
        self.trainee, self.script, self.cached, self.polls = trainee.connect(port), script, set(), 0
        self.others = [Browser().connect(port) for _ in range(CONNECTIONS - 1)]

    def fetch_static_files(self):
        wanted = {*re.findall(r'(?:href|src)="(/static/[^"]+)', self.trainee.page.decode())} - self.cached
        for browser, address in zip(cycle(self.others), wanted):
            browser.request(address)
        self.cached |= wanted

    def wait(self, until):
        while self.heard_at + POLL_EVERY < until:
            wait_until(self.heard_at + POLL_EVERY)
            self.trainee.request(f"{self.trainee.attempt}/clock")
            self.heard_at, self.polls = perf_counter(), self.polls + 1
        wait_until(until)

    def sit(self, arrival, end, entries, answers):
        trainee, rng = self.trainee, Random(self.trainee.number)
        wait_until(arrival)
        trainee.sign_in()
        self.fetch_static_files()
        position = trainee.start().resume()
        self.fetch_static_files()
        self.heard_at = due = perf_counter()
        entries.append(due - arrival)
        while (due := due + 1 + 7 * rng.betavariate(1, 2.5)) < end:
            if self.script:
                self.wait(due - CONFIRM_AFTER)
                trainee.answer_by_script(position, draft="1")
                self.heard_at = perf_counter()
            self.wait(due)
            sent = perf_counter()
            if self.script:
                trainee.answer_by_script(position)
                self.heard_at = perf_counter()
            else:
                trainee.request(trainee.answer(position))
            answers.append((sent, perf_counter() - sent))
            position += 1


def p95(seconds):
    return f"{1000 * quantiles(seconds, n=20, method='inclusive')[-1]:.0f} ms" if len(seconds) > 1 else "unknown"


def main(folder, count, rush, after, script):
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    trainees, rng, entries, answers = set_exam(folder, count, rush + after), Random(1), [], []
    with server(folder) as running, ThreadPoolExecutor(count) as pool:
        calm, seats = perf_counter() + rush, [Sitting(one, running.port, script) for one in trainees]
        sittings = [pool.submit(one.sit, calm - rng.uniform(0, rush), calm + after, entries, answers) for one in seats]
        wait(sittings)
    # The server is the only child. macOS counts in bytes, Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    errors = [error for sitting in sittings if (error := sitting.exception())]
    throttled = sum(isinstance(error, WrongStatus) and error.args[0] == 429 for error in errors)
    missing = lost(acknowledged(trainees), stored(folder))
    print(f"{count} trainees: {len(errors)} errors, {throttled} throttled, {missing} answers lost", *errors[:3])
    print(f"from arriving to the first question: p95 {p95(entries)}")
    for label, rows in (("overall", answers), ("after the rush", [row for row in answers if row[0] >= calm])):
        print(f"{label}: {len(rows)} answers, p95 {p95([seconds for _, seconds in rows])}")
    print(f"{sum(one.polls for one in seats)} clock polls")
    print(f"server's peak memory: {peak:.0f} MiB")
    return bool(errors or missing)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(400, 60, 30, 1)))
