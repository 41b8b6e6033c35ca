"""Nothing overlaps, is cut or scrolls sideways, in the worst case of every kind of question."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.selection import Selection
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.i18n import translator
from dealer_trainer.school.progress import placements, workouts
from dealer_trainer.school.runs import starting
from dealer_trainer.school.sets import drill_sets
from dealer_trainer.school.storage.tables import Entry, Item
from dealer_trainer.web.teach.paper import render_paper
from tests.browser.geometry import HOUSE, faults, worst_cases
from tests.browser.visits import DESKTOP, PHONE, SIDEWAYS, pots_in, visit
from tests.builders import committed, dealt, form_for
from tests.school_builders import asked_in, assign, school, sit, start

NARROW = {"width": 320, "height": 640}
TALL = {"width": 390, "height": 844}
both_languages = pytest.mark.parametrize("locale", ["en", "fr"])

# The longest tag that a seat can get: both halves, and a share of the pot.
READ_BOTH_WAYS = """([seats, share]) => {
  const go = document.querySelector("[data-part=go]");
  const { sides, pushing } = document.querySelector(".pusher").dataset;
  for (const side of sides.split(" ")) {
    for (const seat of seats) document.querySelector(`.seat-tap[data-key="${seat}"]`).click();
    if (pushing === undefined && sides.endsWith(side)) return;
    go.click();
  }
  document.querySelector("[data-part=amount]").value = share;
  go.click();
  document.querySelector("[data-part=halve]").click();
}"""

SEND = """(fields) => {
  const body = new URLSearchParams(fields);
  body.append("csrf_token", document.querySelector("[name=csrf_token]").value);
  return visit(location.href, { body });
}"""


def at_each_size(page, label, sizes, open_question=False):
    found = []
    for size in sizes:
        if size != page.viewport_size:
            page.set_viewport_size(size)
        found += faults(page, f"{label} at {size['width']}", open_question=open_question)
    return found


# French is the longer, so English is measured only where there is least room.
@pytest.mark.parametrize(
    ("locale", "sizes"), [("fr", [NARROW, PHONE, SIDEWAYS, TALL, DESKTOP]), ("en", [NARROW])], ids=["fr", "en"]
)
def test_every_question_open_half_done_and_answered(visits, locale, sizes):
    asked, found = worst_cases(), []
    page = visits.round(asked, "cdn-down", sizes[-1], locale=locale)
    address = urlsplit(page.url).path.rpartition("/")[0]
    later_sizes = [size for size in sizes if size != TALL]
    for position, question in enumerate(asked, 1):
        label = f"{position} {question.skill.id} {question.topic}"
        visit(page, f"{address}/{position}")
        found += at_each_size(page, label, sizes, open_question=True)
        if question.skill.kind.id in ("payout", "winners"):
            played, last_pot = question.situation.hand, pots_in(question, question.key)[-1]
            share = played.table.stakes.worth(sum(last_pot["won"]) // 2)
            page.evaluate(READ_BOTH_WAYS, [[player.seat for player in played.still_in], str(share)])
            found += at_each_size(page, f"{label}, half done", later_sizes)
        fields = form_for(question, next(iter(question.traps.values()), question.key))
        body = [[name, value] for name, values in fields.items() for value in values]
        page.evaluate(SEND, body)
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        found += at_each_size(page, f"{label}, answered", later_sizes)
    assert not found, "\n".join(found)


def test_every_question_of_an_exam_is_in_view_with_its_confirm(visits, db):
    made, asked, found = school(db), worst_cases(), []
    contents = [Entry(item=Item.of(question), picked=True) for question in asked]
    paper = committed(db, drill_sets.create, made.owner, "Worst", Room(DEFAULT_RULEBOOK), contents)
    attempt = start(db, assign(db, made.classroom, paper, minutes=60), made.trainees[0])
    page = visits.as_person(made.trainees[0], "cdn-down", PHONE, locale="fr")
    page.goto(f"/exams/{attempt.token}/1")
    for position, question in enumerate(asked_in(db, attempt), 1):
        visit(page, f"/exams/{attempt.token}/{position}")
        found += at_each_size(page, f"{position} {question.skill.id} {question.topic}", [PHONE, SIDEWAYS], True)
    assert not found, "\n".join(found)


@both_languages
def test_every_slide_fits_the_projector(visits, db, locale):
    made, asked, found = school(db), worst_cases(), []
    contents = [Entry(item=Item.of(question)) for question in asked]
    slides = committed(db, drill_sets.create, made.owner, "Slides", Room(DEFAULT_RULEBOOK), contents)
    page = visits.as_person(made.owner, "cdn-down", locale=locale)
    page.goto(f"/teach/sets/{slides.id}")
    page.locator("[action$='/present'] button").click()
    version = page.locator("[data-version]")
    for position, question in enumerate(asked, 1):
        for state in ("asked", "revealed"):
            label = f"{position} {question.skill.id} {question.topic} {state}"
            page.click("#next")
            expect(version).to_have_attribute("data-version", str(2 * position + (state == "revealed")))
            found += faults(page, label)
            if (bottom := page.evaluate("document.querySelector('main').getBoundingClientRect().bottom")) > 720:
                found.append(f"{label}: runs to {bottom} px")
            if question.skill.kind.template(question.situation) == "choice":
                count = len(question.skill.kind.choices(question.situation))
                assert page.locator(".lettered b").all_inner_texts() == list("ABCDEF"[:count])
                assert page.locator(".lettered .is-right").count() == (state == "revealed")
            elif question.skill.kind.template(question.situation) == "order" and state == "revealed":
                places = [question.key.steps.index(step) + 1 for step in question.situation.facts.choices]
                assert page.locator(".lettered strong").all_inner_texts() == [f"→ {place}" for place in places]
    assert not found, "\n".join(found)


@both_languages
@pytest.mark.parametrize("key", [False, True])
def test_every_question_on_paper(visits, locale, key):
    # A4 within its margins.
    page = visits.page(viewport={"width": 703, "height": 1000})
    page.emulate_media(media="print")
    page.set_content(render_paper("Quiz", {"A": worst_cases()}, translator(locale), key=key))
    assert not (found := faults(page, "paper")), "\n".join(found)


def test_a_worksheet_gives_house_rules_once_and_can_be_printed_and_left(visits, db):
    made = school(db)
    contents = [Entry(item=Item.of(question)) for question in dealt(3, rules=HOUSE)]
    printed = committed(db, drill_sets.create, made.owner, "Ours", Room(HOUSE), contents)
    page = visits.as_person(made.owner)
    page.goto(f"/teach/sets/{printed.id}/paper")
    expect(page.get_by_text("House rules:")).to_have_count(1)
    page.evaluate("window.print = () => (window.printed = true); 0")
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    expect(page.locator("button:visible, a:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Back").click()
    expect(page.locator("h1")).to_have_text("Ours")


@both_languages
def test_the_fullest_headers_fit_the_narrowest_phone(visits, db, locale):
    made = school(db, minutes=600)
    zoe, found = made.trainees[0], []
    sprint = committed(db, starting.start, zoe.person, workouts.deal_sprint(Selection()))
    placement = committed(db, starting.start, zoe.person, placements.deal(Selection()))
    exam = sit(db, made.assignment, zoe, "++", submit=False)
    pupil, guest = visits.as_person(zoe, locale=locale), visits.round(dealt(2), locale=locale)
    rounds = [f"/rounds/{run.token}/1" for run in (sprint, placement)]
    for page, address in [
        (guest, "/"),
        *((pupil, one) for one in ("/", "/learn/big-hands/1", *rounds, f"/exams/{exam.token}/2")),
    ]:
        page.set_viewport_size(NARROW)
        page.goto(address)
        found += faults(page, address, ".bar")
        # The four places have a row of their own.
        if (height := page.locator(".bar").bounding_box()["height"]) > (46 if address != "/" else 84):
            found.append(f"{address}: the header is {height} px tall")
    assert not found, "\n".join(found)


@pytest.mark.parametrize("mode", ["htmx", "cdn-down", "no-javascript"])
@pytest.mark.parametrize("skill", ["side-pots", "next-bet", "read-hand", "rake"])
def test_a_refused_answer_is_explained_beside_its_button_and_takes_the_focus(visits, mode, skill):
    page = visits.round([next(one for one in worst_cases() if one.skill.id == skill)], mode, PHONE)
    if skill == "side-pots" and mode != "no-javascript":
        page.click("[data-part=type]")
    for required in page.locator("input[required]").all():
        required.fill("lots")
    if skill == "read-hand":
        page.get_by_text("Two pair").click()
        page.click("label:has([name=side][value=low])")
    page.click(".question .is-primary:visible")
    refusal, button = page.locator("#refusal"), page.locator(".question .is-primary:visible")
    expect(refusal).to_be_focused()
    for part in (refusal, button):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert abs(refusal.bounding_box()["y"] - button.bounding_box()["y"]) < 100


def test_a_refusal_with_no_field_stands_by_the_form_that_was_sent(visits, db):
    made = school(db)
    page = visits.as_person(made.owner, viewport=PHONE)
    page.goto(f"/teach/sets/{made.quiz.id}")
    page.get_by_text("Add whole hands").click()
    for game in page.locator("form[action$=hands] [name=game]").all():
        game.set_checked(game.get_attribute("value") == "stud5")
    page.select_option("[name=hand_kind]", "short-deck")
    page.get_by_role("button", name="Add hands").click()
    expect(page.locator("#refusal")).to_be_focused()
    for part in (page.locator("#refusal"), page.get_by_role("button", name="Add hands")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_cue_leads_to_the_choices_that_are_out_of_sight(visits):
    longest = max(
        worst_cases(), key=lambda one: len(getattr(one.facts, "choices", ())) * len(one.situation.hand.still_in)
    )
    page = visits.round([longest], viewport={"width": 320, "height": 480}, locale="fr")
    page.click(".more-below")
    expect(page.locator("[name=answer]").last).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".more-below")).to_be_hidden()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_the_gradebook_opens_with_the_latest_results_in_view(visits, db, viewport):
    made = school(db)
    given = [assign(db, made.classroom, made.quiz, f"Day {day}: side pots and all-ins") for day in range(2, 15)]
    for assignment in given[:10]:
        latest = sit(db, assignment, made.trainees[1], "+-")
    page = visits.as_person(made.owner, viewport=viewport)
    page.goto(f"/teach/classes/{made.classroom.id}/gradebook")
    expect(page.locator(f"[href$='{latest.token}']")).to_be_in_viewport(ratio=0.99)
