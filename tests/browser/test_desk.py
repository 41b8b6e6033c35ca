import pytest
from playwright.sync_api import expect

from tests.browser.visits import PHONE


def test_a_spot_is_tapped_in_at_the_desk(visits):
    page = visits.page(viewport=PHONE)
    page.goto("/desk/starts")
    for keys in (["[data-rank='10']", "[data-suit=♥]", "[data-onward]"], ["[data-rank='3']", "[data-suit=♠]"]):
        for key in keys:
            page.click(key)
    page.get_by_role("button", name="Get the ruling").click()
    expect(page.locator("main")).to_contain_text("Seat 2 has the lowest upcard, 3♠")


def test_a_ruling_is_two_taps_from_the_search_with_no_script(visits):
    page = visits.page("no-javascript", PHONE)
    page.goto("/desk")
    page.get_by_role("searchbox").fill("he went back for more chips")
    page.get_by_role("button", name="Look it up").click()
    page.locator(".found a").first.click()
    expect(page.locator(".says")).to_contain_text("only the call stands")
    expect(page.locator(".says")).to_be_in_viewport(ratio=1)


TWO_HANDS = {"cards-1": "As2c3d4h7cQdTs", "cards-2": "KcKdKh9c9dJs2s"}
REFUSED = (
    ("split", {"cards-1": TWO_HANDS["cards-1"]}),
    ("split", TWO_HANDS | {"cards-8": "5c5d6h8hJcTcAs"}),
    ("split", TWO_HANDS | {"pot": "1"}),
    ("starts", {"cards-1": "Kd", "cards-7": "1d"}),
)


@pytest.mark.parametrize("mode", ["cdn-down", "no-javascript"])
def test_a_refusal_is_in_view_on_a_phone_and_clear_of_the_keys(visits, mode):
    page = visits.page(mode, PHONE, locale="fr")
    for spot, typed in REFUSED:
        page.goto(f"/desk/{spot}")
        for name, value in typed.items():
            page.fill(f"[name={name}]", value)
        page.locator(".spot .is-large").click()
        refusal = page.locator(".spot [role=alert]")
        expect(refusal).to_be_in_viewport(ratio=1)
        if keys := page.locator(".keypad").bounding_box():
            box = refusal.bounding_box()
            assert box["y"] + box["height"] <= keys["y"], typed
