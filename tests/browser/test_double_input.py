"""A new page, or a new step on one, ignores the tap or the Enter that belongs to the last."""

import pytest
from playwright.sync_api import expect

from tests.browser.visits import MODES, PHONE, give, wait_for_htmx
from tests.builders import dealt
from tests.school_builders import assign, drill_set, school, start

# From one tap to the next, in milliseconds.
GAPS = (150, 400)


def tap_twice(page, target, gap):
    """Two taps of a finger, which a new page takes for two first taps."""
    page.locator(target).click(trial=True)
    box = page.locator(target).bounding_box()
    for pause in (gap, 700):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(pause)


def phone(visits, asked, mode):
    return visits.round(asked, mode, PHONE, shielded=True, has_touch=True)


@pytest.mark.parametrize("mode", MODES)
def test_a_double_tap_on_an_answer_shows_its_feedback_and_one_on_next_answers_nothing(visits, mode):
    # With a full table, the last choice and Next are both in the bottom right corner.
    asked = [one for one in dealt(30, skills=("shared-river",), level=1) if len(one.situation.hand.still_in) == 8][:3]
    page = phone(visits, asked, mode)
    for position, gap in enumerate(GAPS, 1):
        tap_twice(page, "[name=answer][value=common]", gap)
        expect(page.locator("#verdict")).to_be_visible()
        expect(page.locator(".tally")).to_contain_text(f"{position}/3")
        tap_twice(page, "#next", gap)
        expect(page.locator(".tally")).to_contain_text(f"{position + 1}/3")
        expect(page.locator("#verdict")).to_have_count(0)


@pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
@pytest.mark.parametrize("gap", GAPS)
def test_a_double_enter_never_skips_the_feedback(visits, mode, gap):
    page = visits.round(asked := dealt(2, skills=("bring-in",)), mode, shielded=True)
    page.keyboard.press(str(asked[0].key))
    for pause in (gap, 700):
        page.keyboard.press("Enter")
        page.wait_for_timeout(pause)
    expect(page.locator("#verdict")).to_contain_text("Right")
    page.keyboard.press("Enter")
    expect(page.locator(".tally")).to_contain_text("2/2")


def test_a_double_tap_on_push_does_not_also_answer(visits):
    (question,) = dealt(1, skills=("split-pot",), games=("stud",), level=1)
    page = phone(visits, [question], "htmx")
    page.click(f".seat-tap[data-key='{question.key.pots[0].high[0]}']")
    tap_twice(page, "[data-part=go]", 300)
    expect(page.locator("[data-part=go]")).to_have_text("Answer")


def test_a_double_tap_in_an_exam_skips_one_question(visits, db):
    made = school(db)
    attempt = start(db, assign(db, made.classroom, drill_set(db, made.owner, 3)), made.trainees[0])
    page = visits.as_person(made.trainees[0], "cdn-down", PHONE, shielded=True, has_touch=True)
    page.goto(f"/exams/{attempt.token}")
    tap_twice(page, "#skip", 300)
    expect(page.locator(".tally")).to_contain_text("2/3")


def test_a_replay_can_still_be_stepped_through_quickly(visits):
    page = visits.round(asked := dealt(1, skills=("split-pot",)), shielded=True)
    give(page, asked[0], asked[0].key)
    page.get_by_role("link", name="Replay").click()
    wait_for_htmx(page)
    expect(page.locator(".shield")).to_have_count(0)
