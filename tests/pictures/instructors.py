"""The pictures of the instructor's guide, and of the guide to running a school."""

from contextlib import contextmanager
from unittest.mock import patch

from dealer_trainer.school.accounts import admission
from dealer_trainer.school.classes import enrolments
from dealer_trainer.school.live import answering, hosting
from dealer_trainer.school.storage.transactions import transaction
from dealer_trainer.web.server import network
from tests.browser.test_classroom import press
from tests.browser.visits import PHONE
from tests.builders import committed
from tests.school_builders import drill_set, invitation_token, live_round

LAPTOP = {"width": 1000, "height": 620}
SHORT = {"width": 760, "height": 580}


def first_run(visits, db):
    page = visits.page("cdn-down", SHORT)
    page.goto(f"/invitation/{invitation_token(db, first=True)}")
    return page.screenshot()


def instructors_pictures(visits, db, instructor, classroom):
    trainees = enrolments.trainees(db, classroom)
    with transaction(db):
        for number, trainee in enumerate(trainees, 1):
            trainee.email, trainee.id_number = f"trainee{number}@example.org", f"{number:05}"
    board = f"/teach/classes/{classroom.id}"
    page = visits.as_person(instructor, "cdn-down", LAPTOP)
    pictures = {}
    for name, address in {"new-class": "/teach/classes/new", "board": board, "lms": f"{board}/lms"}.items():
        page.set_viewport_size(LAPTOP | {"height": 900 if name == "board" else 680})
        page.goto(address)
        pictures[name] = page.screenshot()
    page.set_viewport_size(LAPTOP)
    page.goto(f"/teach/live/{revealed_round(db, instructor, classroom, trainees).id}")
    pictures["live-round"] = page.screenshot()
    phone = visits.as_person(instructor, "cdn-down", PHONE)
    phone.goto(board)
    phone.locator(".board").get_by_role("button", name="Again").first.click()
    phone.click("label:has([name=mark-1][value='4'])")
    phone.get_by_text("✓ Saved").wait_for()
    return pictures | {"table-test": phone.screenshot()}


def revealed_round(db, instructor, classroom, trainees):
    asking = drill_set(db, instructor, 5, "Who starts", skills=("first-to-act",), games=("stud",), level=3)
    live = live_round(db, classroom, asking, steps=1)
    with transaction(db):
        asked = hosting.item_on_screen(db, live).question()
        for number, trainee in enumerate(trainees):
            given = asked.key if number % 3 else [*asked.traps.values()][-1]
            answering.answer(answering.join(db, live, trainee), live, asked, given, None)
        hosting.go_on(db, live)
    return live


@contextmanager
def on_a_classrooms_wifi():
    """Give the pictures an address such as a router hands out, in place of this machine's."""
    with patch.object(network, "addresses", lambda: ["http://192.168.1.20:8000"]):
        yield


def running_pictures(visits, db, instructor):
    page = visits.as_person(instructor, "cdn-down", LAPTOP | {"height": 700})
    page.goto("/teach/classes/new")
    page.get_by_label("Class name").fill("Autumn intake")
    press(page, "Create class")
    page.wait_for_selector(".joining")
    pictures = {"joining": page.screenshot()}
    committed(db, admission.set_members_only, True)
    page.set_viewport_size({"width": 520, "height": 800})
    page.goto("/teach/school")
    whole, backup = page.locator("main").bounding_box(), page.locator("h2").bounding_box()
    above = backup["y"] - 10 - whole["y"]
    pictures["who-may-practise"] = page.screenshot(clip=whole | {"height": above})
    pictures["backup"] = page.screenshot(clip=whole | {"y": backup["y"] - 10, "height": 325})
    stranger = visits.page("cdn-down", SHORT | {"height": 540})
    stranger.goto("/")
    return pictures | {"members-only": stranger.screenshot()}
