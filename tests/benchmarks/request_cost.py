"""What each request of an exam costs the app, with no server and no other load.

python -m tests.benchmarks.request_cost [TRAINEES [QUESTIONS [PROFILE]]]

Trainees sit one exam in turn, as a browser's script does. The figure is the median of the thread's processor time,
which a busy machine disturbs less than a wait. With PROFILE 1, it also prints where drafts and Confirms spend it.
"""

import cProfile
import gc
import pstats
from collections import defaultdict
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from types import SimpleNamespace

from sqlalchemy import event
from werkzeug.test import create_environ, run_wsgi_app

from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings

from .rig import set_exam, sizes


class Meter:
    """Stands in for a connection: it calls the app, and adds what that costs to the kind of request being made."""

    def __init__(self, app, engine, profile):
        self.app, self.profile = app, profile
        self.seconds, self.queries = defaultdict(list), defaultdict(list)
        self.kind = None
        event.listen(engine, "checkout", lambda connection, *_: connection.set_trace_callback(self.count))

    def count(self, _statement):
        self.queries[self.kind][-1] += 1

    @contextmanager
    def measuring(self, kind):
        self.kind = kind
        self.seconds[kind].append(0)
        self.queries[kind].append(0)
        yield

    def request(self, method, path, body, headers):
        environ = create_environ(path, method=method, data=body, headers=headers)
        with self.profile if self.profile and self.kind in ("draft", "Confirm") else nullcontext():
            began = thread_time()
            self.reply = run_wsgi_app(self.app, environ, buffered=True)
            self.seconds[self.kind][-1] += thread_time() - began

    def getresponse(self):
        pieces, status, headers = self.reply
        return SimpleNamespace(status=int(status[:3]), read=lambda: b"".join(pieces), getheader=headers.get)


def main(folder, count, questions, profiled):
    trainees, engine = set_exam(folder, count, questions), open_database(folder)
    meter = Meter(build_app(Settings(), engine), engine, cProfile.Profile() if profiled else None)
    gc.freeze()
    for one in trainees:
        one.connection = meter
        with meter.measuring("signing in"):
            one.sign_in()
        with meter.measuring("starting"):
            one.start().resume()
        for position in range(1, questions // 2):
            with meter.measuring("draft"):
                one.answer_by_script(position, draft="1")
            with meter.measuring("clock poll"):
                one.request(f"{one.attempt}/clock")
            with meter.measuring("Confirm"):
                one.answer_by_script(position)
        for position in range(questions // 2, questions):
            with meter.measuring("plain answer"):
                following = one.answer(position)
            with meter.measuring("next page"):
                one.request(following)
    engine.dispose()
    for kind, seconds in meter.seconds.items():
        print(f"{kind}: {1000 * median(seconds):.2f} ms, {median(meter.queries[kind]):.0f} statements")
    if profiled:
        pstats.Stats(meter.profile).sort_stats("cumulative").print_stats(150)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        main(Path(temporary), *sizes(12, 30, 0))
