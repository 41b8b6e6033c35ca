"""Stepping through a hand, and amounts that scripts write."""

from playwright.sync_api import expect

from dealer_trainer.i18n import translator
from tests.browser.visits import PHONE
from tests.builders import OUR_ROOM, dealt

EN = translator("en")
EIGHT_HANDED = """variant = "F7S"
antes = [1, 1, 1, 1, 1, 1, 1, 1]
bring_in = 5
small_bet = 10
big_bet = 20
starting_stacks = [200, 200, 200, 200, 200, 200, 200, 200]
players = ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Guy", "Maria de los Angeles Garcia Lopez y Fernandez de Cordoba"]
actions = ["d dh p1 ????2c", "d dh p2 ????3c", "d dh p3 ????4c", "d dh p4 ????5c", "d dh p5 ????6c", "d dh p6 ????7c",
  "d dh p7 ????8c", "d dh p8 ????9c", "p1 pb", "p2 f", "p3 f", "p4 f", "p5 f", "p6 f", "p7 f", "p8 f"]
"""


def test_next_stays_under_the_finger_as_seats_fold(visits):
    page, places = visits.page("cdn-down", PHONE), []
    page.goto("/desk/hands")
    page.fill("[name=text]", EIGHT_HANDED)
    page.get_by_role("button", name="Open").click()
    for at in range(9, 17):
        expect(page.locator(f"#next[href*='at={at}']")).to_be_in_viewport(ratio=1)
        places.append(page.locator("#next").bounding_box())
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.click("#next")
    assert places == [places[0]] * 8


def test_a_script_writes_cents_as_the_server_does(visits):
    asked = dealt(20, skills=("side-pots",), room=OUR_ROOM.money, level=1)
    question = next(one for one in asked if any(seat.bet.endswith(".50") for seat in one.view(EN).seats))
    page = visits.round([question], "cdn-down")
    expect(page.locator(".cutter")).to_be_visible()
    assert page.locator(".wager > b").all_text_contents() == [seat.bet for seat in question.view(EN).seats if seat.bet]
