"""Going Back, reloading and losing the network never lose the page or the place."""

import re

import pytest
from playwright.sync_api import expect

from dealer_trainer.school.runs.slots import slot_at
from tests.browser.visits import PHONE, give, wait_for_htmx
from tests.builders import dealt, drill
from tests.school_builders import school, sit, start
from tests.web.actors import questions_of
from tests.web.desk.test_desk import HAND

with_and_without_htmx = pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
FAILURES = {
    "no network": lambda route: route.abort(),
    "a proxy's error": lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>"),
    "a Wi-Fi's own page": lambda route: route.fulfill(content_type="text/html", body="<h1>Accept our terms</h1>"),
}


def fails_then_works(page, failure, act, still_there):
    page.route(addresses := re.compile("/(rounds|exams|desk)/"), failure)
    act()
    expect(page.locator("#not-sent")).to_contain_text("Not sent")
    expect(page.locator(still_there)).to_be_visible()
    notice, prompt = (page.locator(part).bounding_box() for part in ("#not-sent", "h1"))
    assert page.evaluate("scrollY") or notice["y"] + notice["height"] <= prompt["y"] + 4
    page.unroute(addresses)
    act()
    expect(page.locator("#not-sent")).to_be_hidden()


@with_and_without_htmx
@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
def test_answer_and_next_keep_the_page_when_they_cannot_be_sent(visits, mode, failure):
    page = visits.round(asked := dealt(2, skills=("next-bet",)), mode, PHONE)
    call = str(asked[0].situation.hand.table.stakes.worth(asked[0].key.call))
    page.fill("[name=call]", call)
    page.get_by_text("No raise").click()
    fails_then_works(page, failure, page.get_by_role("button", name="Answer").click, "label:has(:checked)")
    expect(page.locator("#verdict")).to_be_visible()
    fails_then_works(page, failure, page.locator("#next").click, "#verdict")
    expect(page.locator(".tally")).to_contain_text("2/2")


