"""Takes the manual's pictures, of a simulated school, and draws the app's icons: python -m tests.pictures"""

import logging
import threading
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from dealer_trainer.i18n import translator
from dealer_trainer.school import serving
from dealer_trainer.school.database import open_database
from dealer_trainer.school.demo import building
from dealer_trainer.school.storage.tables import Classroom, Person
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.browser.visits import Visits, chromium_path
from tests.pictures.icons import draw_icons
from tests.pictures.instructors import first_run, instructors_pictures, on_a_classrooms_wifi, running_pictures
from tests.pictures.trainees import trainees_pictures

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def all_pictures(visits, db):
    pictures = {"first-run": first_run(visits, db)}
    school = building.build(db, Random(1), translator("en"))
    instructor = db.get(Person, school.instructor_id)
    pictures |= trainees_pictures(visits, db, db.get(Person, school.trainee_id))
    pictures |= instructors_pictures(visits, db, instructor, db.get(Classroom, school.class_id))
    return pictures | running_pictures(visits, db, instructor)


logging.getLogger("werkzeug").setLevel(logging.WARNING)
with TemporaryDirectory() as folder, sync_playwright() as playwright, on_a_classrooms_wifi():
    serving.take_charge(engine := open_database(Path(folder)))
    app = build_app(Settings(), engine)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=chromium_path())
    draw_icons(browser)
    visits = Visits(app, browser, f"http://127.0.0.1:{server.port}", b"")
    for name, picture in all_pictures(visits, app.extensions["sessions"]()).items():
        (IMAGES / f"{name}.png").write_bytes(picture)
