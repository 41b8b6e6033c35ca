"""What an exam's page does by itself: saving each selection, and following the server's clock."""

import pytest
from argon2 import PasswordHasher
from playwright.sync_api import expect
from sqlalchemy import func, select

from dealer_trainer.school.assignments import amendments, timekeeping
from dealer_trainer.school.storage.tables import Assignment, Person
from tests.browser.visits import PHONE, fill_in, give, push_pots, read_hand
from tests.builders import committed
from tests.school_builders import PASSWORD, a_wrong_answer, answers_in, asked_in, assign, drill_set, school, start


@pytest.fixture
def sitting(visits, db):
    """Call it with a skill, to put a trainee at the first of three such questions."""

    def open_exam(skill, **selection):
        made = school(db, names=("Zoé",), count=1)
        made.exam = assign(db, made.classroom, drill_set(db, made.owner, 3, skills=(skill,), **selection), minutes=10)
        made.attempt = start(db, made.exam, made.trainees[0])
        made.page = visits.as_person(made.trainees[0], "cdn-down", PHONE)
        made.page.goto(f"/exams/{made.attempt.token}")
        return made, made.page, asked_in(db, made.attempt)

    return open_exam


def given(db, made):
    return [answer.given for answer in answers_in(db, made.attempt)]


def says(page, state):
    expect(page.locator("#saved")).to_have_text(state)


def ask_the_clock(page):
    page.evaluate("document.dispatchEvent(new Event('time-up'))")


def test_a_selection_that_is_never_confirmed_counts_and_a_reopened_page_comes_back(sitting, db, later):
    made, page, asked = sitting("bring-in")
    for seat in (a_wrong_answer(asked[0]), asked[0].key):
        page.check(f"[name=answer][value='{seat}']")
    says(page, "✓ Saved")
    later(minutes=11)
    ask_the_clock(page)
    expect(page.locator("h1")).to_have_text("Time is up")
    expect(page.locator("#too-late")).to_be_hidden()
    assert given(db, made) == [asked[0].key]
    committed(db, amendments.reopen, made.attempt, 5, made.owner)
    expect(page.locator(f"[name=answer][value='{asked[0].key}']")).to_be_checked(timeout=10_000)
    expect(page.locator("[data-clock]")).to_contain_text("4:5")


@pytest.mark.parametrize("selection", [{"skill": "side-pots"}, {"skill": "procedure", "traps": ("main-pot-first",)}])
def test_pots_cut_by_hand_and_steps_put_in_order_are_stored_and_shown_again(sitting, db, selection):
    made, page, asked = sitting(**selection)
    for position, question in enumerate(asked[:2], 2):
        give(page, question, question.key)
        if question.skill.kind.template(question.situation) == "choice":
            page.click(".question .is-primary")
        page.wait_for_url(f"**/{position}")
    for position in (2, 1):
        page.goto(f"/exams/{made.attempt.token}/{position}")
        says(page, "✓ Saved")
        page.click(".question .is-primary:visible")
        page.wait_for_url(f"**/{position + 1}")
    assert given(db, made) == [question.key for question in asked[:2]]


def test_confirm_is_one_request_and_back_returns_to_the_saved_answer(sitting):
    _, page, asked = sitting("bring-in")
    page.check(f"[name=answer][value='{asked[0].key}']")
    says(page, "✓ Saved")
    sent = []
    # The clock is polled on a timer of its own.
    page.on("request", lambda request: "/clock" in request.url or sent.append(request.method))
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".tally")).to_contain_text("2/3")
    assert sent == ["POST"] and page.url.endswith("/2")
    says(page, "Question")
    page.go_back()
    expect(page.locator(f"[name=answer][value='{asked[0].key}']")).to_be_checked()
    says(page, "✓ Saved")


def test_a_choice_made_as_the_exam_is_paused_is_hidden_and_then_saved(sitting, db):
    made, page, asked = sitting("bring-in")
    committed(db, lambda _: timekeeping.pause(made.exam))
    page.check(f"[name=answer][value='{asked[0].key}']")
    expect(page.locator("h1")).to_have_text("Paused")
    assert page.locator(".felt").count() == 0 and given(db, made) == []
    committed(db, timekeeping.resume, made.exam)
    ask_the_clock(page)
    says(page, "✓ Saved")
    assert given(db, made) == [asked[0].key]


