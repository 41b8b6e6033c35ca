"""A course in little, from first start to a verified record."""

import re

from playwright.sync_api import expect
from sqlalchemy import select

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.school.live import answering, hosting
from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.storage.tables import LiveRound
from dealer_trainer.school.storage.transactions import transaction
from tests.browser.test_classroom import begin_first_class, confirm, press
from tests.browser.visits import DESKTOP, PHONE, give
from tests.school_builders import PASSWORD, a_wrong_answer, asked_in, drill_set, live_round, school

WEEK = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def join(visits, code, name):
    page = visits.page("cdn-down", PHONE)
    page.goto(f"/join/{code}")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, "Join")
    expect(page.locator("main")).to_contain_text("Day 1 of 5")
    return page


def on_screen(db):
    db.expire_all()
    return hosting.item_on_screen(db, db.scalar(select(LiveRound))).question()


def test_from_first_start_to_a_verified_record(visits, db):
    teacher, pages = visits.page(), []
    teacher.on("dialog", lambda dialog: dialog.accept())
    teacher.on("load", lambda _page: pages.append(teacher.url))
    begin_first_class(teacher, db)
    teacher.get_by_label("Stud crossover").check()
    for weekday in WEEK:
        teacher.get_by_label(weekday, exact=True).check()
    press(teacher, "Create class")
    code = teacher.locator(".code").inner_text()
    expect(teacher.locator("main")).to_contain_text("Day 1 of 5")
    assert len(pages) <= 5

    press(teacher, "Plan")
    press(teacher, "Edit")
    teacher.fill("[name=live_count]", "2")
    teacher.select_option("[name=exam]", "day")
    teacher.fill("[name=exam_count]", "2")
    press(teacher, "Save")
    press(teacher, "Start the live round")

    zoe, sam = (join(visits, code, name) for name in ("Zoé", "Sam"))
    for phone in (zoe, sam):
        press(phone, "Join in")
    expect(teacher.locator("#turnout")).to_have_text("2 phones are in.")
    teacher.get_by_label("Show the top five").check()
    press(teacher, "Start")
    expect(zoe.locator(".question")).to_be_visible()
    asked = on_screen(db)
    give(zoe, asked, asked.key)

    # Sam's connection drops as he answers, and Kim comes late.
    expect(sam.locator(".question")).to_be_visible()
    sam.context.set_offline(True)
    give(sam, asked, a_wrong_answer(asked) if asked.traps else asked.key)
    expect(sam.locator("#not-sent")).to_be_visible()
    press(kim := join(visits, code, "Kim"), "Join in")
    give(kim, asked, asked.key)
    sam.context.set_offline(False)
    expect(teacher.locator("#turnout")).to_have_text("3 of 3")
    zoe.reload()
    for page in (teacher, zoe, sam, kim):
        expect(page.locator("#verdict")).to_have_count(0)
    teacher.keyboard.press("Space")
    expect(teacher.locator(".spread .is-right b")).to_have_text("2" if asked.traps else "3")
    expect(zoe.locator("#verdict")).to_contain_text("Right.")
    expect(sam.locator("#verdict")).to_contain_text("Not quite." if asked.traps else "Right.")

    press(teacher, "Another like this")
    for phone in (zoe, sam, kim):
        expect(phone.locator(".tally")).to_contain_text("2/3")
    give(zoe, on_screen(db), on_screen(db).key)
    expect(teacher.locator("#turnout")).to_have_text("1 of 3")
    press(teacher, "End the round")
    expect(teacher.locator(".top-five li").first).to_have_text("Zoé")
    expect(zoe.locator("main")).to_contain_text("2 of 2 right")

    press(teacher, "Back to the class")
    press(teacher, "Open the exam")
    expect(teacher.get_by_role("button", name="Close the exam")).to_be_visible()
    press(zoe, "Back to the class")
    zoe.locator(".task", has_text="Third street: exam").get_by_role("button").click()
    zoe.wait_for_url("**/exams/*/1")
    for position, question in enumerate(asked_in(db, find_run(db, zoe.url.split("/")[-2])), 1):
        expect(zoe.locator(".tally")).to_contain_text(f"{position}/2")
        confirm(zoe, question, question.key)
    press(zoe, "Hand in")
    press(teacher, "Close the exam")
    teacher.locator("dt:text('Exam') + dd a").click()
    press(teacher, "Release results")

    # The instructor marks on a phone, and its connection drops too.
    teacher.set_viewport_size(PHONE)
    press(teacher, "Board")
    teacher.locator(".board tr", has_text="Zoé").get_by_role("button", name="Start").click()
    teacher.wait_for_url("**/table-tests/*")
    teacher.context.set_offline(True)
    for place in range(1, 8):
        teacher.click(f"label:has([name=mark-{place}][value='4'])")
    teacher.get_by_label("Note, Pitch").fill("Keep it low")
    expect(teacher.locator("#saved")).to_have_text("Not saved")
    teacher.context.set_offline(False)
    expect(teacher.locator("#saved")).to_have_text("✓ Saved")
    teacher.reload()
    expect(teacher.locator("#score")).to_have_text("80%")
    press(teacher, "Release to the trainee")
    expect(teacher.locator(".board tr", has_text="Zoé")).to_contain_text("80%")
    zoe.reload()
    zoe.get_by_text("Table test · 80%").click()
    expect(zoe.locator("main")).to_contain_text("Keep it low")

    teacher.set_viewport_size(DESKTOP)
    press(teacher, "Zoé")
    press(teacher, "Record of completion")
    teacher.get_by_label("School").fill("Harbour School")
    teacher.get_by_label("Seven-card stud").check()
    teacher.get_by_label("Issue the record all the same").check()
    press(teacher, "Issue the record")
    address = teacher.locator(".record .address").inner_text()
    assert len(re.findall(rb"/Type /Page\b", teacher.pdf())) == 1

    employer = visits.page(viewport=PHONE)
    employer.goto(address)
    # One exam of the two, and no homework: (50 × 50 + 80 × 30) / 100.
    expect(employer.locator(".record")).to_contain_text(re.compile(r"Harbour School.*Zoé.*Course grade\s*49%", re.S))
    press(teacher, "Withdraw it")
    expect(teacher.locator("main .notice")).to_contain_text("withdrawn")
    assert employer.goto(address).status == 404


