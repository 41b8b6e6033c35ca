"""Exam answers graded and stored a second, against a bare Flask page that inserts one row.

python -m tests.benchmarks.throughput [CLIENTS [SECONDS]]

Both run in turn under `dealer_trainer.web.server.listening`, on SQLite with a write-ahead log and synchronous=FULL, and
both commit and then redirect. The clients only POST, flat out. Every answer is new, in an exam of 50 questions; signing
in and starting are not timed. The bare page uses `sqlite3` directly, with a connection for each thread.
"""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import local
from time import perf_counter

from flask import Flask, redirect, request

from dealer_trainer.web.server.listening import serve

from .rig import HOST, Browser, acknowledged, lost, server, set_exam, sizes, stored

QUESTIONS = 50
# Enough attempts are started for this rate. A faster server only finishes early.
MOST_A_SECOND = 500
BARE = (sys.executable, "-c", "import sys, tests.benchmarks.throughput as t; t.serve_bare(sys.argv[1])")


def serve_bare(file):
    app, thread = Flask(__name__), local()
    with closing(sqlite3.connect(file)) as db:
        db.executescript("PRAGMA journal_mode=WAL; CREATE TABLE answer (id INTEGER PRIMARY KEY, given TEXT)")

    @app.post("/")
    def insert():
        if not hasattr(thread, "db"):
            thread.db = sqlite3.connect(file, timeout=10)
            thread.db.execute("PRAGMA synchronous=FULL")
        with thread.db:
            thread.db.execute("INSERT INTO answer (given) VALUES (?)", (request.form["given"],))
        return redirect("/", 303)

    serve(app, HOST, 0, lambda port: print(f"{HOST}:{port}", flush=True))


def rate(clients, seconds):
    """A client is an iterable of requests to make."""

    def run(requests):
        done = 0
        for send in requests:
            send()
            done += 1
            if perf_counter() > began + seconds:
                break
        return done

    began = perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        return sum(pool.map(run, clients)) / (perf_counter() - began)


def main(folder, clients, seconds):
    trainees = set_exam(folder, clients * (MOST_A_SECOND * seconds // (QUESTIONS * clients) + 1), QUESTIONS)
    with server(folder) as running:
        for one in trainees:
            one.connect(running.port).sign_in().start().connection.close()
        work = [
            [partial(one.answer, position + 1) for one in trainees[client::clients] for position in range(QUESTIONS)]
            for client in range(clients)
        ]
        ours = rate(work, seconds)
    with server(folder / "bare.sqlite3", command=BARE) as running:
        browsers = [Browser().connect(running.port) for _ in range(clients)]
        bare = rate([repeat(partial(one.request, "/", {"given": "3"}, 303)) for one in browsers], seconds)
    missing = lost(acknowledged(trainees), stored(folder))
    print(f"exam: {ours:.0f} answers a second from {clients} clients, {missing} lost")
    print(f"bare page: {bare:.0f} inserts a second\nratio: {ours / bare:.2f}")
    return bool(missing)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary), *sizes(8, 8)))
