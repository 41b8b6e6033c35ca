"""Axe, touch targets and sideways scroll on every page, in both languages, themes and widths.

python -m tests.benchmarks.accessibility
"""

import logging
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.browser.accessibility import LOOKS, Inspector, pages
from tests.browser.visits import NO_CHROMIUM, Visits, chromium_path


def main():
    if not (path := chromium_path()):
        return NO_CHROMIUM
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with ExitStack() as stack:
        engine = open_database(Path(stack.enter_context(TemporaryDirectory())))
        stack.callback(engine.dispose)
        app = build_app(Settings(), engine)
        app.config.update(RANDOM=Random(1))
        with app.extensions["sessions"]() as db:
            stops = pages(app, db)
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=path)
        inspector, count = Inspector(Visits(app, browser, f"http://127.0.0.1:{server.port}", htmx=None)), 0
        for stop in stops:
            for look in LOOKS:
                for violation in inspector.violations(stop, look):
                    print(violation, flush=True)
                    count += 1
    print(f"{len(stops)} pages in {len(LOOKS)} passes: {len(stops) * len(LOOKS)} checked, {count} violations")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main())