def test_every_reveal_keeps_its_spread_ruling_and_buttons_on_the_projector(visits, db):
    made = school(db, names=("Zoé", "Sam", "Kim"), count=1)
    page, too_low = visits.as_person(made.owner, "cdn-down"), {}
    for skill in SKILLS:
        live = live_round(db, made.classroom, drill_set(db, made.owner, 1, skills=(skill,)), steps=1)
        with transaction(db):
            asked = hosting.item_on_screen(db, live).question()
            for trainee, given in zip(made.trainees, [*asked.traps.values(), asked.key], strict=False):
                answering.answer(answering.join(db, live, trainee), live, asked, given, None)
            hosting.go_on(db, live)
        page.goto(f"/teach/live/{live.id}")
        for width, height in ((1280, 720), (1920, 1080), (1024, 768)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("dispatchEvent(new Event('resize'))")
            box = page.locator(".reveal").bounding_box()
            if (bottom := box["y"] + box["height"]) > height:
                too_low[skill, width] = bottom
    assert too_low == {}


def test_a_countdown_reveals_at_zero(visits, db):
    made = school(db, count=1)
    live = live_round(db, made.classroom, made.quiz, steps=1)
    live.countdown_seconds = 15
    db.commit()
    page = visits.as_person(made.owner, "cdn-down")
    page.clock.install()
    page.goto(f"/teach/live/{live.id}")
    page.clock.run_for(5_000)
    expect(page.locator(".tally")).to_contain_text("Answered")
    page.clock.run_for(12_000)
    expect(page.locator("#verdict")).to_be_visible()
