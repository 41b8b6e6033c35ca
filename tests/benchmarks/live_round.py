"""A class answers a live round on its phones, on SQLite.

python -m tests.benchmarks.live_round [PHONES [QUESTIONS]]

Each phone does as the page's script does: it asks for the version, waits 0.7 s, and fetches the page when that has
changed. It answers within about 4 s. The instructor reveals after 5 s, and goes on 3 s later; the projector polls too.

A step is timed from the instructor's press to the phone having its page. Drawing that page is not counted.
An answer is lost if it is not stored, and its phone was not told that it came too late.
"""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from sqlalchemy import select

from dealer_trainer.school.storage.tables import Classroom, DrillSet
from tests.school_builders import PASSWORD, live_round

from .exam_day import p95
from .rig import Browser, acknowledged, database, lost, server, set_exam, sizes, stored

POLL_EVERY, ASKING, REVEALED = 0.7, 5, 3
TOO_LATE = b"That answer came after the reveal"


def version(browser, address):
    browser.request(f"{address}/version")
    return json.loads(browser.page)["version"]


def follow(phone, address, last):
    """Returns when it had each version's page. Version 1 is the lobby; even ones ask, and odd ones reveal."""
    rng, had, shown, answer_at = Random(phone.number), {}, 1, None
    sleep(rng.uniform(0, POLL_EVERY))
    while shown < last:
        if (latest := version(phone, address)) > shown:
            phone.request(address)
            shown = latest if latest == last else int(re.search(rb'data-version="(\d+)"', phone.page)[1])
            had[shown] = perf_counter()
            answer_at = perf_counter() + rng.uniform(0.5, ASKING - 2) if shown % 2 == 0 else None
        elif answer_at and perf_counter() > answer_at:
            form, given = phone.choice(position := shown // 2)
            phone.request(phone.request(address, form | {"position": position}, 303))
            if TOO_LATE not in phone.page:
                # A trainee's run holds only the questions that they answered.
                phone.acknowledged[len(phone.acknowledged) + 1] = json.loads(json.dumps(given))
            answer_at = None
        sleep(POLL_EVERY)
    return had


def host(teacher, address, last):
    """Returns when each version was asked for."""
    pressed = {}
    for step in range(2, last + 1):
        until = perf_counter() + (ASKING if step % 2 else REVEALED)
        while perf_counter() < until:
            version(teacher, address)
            sleep(POLL_EVERY)
        pressed[step] = perf_counter()
        teacher.request(teacher.request(f"{address}/next", {"version": step - 1}, 303))
    return pressed


def main(folder, count, questions):
    phones, last = set_exam(folder, count, questions), 2 * questions + 2
    with database(folder) as db:
        live_id = live_round(db, db.scalar(select(Classroom)), db.scalar(select(DrillSet))).id
    with server(folder) as running, ThreadPoolExecutor(count) as pool:
        (teacher := Browser().connect(running.port)).request("/teach/sign-in")
        teacher.request("/teach/sign-in", {"name": "Instructor", "password": PASSWORD}, 303)
        for phone in pool.map(lambda one: one.connect(running.port).sign_in(), phones):
            phone.request(f"/class/live/{live_id}")
        following = [pool.submit(follow, phone, f"/class/live/{live_id}", last) for phone in phones]
        pressed = host(teacher, f"/teach/live/{live_id}", last)
        had = [one.result() for one in following]
    for label, steps in (("next question", range(2, last, 2)), ("reveal", range(3, last, 2))):
        waits = [times.get(step, float("inf")) - pressed[step] for times in had for step in steps]
        within = sum(wait <= 2 for wait in waits) / len(waits)
        print(f"{label}: {within:.1%} of {len(waits)} within 2 s, p95 {p95(waits)}, slowest {max(waits):.2f} s")
    missing = lost(promised := acknowledged(phones), stored(folder))
    print(f"{count} phones: {len(promised)} of {count * questions} answers in time, {missing} lost")
    return bool(missing)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(100, 10)))
