"""Takes the README's pictures: python -m tests.pictures"""

import threading
from base64 import b64encode
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from dealer_trainer.drills.hands.duties import BringBetsIn
from dealer_trainer.i18n import translator
from dealer_trainer.school.database import open_database
from dealer_trainer.school.demo import building
from dealer_trainer.school.storage.tables import Person
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.browser.in_the_box import Seated
from tests.browser.visits import DESKTOP, PHONE, Visits, chromium_path
from tests.builders import dealt
from tests.web.actors import COOKIE, User
from tests.web.practice.own_plan import placed, take_part

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def in_the_box(visits, db, viewport):
    """A full table at the end of fifth street's betting."""
    visits.app.config["RANDOM"] = Random(3)
    page = visits.page("cdn-down", viewport, has_touch=viewport is PHONE)
    page.goto("/deal?pace=tap")
    page.get_by_text("With too few cards").click()
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#box")
    seated = Seated(page, db)
    stretches = seated.plan.stretches
    at = next(
        at for at, one in enumerate(stretches) if isinstance(one.duty, BringBetsIn) and one.moments[0].hand.street == 5
    )
    seated.deal(until=lambda place: place.stretch == at)
    seated.reach(max(len(stretches[at].moments) - 3, 0))
    page.evaluate("document.querySelector('[value=next]').hidden = true; scrollTo(0, 0)")
    page.mouse.move(0, 0)
    return page.screenshot()


def phones(visits, db):
    lesson = visits.page("cdn-down", PHONE)
    lesson.goto("/learn/bring-in/1?deal=3")
    dealer = User(visits.app)
    placed(dealer, days=12)
    take_part(dealer, dealer.form("/", to="/today").send())
    today = visits.page("cdn-down", PHONE)
    today.context.add_cookies([{"name": COOKIE, "value": dealer.client.get_cookie(COOKIE).value, "url": visits.url}])
    today.goto("/")
    drill = visits.round(
        dealt(1, seed=3, skills=("side-pots",), games=("stud",), players=8), "cdn-down", PHONE, has_touch=True
    )
    shots = [today.screenshot(), lesson.screenshot(), drill.screenshot(), in_the_box(visits, db, PHONE)]
    sheet = visits.browser.new_page(viewport={"width": 4 * (PHONE["width"] + 16), "height": PHONE["height"] + 16})
    style = "margin: 7px; border: 1px solid #bbb; border-radius: 14px"
    images = "".join(f'<img style="{style}" src="data:image/png;base64,{b64encode(shot).decode()}">' for shot in shots)
    sheet.set_content(f'<body style="margin: 0; display: flex">{images}')
    return sheet.screenshot()


def board(visits, db):
    visits.app.config["SIMULATED"] = True
    school = building.build(db, Random(1), translator("en"))
    page = visits.as_person(db.get(Person, school.instructor_id), "cdn-down", {"width": 1280, "height": 1000})
    page.goto(f"/teach/classes/{school.class_id}")
    return page.screenshot()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        app = build_app(Settings(), open_database(Path(folder)))
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=chromium_path())
        visits, db = Visits(app, browser, f"http://127.0.0.1:{server.port}", b""), app.extensions["sessions"]()
        (IMAGES / "phones.png").write_bytes(phones(visits, db))
        (IMAGES / "table.png").write_bytes(in_the_box(visits, db, DESKTOP))
        (IMAGES / "board.png").write_bytes(board(visits, db))
