import csv

from playwright.sync_api import expect
from sqlalchemy import select

from dealer_trainer.school.storage.tables import Person, Run
from tests.browser.visits import PHONE, give
from tests.school_builders import PASSWORD, a_wrong_answer, asked_in, invitation_token, school


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def join_and_start(visits, db, code, name, mode, length=5):
    page = visits.page(mode, PHONE)
    page.goto("/")
    press(page, "Join or sign in")
    press(page, "First time? Join a class")
    page.fill("[name=code]", code.lower())
    press(page, "Continue")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, "Join")
    press(page, "Start")
    expect(page.locator(".tally")).to_contain_text(f"1/{length}")
    return page, asked_in(db, db.scalar(select(Run).join(Person).where(Person.name == name)))


def confirm(page, question, answer, javascript=True):
    give(page, question, answer, javascript)
    if question.skill.kind.id in ("seat", "choice"):
        press(page, "Confirm")


def begin_first_class(teacher, db):
    teacher.goto(f"/invitation/{invitation_token(db, first=True)}")
    teacher.get_by_label("Your name").fill("Instructor")
    teacher.get_by_label("Choose a password").fill(PASSWORD)
    press(teacher, "Create account")
    press(teacher, "New class")
    teacher.get_by_label("Class name").fill("Autumn")


def test_from_first_start_to_exported_grades(visits, db):
    teacher = visits.page(timezone_id="Europe/Paris")
    teacher.on("dialog", lambda dialog: dialog.accept())
    begin_first_class(teacher, db)
    teacher.get_by_label("No course").check()
    expect(teacher.get_by_label("Time zone")).to_have_value("Europe/Paris")
    press(teacher, "Create class")
    code = teacher.locator(".code").inner_text()
    press(teacher, "Teach")
    teacher.get_by_text("Drill sets").click()
    press(teacher, "New set")
    teacher.get_by_label("What to practise").select_option("")
    press(teacher, "Create set")
    teacher.select_option("[name=level]", "3")
    teacher.select_option("[name=skill]", "first-to-act")
    teacher.fill("[name=count]", "3")
    press(teacher, "Add questions")
    teacher.get_by_text("Add a section").click()
    teacher.select_option("[name=level]", "3")
    teacher.select_option("[name=skill]", "split-pot")
    teacher.fill("[name=count]", "2")
    press(teacher, "Add questions")
    press(teacher, "Assign to Autumn")
    teacher.get_by_text("Each their own deal").click()
    teacher.get_by_label("Time limit in minutes").fill("20")
    press(teacher, "Assign")

    sam, asked = join_and_start(visits, db, code, "Sam", "no-javascript")
    press(sam, "Skip ›")
    for position, question in enumerate(asked[1:], 2):
        expect(sam.locator(".tally")).to_contain_text(f"{position}/5")
        confirm(sam, question, a_wrong_answer(question) if position == 2 else question.key, javascript=False)
    expect(sam.locator(".lead")).to_contain_text("1 question has no answer")
    press(sam, "Hand in")

    zoe, asked = join_and_start(visits, db, code, "Zoé", "cdn-down")
    confirm(zoe, asked[0], asked[0].key)
    expect(zoe.locator(".tally")).to_contain_text("2/5")
    zoe.wait_for_load_state()
    zoe.context.set_offline(True)
    confirm(zoe, asked[1], asked[1].key)
    expect(zoe.locator("#not-sent")).to_be_visible()
    expect(zoe.locator(f"[name=answer][value='{asked[1].key}']")).to_be_checked()
    expect(teacher.locator("[data-live]")).to_contain_text("Under way: 1 · finished: 1", timeout=10_000)

    # Her phone dies, and she signs in on another.
    zoe = visits.page(viewport=PHONE)
    zoe.goto(f"/sign-in?code={code}")
    zoe.get_by_label("Your name").fill("zoe")
    zoe.get_by_label("Password").fill(PASSWORD)
    press(zoe, "Sign in")
    press(zoe, "Resume")
    for position, question in enumerate(asked[1:], 2):
        expect(zoe.locator(".tally")).to_contain_text(f"{position}/5")
        zoe.wait_for_load_state()
        confirm(zoe, question, question.key)
    press(zoe, "Hand in")
    expect(zoe.locator("main")).to_contain_text("Your instructor will release the results")

    press(teacher, "Release results")
    press(teacher, "Gradebook")
    with teacher.expect_download() as download:
        press(teacher, "Export CSV")
    grades = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(line[0], line[2], line[6]) for line in grades[1:]] == [("Sam", "60", "Not passed"), ("Zoé", "100", "Pass")]
    zoe.reload()
    expect(zoe.locator("main")).to_contain_text("100%")


def test_the_projector_reveals_goes_on_and_goes_back_by_key(visits, db):
    made = school(db)
    page = visits.as_person(made.owner)
    page.goto(f"/teach/sets/{made.quiz.id}")
    page.get_by_role("button", name="Present").click()
    page.get_by_role("button", name="Start with no phones").click()
    expect(page.locator(".tally")).to_contain_text("1/5")
    expect(page.locator("#ruling")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator("#ruling")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".tally")).to_contain_text("2/5")
    expect(page.locator("#ruling")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".tally")).to_contain_text("1/5")
