import pytest
from playwright.sync_api import expect

from dealer_trainer.drills.skills import SKILLS
from tests.browser.visits import PHONE, give, pots_in, push_pots, sharing
from tests.builders import dealt


def a_wrong_answer(question):
    return next(iter(question.traps.values()))


def go_on(page):
    page.click("#next")
    expect(page.locator("#next")).to_have_count(0)


# The two modes with scripts differ only in how a page is swapped in, so they share the questions.
@pytest.mark.parametrize(("mode", "share"), [("htmx", (0, 3)), ("cdn-down", (1, 2)), ("no-javascript", (0, 1, 2, 3))])
def test_each_drill_is_answered_right_and_wrong(visits, mode, share):
    pairs = [question for skill in SKILLS for question in dealt(2, skills=(skill,), level=3)]
    asked = [(question, place % 2 == 0) for place, question in enumerate(pairs) if place % 4 in share]
    page, loads = visits.round([question for question, _ in asked], mode), []
    page.on("load", lambda _: loads.append(1))
    for question, is_right in asked:
        give(page, question, question.key if is_right else a_wrong_answer(question), mode != "no-javascript")
        expect(page.locator("#verdict")).to_contain_text("Right" if is_right else "Not quite")
        go_on(page)
    expect(page.locator("h1")).to_have_text(f"{sum(is_right for _, is_right in asked)} of {len(asked)} right")
    assert (loads == []) == (mode != "no-javascript")


@pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
def test_the_keyboard_answers_and_a_held_key_never_skips_the_feedback(visits, mode):
    asked = dealt(2, skills=("bring-in",))
    page = visits.round(asked, mode)
    page.keyboard.press(str(asked[0].key))
    page.keyboard.down("Enter")
    expect(page.locator("#next")).to_be_focused()
    for _ in range(5):
        page.keyboard.down("Enter")
    page.wait_for_timeout(200)
    expect(page.locator("#verdict")).to_contain_text("Right")
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".tally")).to_contain_text("2/2")


def test_a_pot_is_split_by_keyboard_alone(visits):
    (question,) = dealt(1, traps=("odd-chip-half",), games=("stud8",), level=2, seed=2)
    page, worth = visits.round([question]), question.situation.hand.table.stakes.worth
    for pot in reversed(pots_in(question, question.key)):
        keys = [*map(str, pot["high"]), "Enter", *([*map(str, pot["low"]), "Enter"] if pot["low"] else ["0"])]
        for seat in sharing(pot):
            keys += [*str(worth(pot["won"][seat - 1])), "Enter"]
        for key in keys:
            page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Right")


def test_pushing_shows_what_is_left_and_can_be_undone(visits):
    question = next(one for one in dealt(9, traps=("tie-missed",), games=("stud",)) if len(one.key.pots) == 1)
    page, stakes = visits.round([question]), question.situation.hand.table.stakes
    pot = stakes.worth(sum(question.key.pots[0].won))
    for seat in question.key.pots[0].high:
        page.click(f".seat-tap[data-key='{seat}']")
    page.click("[data-part=go]")
    page.fill("[data-part=amount]", str(pot + stakes.chip))
    page.keyboard.press("Enter")
    expect(page.locator("[data-part=problem]")).to_contain_text("more than is left")
    page.fill("[data-part=amount]", str(stakes.chip))
    page.keyboard.press("Enter")
    expect(page.locator("[data-part=pot]")).to_have_text(f"Pot · {pot - stakes.chip:,}")
    page.click("[data-part=undo]")
    expect(page.locator("[data-part=pot]")).to_have_text(f"Pot · {pot:,}")


def test_a_double_click_reload_and_back_count_once(visits):
    asked = dealt(3, skills=("double-bet",))
    page = visits.round(asked, shielded=True)
    page.dblclick(f"[name=answer][value={str(asked[0].key).lower()}]")
    expect(page.locator("#verdict")).to_contain_text("Right")
    go_on(page)
    page.go_back()
    expect(page.locator("#verdict")).to_contain_text("Right")
    page.reload()
    expect(page.locator("#score")).to_have_text("1")


def test_a_failed_send_says_so_and_keeps_the_pushes(visits):
    (question,) = dealt(1, skills=("split-pot",))
    page = visits.round([question])
    push_pots(page, question, question.key)
    page.context.set_offline(True)
    page.click("[data-part=go]")
    expect(page.locator("#not-sent")).to_be_visible()
    page.context.set_offline(False)
    page.click("[data-part=go]")
    expect(page.locator("#verdict")).to_contain_text("Right")


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_eight_boards_and_the_controls_fit_a_phone(visits, locale):
    asked = [
        *dealt(1, skills=("bring-in",), players=8),
        *dealt(2, traps=("common-card",), games=("stud8",)),
        *dealt(1, skills=("double-bet",), players=8),
        *[q for q in dealt(9, skills=("shared-river",), games=("stud8",), level=1) if q.key == "common"][:1],
        *dealt(1, traps=("side-pot-no-low",), players=8),
    ]
    page = visits.round(asked, viewport=PHONE, locale=locale)
    for question in asked:
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if question.skill.id != "split-pot":
            controls = page.locator(".choices").bounding_box() if question.skill.kind.id == "choice" else {"y": 640}
            last_seat = page.locator(".seat").last.bounding_box()
            assert last_seat["y"] + last_seat["height"] <= controls["y"]
        give(page, question, a_wrong_answer(question) if question.traps else question.key)
        expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        go_on(page)
