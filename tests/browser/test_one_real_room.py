"""A small room's training manager, from the room's tables to a corrected key."""

import csv

from playwright.sync_api import expect

from dealer_trainer.engine import SpreadLimit, Stakes
from tests.browser.test_classroom import begin_first_class, confirm, join_and_start, press

# The last key is wrong: the manual says “Wait”.
QUIZ = "".join(
    f"{number}. What does house rule {number} say?\na) Wait\nb) Stop\nAnswer: a\n\n" for number in range(1, 10)
)
QUIZ += "10. What does the last house rule say?\na) Wait\nb) Stop\nAnswer: b\n"
TABLES = {"stud": SpreadLimit(0, 1, (5,), currency="$"), "stud8": Stakes(1, 3, 10, 20, currency="$")}


def set_up_the_room(teacher):
    press(teacher, "Settings")
    press(teacher, "Room")
    teacher.get_by_text("Varied stakes").click()
    for number, sign, ante, bring_in, game in ((1, "1-5", "", "", "stud"), (2, "$10/$20", "1", "3", "stud8")):
        row = teacher.get_by_role("group", name=f"Table {number}")
        for label, typed in (("Stakes", sign), ("Ante", ante), ("Bring-in", bring_in)):
            row.get_by_label(label).fill(typed)
        for tick in row.get_by_role("checkbox").all():
            tick.set_checked(tick.get_attribute("value") == game)
    press(teacher, "Save")
    expect(teacher.locator("main")).to_contain_text("$1-$5 spread, no ante")


def add_dealt_questions(teacher, skill, game):
    teacher.get_by_text("Add a section").click()
    teacher.select_option("[name=skill]", skill)
    for tick in teacher.locator("form:has([name=skill]) [name=game]").all():
        tick.set_checked(tick.get_attribute("value") == game)
    teacher.fill("[name=count]", "1")
    press(teacher, "Add questions")


def sit(page, asked, last_answer):
    for position, question in enumerate(asked, 1):
        expect(page.locator(".tally")).to_contain_text(f"{position}/12")
        page.wait_for_load_state()
        if question.hand:
            assert question.hand.table.stakes == TABLES[question.room.game.id]
            confirm(page, question, question.key)
        else:
            expect(page.locator(".house-mark")).to_contain_text("House question · House manual")
            page.locator(".choices").get_by_text(last_answer if position == 10 else "Wait").click()
            press(page, "Confirm")
    press(page, "Hand in")


def exported_marks(teacher):
    press(teacher, "Gradebook")
    with teacher.expect_download() as download:
        press(teacher, "Export CSV")
    lines = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    return [(line[0], line[3], line[4], line[6]) for line in lines[1:]]


def test_a_rooms_tables_and_questions_make_an_exam_whose_key_can_be_corrected(visits, db):
    teacher = visits.page()
    begin_first_class(teacher, db)
    teacher.get_by_label("No course").check()
    press(teacher, "Create class")
    code = teacher.locator(".code").inner_text()
    set_up_the_room(teacher)

    press(teacher, "Teach")
    teacher.get_by_text("Your own questions").click()
    press(teacher, "Paste or upload many")
    teacher.get_by_label("Paste your questions").fill(QUIZ)
    press(teacher, "Check them")
    teacher.get_by_label("Topic").fill("House manual")
    teacher.get_by_label("Add to a set").select_option("new")
    press(teacher, "Keep 10 questions")
    add_dealt_questions(teacher, "next-bet", "stud")
    add_dealt_questions(teacher, "bring-in", "stud8")
    press(teacher, "Assign to Autumn")
    teacher.get_by_text("Each their own deal").click()
    teacher.get_by_label("Pass mark").fill("100")
    press(teacher, "Assign")
    exam = teacher.url

    for name, last_answer in (("Ann", "Wait"), ("Bo", "Stop")):
        page, asked = join_and_start(visits, db, code, name, "cdn-down", length=12)
        assert [question.skill.id for question in asked] == ["house"] * 10 + ["next-bet", "bring-in"]
        sit(page, asked, last_answer)
    assert exported_marks(teacher) == [("Ann", "11", "12", "Not passed"), ("Bo", "12", "12", "Pass")]

    teacher.goto(f"{exam}/questions")
    teacher.locator("#q10").get_by_text("Correct the key").click()
    teacher.get_by_label("Wait").check()
    press(teacher, "See whose marks move")
    expect(teacher.locator("tbody tr")).to_contain_text(["11/12 → 12/12", "12/12 → 11/12"])
    press(teacher, "Correct the key and regrade")
    expect(teacher.locator("main")).to_contain_text("2 scores have moved")
    assert exported_marks(teacher) == [("Ann", "12", "12", "Pass"), ("Bo", "11", "12", "Not passed")]