@pytest.mark.parametrize("failure", FAILURES.values(), ids=FAILURES)
def test_skip_and_hand_in_keep_the_exam_on_screen_when_they_cannot_be_sent(visits, db, failure):
    made = school(db, count=2)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    page = visits.as_person(made.trainees[0], "cdn-down", PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/exams/{attempt.token}")
    fails_then_works(page, failure, page.locator("#skip").click, ".felt")
    fails_then_works(page, failure, page.get_by_role("button", name="Hand in").click, ".numbers")
    expect(page.get_by_text("Your exam is handed in.")).to_be_visible()


@with_and_without_htmx
def test_a_reload_keeps_the_place_in_a_sprint_and_on_a_question_link(visits, db, mode):
    page = visits.page(mode)
    page.goto("/sprint")
    page.get_by_role("button", name="Start").click()
    if mode == "htmx":
        wait_for_htmx(page)
    (first,) = questions_of(visits.app, page.url.split("/")[-2])
    give(page, first, first.key)
    expect(page.locator("#score")).to_have_text("1")
    page.reload()
    expect(page.locator(".tally dd").first).to_have_text("2")
    expect(page.locator("#verdict")).to_have_count(0)

    linked = slot_at(db, drill(db, school(db).owner, dealt(1, skills=("bring-in",))), 1)
    page.goto(f"/q/{linked.item.link}")
    if mode == "htmx":
        wait_for_htmx(page)
    give(page, linked.question, linked.question.key)
    expect(page.locator("#verdict")).to_contain_text("Right")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Right")


@with_and_without_htmx
def test_a_replay_ends_on_the_payout_and_its_back_button_keeps_the_focus(visits, mode):
    page = visits.round(asked := dealt(1, skills=("split-pot",), players=8), mode, PHONE)
    give(page, asked[0], asked[0].key)
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("link", name="End").click()
    expect(page.locator(".payout")).to_be_in_viewport(ratio=1)
    paid = asked[0].skill.kind.export(asked[0].key, asked[0].situation)
    assert page.locator(".tag").all_text_contents() == [f"+{won:,}" if won else "" for won in paid]
    page.focus("#back")
    for _ in range(2):
        address = page.locator("#back").get_attribute("href")
        page.keyboard.press("Enter")
        page.wait_for_url(f"**{address}")
        expect(page.locator("#back")).to_be_focused()


def test_back_and_done_return_to_the_list_of_an_uploaded_file(visits):
    page = visits.page()
    page.goto("/desk/hands")
    page.fill("[name=text]", "".join(f"[{number}]\n{HAND}" for number in (1, 2, 3)))
    page.get_by_role("button", name="Open").click()
    for way_back in (page.go_back, page.get_by_role("link", name="Done").last.click):
        page.get_by_role("link", name="Hand 2").click()
        expect(page.locator(".felt")).to_be_visible()
        way_back()
        expect(page.locator(".links li")).to_have_count(3)


def test_the_desk_keeps_amounts_out_of_the_cards_and_the_rulebook_across_tabs(visits):
    page = visits.page(viewport=PHONE)
    page.goto("/desk/split")
    for key in ("[data-rank=A]", "[data-suit=♠]", "[name=pot]"):
        page.click(key)
    expect(page.locator(".keypad")).to_be_hidden()
    page.keyboard.type("45")
    page.click("[name=cards-2]")
    page.click("[data-rank='9']")
    assert [page.input_value(f"[name={name}]") for name in ("cards-1", "pot", "cards-2")] == ["A♠ ", "45", "9"]
    page.select_option("[name=rules]", "tda")
    page.select_option("[name=game]", "razz")
    for tab in ("Who starts", "Hand history", "The last card"):
        page.get_by_role("link", name=tab).click()
        expect(page.locator("[name=rules]")).to_have_value("tda")
    expect(page.locator("[name=game]")).to_have_value("razz")


@pytest.mark.parametrize("locale", ["en", "fr"])
@pytest.mark.parametrize("spot", ["starts", "split"])
def test_the_seat_that_the_desks_keypad_fills_is_always_in_view(visits, spot, locale):
    page = visits.page(viewport=PHONE, locale=locale)
    page.goto(f"/desk/{spot}")
    for _seat in range(10):
        field, keys = (page.locator(part).bounding_box() for part in (".is-target", ".keypad"))
        assert 0 <= field["y"] <= keys["y"] - field["height"]
        page.click("[data-onward]")


@with_and_without_htmx
def test_a_spot_outlasts_a_lost_connection_and_back(visits, mode):
    page = visits.page(mode)
    page.goto("/desk/starts")
    page.select_option("[name=game]", "razz")
    page.fill("[name=cards-1]", "Kd")
    page.fill("[name=cards-3]", "2c")
    ask = page.get_by_role("button", name="Get the ruling").click
    fails_then_works(page, FAILURES["no network"], ask, "[name=cards-3]")
    expect(page.locator("main")).to_contain_text("Seat 1 has the highest upcard")
    page.click("[name=cards-4]")
    page.click("[data-rank=A]")
    expect(page.locator("[name=cards-4]")).to_have_value("A")
    page.go_back()
    expect(page.locator(".ruling")).to_have_count(0)
    for name, typed in (("game", "razz"), ("cards-1", "Kd"), ("cards-3", "2c")):
        expect(page.locator(f"[name={name}]")).to_have_value(typed)


def test_a_change_of_language_keeps_what_was_typed_but_no_password(visits):
    page = visits.round(dealt(1, skills=("next-bet",)))
    page.fill("[name=call]", "35")
    page.get_by_text("No raise").click()
    page.click(".options-menu summary")
    page.click(".options-menu [lang]")
    expect(page.get_by_label("Pas de relance")).to_be_checked()
    expect(page.locator("[name=call]")).to_have_value("35")
    page.goto("/sign-up")
    page.fill("[name=name]", "Ann")
    page.fill("[name=password]", "not to be kept")
    page.click("[data-shows-password]")
    page.click(".options-menu summary")
    page.click(".options-menu [lang]")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("[name=name]")).to_have_value("Ann")
    assert page.input_value("[name=password]") == "" and "Ann" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_the_live_view_refreshes_while_a_link_has_the_focus(visits, db):
    made = school(db)
    first = sit(db, made.assignment, made.trainees[0], "+")
    page = visits.as_person(made.owner)
    page.goto(f"/teach/assignments/{made.assignment.id}")
    (link := page.locator(f"[href$='{first.token}']")).focus()
    start(db, made.assignment, made.trainees[1])
    expect(page.locator("[data-live]")).to_contain_text("Under way: 1", timeout=10_000)
    expect(link).to_be_focused()


