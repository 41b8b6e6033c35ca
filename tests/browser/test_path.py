"""The whole path on a phone, and what a beginner does along it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dealer_trainer.cardroom.room import Room
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.lessons.path import LESSONS
from tests.browser.geometry import FAULTS
from tests.browser.visits import PHONE, give, visit, wait_for_htmx
from tests.builders import dealt
from tests.web.actors import User
from tests.web.client import text
from tests.web.learn.walking import answer, go_on, step_at

# A step's words, table and control are in view at once, and none is under the dock.
NOT_IN_VIEW = """() => {
  const dock = [...document.querySelectorAll(".dock")].find((one) => one.checkVisibility());
  const fold = Math.min(dock?.getBoundingClientRect().top ?? Infinity, innerHeight);
  const parts = ".idea, .prompt, .hint-given, .felt, .table-notes, .example, .button, input:not(.unseen), select";
  return [...document.querySelectorAll(`main :is(${parts})`)]
    .filter((one) => one.checkVisibility())
    .map((one) => [one, one.getBoundingClientRect(), one.closest(".dock") ? innerHeight : fold])
    .filter(([, { top, bottom }, limit]) => top < 0 || bottom > limit + 1)
    .map(([one, { bottom }, limit]) => `${one.className} is ${Math.round(bottom - limit)} px out of view`);
}"""
LOOK = f"""() => [...({NOT_IN_VIEW})(), ...({FAULTS})(document.querySelector(".bar"))]"""


def do_by_touch(page, question):
    """Answer a step's question, if it has one, and go on."""
    if question:
        give(page, question, question.key, touch=True)
        expect(page.locator("#verdict.is-right"), page.url).to_be_visible()
    here = page.url
    page.tap("#next")
    page.wait_for_function("(here) => location.href !== here && !document.querySelector('.htmx-request')", arg=here)


def test_the_whole_path_is_walked_and_each_step_fits_a_phone_in_both_languages(app, visits):
    """The test client walks, and two phones follow it. They answer by touch the first step of each kind."""
    phones = {
        "en": visits.page("htmx", PHONE, locale="en", has_touch=True),
        "fr": visits.page("cdn-down", PHONE, locale="fr", has_touch=True),
    }
    for phone in phones.values():
        phone.goto("/")
        phone.tap(".ways-in .is-primary")
        phone.wait_for_selector("#next, .question")
    wait_for_htmx(phones["en"])

    ann = User(app)
    page = ann.get(urlsplit(phones["en"].url).path)
    taken, touched, found = [], set(), []
    while page.request.path != "/audition":
        if not page.request.path.endswith("/done"):
            address = page.request.full_path.rstrip("?")
            step, question = step_at(address)
            taken.append(step)
            kind = (step.do, question and question.skill.kind.template(question.situation))
            for language, phone in phones.items():
                visit(phone, address)
                found += [f"{address} in {language}: {fault}" for fault in phone.evaluate(LOOK)]
                # The box has tests of its own.
                if kind not in touched and step.do != "hand":
                    do_by_touch(phone, question)
            touched.add(kind)
            if question:
                page = answer(ann, page)
                assert "✓ Right" in text(page), address
        page = go_on(ann, page)
    assert list(dict.fromkeys(taken)) == [
        step for one in LESSONS.values() for step in one.steps_in(Room(DEFAULT_RULEBOOK))
    ]
    assert not found, "\n".join(found)
    assert "100% of the path" in ann.reads("/learn")


@pytest.mark.parametrize("mode", ["htmx", "cdn-down", "no-javascript"])
def test_a_term_gives_its_meaning_and_a_miss_brings_another(visits, mode):
    page = visits.page(mode, PHONE, has_touch=True)
    page.goto("/learn/bring-in/2?deal=3")
    page.locator(".term", has_text="upcard").tap()
    expect(page.get_by_text("A card dealt face up, for all to see.")).to_be_in_viewport()
    if mode == "no-javascript":
        page.go_back()
    else:
        page.get_by_role("button", name="Close").tap()
    question = step_at(page.url)[1]
    give(page, question, question.traps["wrong-end"], touch=True)
    page.get_by_role("link", name="Try another").tap()
    page.wait_for_url("**/learn/bring-in/2?deal=4")
    page.reload()
    give(page, question := step_at(page.url)[1], question.key, touch=True)
    page.get_by_role("button", name="Next").tap()
    page.wait_for_url("**/learn/bring-in/3?deal=4")


@pytest.mark.parametrize("mode", ["htmx", "cdn-down", "no-javascript"])
def test_a_hint_needs_no_field_filled_and_enter_in_a_field_still_answers(visits, mode):
    page = visits.round(asked := dealt(1, traps=("cap-missed",)), mode, PHONE)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint")).to_contain_text("The cap is a bet and 3 raises.")
    page.get_by_text("No raise").click()
    page.get_by_role("button", name="Another hint").click()
    expect(page.locator(".seat.is-dim").first).to_be_visible()
    page.fill("[name=call]", str(asked[0].situation.hand.table.stakes.worth(asked[0].key.call)))
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Right, with a hint")


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_today_and_the_picture_of_progress_are_on_a_phones_first_screen(app, visits, locale):
    kim = User(app).drill(skill="first-to-act", game=["stud", "razz"]).answer("-" * 10).user
    kim.do("/learn/pairs/1")
    page = visits.page(viewport=PHONE, locale=locale)
    page.context.add_cookies(
        [{"name": "dealer_trainer", "value": kim.client.get_cookie("dealer_trainer").value, "url": visits.url}]
    )
    page.goto("/")
    expect(page.locator(".today .is-primary")).to_be_in_viewport(ratio=0.99)
    page.goto("/progress")
    expect(page.locator(".weak-trap")).to_have_count(3)
    expect(page.locator(".glance li")).to_have_count(3)
    for part in [*page.locator(".menu a, .glance li").all(), *page.locator(".by-skill tbody tr").all()[:4]]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_each_pocket_card_prints_on_one_page(visits):
    page = visits.page(locale="fr")
    for game in GAMES:
        page.goto(f"/learn/cards/{game}")
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1, game