def test_saved_never_shows_over_an_undone_split(sitting, db):
    made, page, asked = sitting("split-pot", games=("stud8",))
    push_pots(page, asked[0], asked[0].key)
    says(page, "✓ Saved")
    page.get_by_role("button", name="Undo").click()
    says(page, "Not saved")
    warnings = []
    page.on("dialog", lambda dialog: warnings.append(dialog.message) or dialog.dismiss())
    with page.expect_event("dialog"):
        page.click("#skip")
    assert warnings == ["This answer is not saved. Leave it?"] and given(db, made) == [asked[0].key]


def test_a_hands_new_name_is_saved_and_until_then_says_not_saved(sitting, db):
    made, page, asked = sitting("read-hand", games=("stud",))
    read_hand(page, asked[0], asked[0].key, page.click)
    says(page, "✓ Saved")
    page.context.set_offline(True)
    page.get_by_text("Straight flush").click()
    expect(page.locator("#not-sent")).to_be_visible()
    says(page, "Not saved")
    page.context.set_offline(False)
    ask_the_clock(page)
    says(page, "✓ Saved")
    assert [answer.high.name for answer in given(db, made)] == ["straight-flush"]


def test_a_choice_made_offline_is_not_left_or_lost_without_a_word(sitting, db, later):
    made, page, asked = sitting("bring-in")
    page.context.set_offline(True)
    page.check(f"[name=answer][value='{asked[0].key}']")
    expect(page.locator("#not-sent")).to_be_visible()
    with page.expect_event("dialog") as asking:
        page.evaluate("setTimeout(() => location.reload())")
    assert asking.value.type == "beforeunload"
    asking.value.dismiss()
    later(minutes=11)
    page.context.set_offline(False)
    expect(page.locator("h1")).to_have_text("Time is up")
    expect(page.get_by_text("Your last change was not saved")).to_be_visible()
    assert given(db, made) == []


def test_a_refused_answer_is_explained_in_place_and_can_be_mended(sitting, db):
    made, page, asked = sitting("next-bet")
    page.fill("[name=call]", "lots")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("alert").first).to_contain_text("No raise")
    says(page, "Not saved")
    fill_in(page, asked[0], asked[0].key)
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".tally")).to_contain_text("2/3")
    assert given(db, made) == [asked[0].key]


def click_twice(page, name):
    """100 ms apart, the second before the first has been answered."""
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 10, box["y"] + 10)
        page.wait_for_timeout(100)


@pytest.mark.parametrize("mode", ["cdn-down", "no-javascript"])
def test_two_clicks_make_one_account_and_sign_it_in(visits, db, monkeypatch, mode):
    monkeypatch.setattr("dealer_trainer.school.accounts.passwords.HASHER", PasswordHasher(time_cost=5, parallelism=1))
    page = visits.page(mode)
    page.goto("/sign-up")
    page.get_by_label("Your name").fill("Kim")
    page.get_by_label("Choose a password").fill(PASSWORD)
    click_twice(page, "Create account")
    expect(page.locator(".foot")).to_contain_text("Kim")
    assert db.scalar(select(func.count(Person.id))) == 1


def test_a_browsers_time_zone_becomes_a_newcomers(visits, db):
    page = visits.page("cdn-down", timezone_id="Pacific/Auckland")
    page.goto("/")
    page.get_by_role("button", name="I’ve never dealt").click()
    page.wait_for_selector(".felt")
    assert db.scalar(select(Person.time_zone)) == "Pacific/Auckland"


def test_an_error_is_shown_at_its_field_which_takes_the_focus(visits, db):
    made = school(db)
    page = visits.as_person(made.owner, "cdn-down", PHONE)
    page.goto(f"/teach/classes/{made.classroom.id}/assign")
    page.fill("[name=due]", "2001-01-01T09:00")
    page.get_by_role("button", name="Assign", exact=True).click()
    expect(page.locator("label:has([name=due])").get_by_role("alert")).to_have_text("The due date has already passed.")
    expect(page.locator("[name=due]")).to_be_focused()
    expect(page.locator("[name=due]")).to_be_in_viewport()
    assert page.get_by_role("alert").count() == 1 and db.scalar(select(func.count(Assignment.id))) == 1
