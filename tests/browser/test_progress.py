from playwright.sync_api import expect

from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.runs.slots import slot_at
from tests.browser.visits import PHONE, give


def test_from_placement_through_a_miss_to_its_follow_up_and_the_progress_page(visits, db, later):
    page = visits.page(viewport=PHONE)

    def on_screen():
        expect(page.locator(".question")).to_be_visible()
        *_, token, position = page.url.split("/")
        return slot_at(db, find_run(db, token), int(position)).question

    page.goto("/")
    page.get_by_role("button", name="I’ve dealt before").click()
    # Nineteen questions, and a second chance at the one that is missed.
    missed = None
    for _ in range(20):
        question = on_screen()
        missed = missed or (question if question.aim == "half-bet-missed" else None)
        give(page, question, question.traps[question.aim] if question is missed else question.key)
        page.click("#next")
        expect(page.locator("#verdict")).to_have_count(0)
    expect(page.get_by_text("You can skip it")).to_have_count(8)

    later(days=1)
    page.get_by_role("button", name="Today’s practice").click()
    follow_up = on_screen()
    assert follow_up.aim in missed.grade(missed.traps[missed.aim]).matched and follow_up.situation != missed.situation
    expect(page.locator("#why")).to_have_count(0)
    give(page, follow_up, follow_up.traps[follow_up.aim])
    expect(page.locator("#why")).to_contain_text("you fell into")
    expect(page.locator("#why")).to_contain_text("yesterday")

    page.goto("/progress")
    expect(page.locator("main")).to_contain_text("2 misses in 3")
    page.get_by_text("Day by day").click()
    expect(page.locator(".chart circle").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Drill it").first.click()
    assert on_screen().skill is missed.skill