def test_enter_in_an_override_note_marks_nothing_by_itself(visits, db):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+")
    page = visits.as_person(made.owner)
    page.goto(f"/attempts/{attempt.token}/1")
    page.get_by_text("Override this mark").click()
    page.fill("[name=note]", "Copied from a neighbour")
    page.press("[name=note]", "Enter")
    expect(page.locator("[name=mark]").first).to_be_focused()
    page.get_by_label("Mark wrong").check()
    page.press("[name=note]", "Enter")
    expect(page.get_by_text("question 1 marked wrong")).to_be_visible()


def test_shuffle_asks_first(visits, db):
    made = school(db)
    page, sent = visits.as_person(made.owner), []
    page.goto(f"/teach/sets/{made.quiz.id}")
    page.on("request", lambda request: sent.append(request.method))
    page.on("dialog", lambda dialog: sent.append(dialog.message) or dialog.dismiss())
    page.get_by_text("Settings").click()
    page.get_by_role("button", name="Shuffle").click()
    assert [said[:22] for said in sent if said != "GET"] == ["Shuffle the questions?"]


def test_a_password_can_be_shown(visits):
    page = visits.page(viewport=PHONE)
    page.goto("/sign-up")
    for kind in ("text", "password"):
        page.get_by_role("button", name="Show the password").click()
        expect(page.locator("[name=password]")).to_have_attribute("type", kind)


def test_a_roster_is_checked_as_a_grid_and_kept_only_until_it_is_added(visits, db):
    made = school(db, names=())
    page = visits.as_person(made.owner, viewport=PHONE)
    page.goto(f"/teach/classes/{made.classroom.id}/trainees")
    page.fill("[name=names]", "Roy;Léa\nHill;Tom\nHill;Tom\nNot;Coming")
    page.get_by_role("button", name="Preview").click()
    # A correction outlasts a change of columns.
    page.get_by_label("Row 4", exact=True).uncheck()
    for part, column in (("name", "1"), ("surname", "0")):
        page.select_option(f"[name={part}-column-0]", column)
        page.wait_for_url(f"**{part}-column-0={column}*")
    preview = page.url
    page.get_by_label("Row 3", exact=True).check()
    drawn = page.context.new_cdp_session(page).send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
    texts = [drawn["strings"][at] for at in drawn["documents"][0]["layout"]["text"] if at >= 0]
    assert "\xa0(3)" in "".join(texts)
    page.get_by_role("button", name="Add and make slips").click()
    expect(page.get_by_label("Name, Row 3")).to_be_focused()
    page.get_by_label("Name, Row 3").fill("Tom B. Hill")
    page.get_by_role("button", name="Add and make slips").click()
    expect(page.locator(".slip strong:not(.code)")).to_have_text(["Tom B. Hill", "Tom Hill", "Léa Roy"])
    page.goto(preview)
    expect(page.get_by_text("That roster has been added")).to_be_visible()


def test_the_menu_holds_the_language_the_deck_and_the_link_and_closes_as_a_menu_does(visits):
    page = visits.round(dealt(1))
    menu = page.locator(".options-menu div")
    for close in (lambda: page.keyboard.press("Escape"), page.locator("#prompt").click):
        page.click(".options-menu summary")
        expect(menu).to_have_text("Français Four-colour cards Question link")
        close()
        expect(menu).to_be_hidden()
