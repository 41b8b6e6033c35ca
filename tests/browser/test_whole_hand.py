from playwright.sync_api import expect

from dealer_trainer.school.runs.finding import find_run
from tests.browser.visits import PHONE, give, wait_for_htmx
from tests.school_builders import asked_in


def test_a_stud8_hand_with_a_side_pot_is_dealt_from_start_to_finish(visits, db):
    page = visits.page(viewport=PHONE, reduced_motion="no-preference")
    page.goto("/practise")
    page.get_by_role("link", name="Deal a hand").click()
    for label in ("With a side pot", "Fast", "Seven-card stud", "Razz"):
        page.get_by_text(label, exact=True).click()
    page.get_by_role("button", name="Deal").click()
    wait_for_htmx(page)
    asked = asked_in(db, find_run(db, page.url.split("/")[-2]))
    assert {question.situation.hand.table.game.id for question in asked} == {"stud8"}
    assert {"bring-in", "side-pots", "read-hand", "split-pot"} <= {question.skill.id for question in asked}
    moments = [len(question.situation.hand.actions) for question in asked]
    first_with_play = 1 + next(place for place, actions in enumerate(moments) if actions > moments[0])
    for position, question in enumerate(asked, 1):
        if position == first_with_play:
            expect(page.locator(".playback .felt")).to_be_visible()
        expect(page.locator(".question")).to_be_visible(timeout=15_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        give(page, question, question.key)
        expect(page.locator("#verdict")).to_contain_text("Right")
        page.click("#next")
        expect(page.locator("#verdict")).to_have_count(0)
    expect(page.locator(".playback .is-mucked, .playback .is-paid").first).to_be_visible()
    expect(page.locator(".question .wager").first).to_contain_text("Wins")
    page.click("#next")
    expect(page.locator("h1")).to_have_text(f"{len(asked)} of {len(asked)} right")
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("link", name="End").click()
    expect(page.locator("#told")).to_contain_text("Side pot")


def test_a_spot_is_tapped_in_at_the_desk(visits):
    page = visits.page(viewport=PHONE)
    page.goto("/desk")
    for keys in (["[data-rank='10']", "[data-suit=♥]", "[data-onward]"], ["[data-rank='3']", "[data-suit=♠]"]):
        for key in keys:
            page.click(key)
    page.get_by_role("button", name="Get the ruling").click()
    expect(page.locator("main")).to_contain_text("Seat 2 has the lowest upcard, 3♠")
