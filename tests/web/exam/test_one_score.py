"""An attempt has one score, wherever it is shown."""

import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.web.actors import SECTION, Teacher, by_skill_total, id_in, score_on, under
from tests.web.client import text

pytestmark = pytest.mark.slow


@pytest.fixture
def teacher(app):
    return Teacher(app)


def finished(teacher, pattern, kind="exam", drill_set=None):
    """Ann's attempt, with its results out."""
    assignment = teacher.assign(drill_set or teacher.new_set(len(pattern)), kind=kind)
    run = teacher.trainee().start(assignment).answer(pattern)
    if kind == "exam":
        run.hand_in()
        teacher.do(assignment, change="release")
    return assignment, run


def result_pages(teacher, assignment, run):
    theirs = [run.review, assignment, teacher.page_of("Ann"), f"{teacher.classroom}/gradebook"]
    pages = {address: teacher.reads(address) for address in [*theirs, f"{teacher.classroom}/sheets"]}
    return pages | {f"Ann's {address}": run.user.reads(address) for address in ("/class", run.review)}


def spreadsheet_line(teacher):
    return [
        cell.value for cell in load_workbook(BytesIO(teacher.get(f"{teacher.classroom}/grades.xlsx").data)).active[2]
    ]


@pytest.mark.parametrize(("kind", "pattern"), [("practice", "+--+-"), ("exam", "+--+."), ("exam", "+-.+-")])
def test_every_view_shows_one_score_after_a_void_and_an_override(teacher, kind, pattern):
    teacher.do(two_skills := teacher.new_set(3), **SECTION | {"skill": "first-to-act"}, count=2)
    assignment, run = finished(teacher, pattern, kind, two_skills)
    teacher.void(assignment, 2)
    teacher.override(run, 3, "right")
    for name, page in result_pages(teacher, assignment, run).items():
        assert "75%" in page and "✓ Pass" in page, name
    assert teacher.grades()["Ann"] == ("75", "3", "4", "Pass") and spreadsheet_line(teacher)[2:5] == [75, 3, 4]
    if kind == "practice":
        summary = run.user.get(run.address)
        assert "3 of 4 right" in text(summary) and by_skill_total(summary) == (3, 4)
        assert re.findall(r"(\d)\. ", under(summary, "To look at again")) == ["5"]
    for review in (teacher.get(run.review), run.user.get(run.review)):
        assert score_on(review) == by_skill_total(review) == (3, 4)


def test_a_blank_that_is_marked_right_is_right_in_the_export_and_by_question(teacher):
    exam = teacher.assign()
    run = teacher.trainee().start(exam).answer("+").hand_in()
    teacher.override(run, 2, "right")
    (stored,) = teacher.data_of("Ann")["rounds"]
    assert stored["score"] == {"right": 2, "out_of": 3}
    assert [(one["position"], one["right"]) for one in stored["amendments"]] == [(2, True)]
    assert teacher.reads(f"{exam}/questions").count("No answer") == 1
    (unreleased,) = run.user.get("/account/data").json["rounds"]
    assert (unreleased["score"], unreleased["amendments"]) == (None, [])


def test_by_skill_counts_the_questions_left_blank(teacher):
    _, run = finished(teacher, "+..")
    assert by_skill_total(teacher.get(run.review)) == teacher.score(run) == (1, 3)


def test_a_practice_cut_short_by_its_clock_has_one_score(teacher, later):
    run = teacher.trainee().start(teacher.assign(kind="practice", minutes=5)).answer("+")
    later(minutes=6)
    summary = run.user.get(run.address)
    assert "1 of 3 right" in text(summary) and by_skill_total(summary) == teacher.score(run) == (1, 3)


@pytest.mark.parametrize("kind", ["exam", "practice"])
@pytest.mark.parametrize("change", ["void", "override"])
def test_progress_forgets_a_miss_that_is_voided_or_marked_right_and_remembers_it_when_undone(teacher, kind, change):
    assignment, run = finished(teacher, "-", kind)

    def held_against_her():
        pages = run.user.reads("/progress"), teacher.reads(f"{teacher.page_of('Ann')}/progress")
        return {*("1 miss in" in page for page in pages), "✗ Wrong" in run.user.reads("/mistakes")}

    assert held_against_her() == {True}
    for mark, held in (("right", False), ("wrong", True)):
        teacher.void(assignment, 1) if change == "void" else teacher.override(run, 1, mark)
        assert held_against_her() == {held}


def test_an_answer_marked_wrong_becomes_a_mistake_that_is_not_yet_put_right(teacher):
    _, run = finished(teacher, "+")
    assert "Nothing here" in run.user.reads("/mistakes")
    teacher.override(run, 1, "wrong")
    assert "✗ Wrong" in run.user.reads("/mistakes") and "Put right since" not in run.user.reads("/mistakes")


def test_progress_follows_an_answer_that_is_changed_after_a_reopening(teacher):
    _, run = finished(teacher, "-")
    assert "1 miss in" in run.user.reads("/progress")
    teacher.reopen(run)
    assert "No trap stands out" in run.answer("+").hand_in().user.reads("/progress")


@pytest.mark.parametrize("kind", ["exam", "practice"])
def test_with_everything_voided_there_is_nothing_to_mark(teacher, kind):
    assignment, run = finished(teacher, "+-", kind)
    teacher.void(assignment, 1, 2)
    pages = result_pages(teacher, assignment, run)
    pages |= {"csv": teacher.grades()["Ann"][-1], "xlsx": spreadsheet_line(teacher)[6]}
    if kind == "practice":
        pages["summary"] = run.user.reads(run.address)
    for name, page in pages.items():
        assert not re.search(r"\bPass\b(?! mark)|Not passed", page), name
        assert "Nothing to mark" in page, name


@pytest.mark.parametrize(("first", "mark", "then"), [("+", "wrong", "-"), (".", "right", "-"), ("-", "right", "+")])
def test_an_override_ends_when_the_trainee_changes_that_answer(teacher, first, mark, then):
    _, run = finished(teacher, first)
    teacher.override(run, 1, mark)
    teacher.reopen(run)
    assert teacher.score(run.answer(first)) == (mark == "right", 1), "The same answer again changes nothing."
    for answer in (then, "+", "-"):
        assert teacher.score(run.answer(answer)) == (answer == "+", 1)


def test_class_totals_leave_out_a_removed_trainee_until_they_are_put_back(teacher):
    exam, _ = finished(teacher, "+")
    teacher.trainee("Bob").start(exam).answer("-").hand_in()
    teacher.trainee("Cyd").start(exam).hand_in()
    removed = [teacher.page_of(name) for name in ("Bob", "Cyd")]

    def totals():
        by_question = re.search(r"\d/\d", teacher.reads(f"{exam}/questions"))[0]
        maps = [teacher.get(f"{teacher.classroom}/heat-map?assignment={chosen}") for chosen in ("", id_in(exam))]
        return by_question, *(re.search(r"\d of \d", under(page, "By skill and trap"))[0] for page in maps)

    before = totals()
    for trainee in removed:
        teacher.do(f"{trainee}/remove")
    assert totals() == ("1/1", "0 of 1", "0 of 1") != before
    for trainee in removed:
        teacher.do(f"{trainee}/restore")
    assert totals() == before


def test_the_data_export_has_the_answers_from_before_a_reopening_and_their_marks_once_released(teacher):
    exam = teacher.assign()
    run = teacher.trainee().start(exam).answer("-+").hand_in()
    given = {answer["position"]: answer["given"] for answer in teacher.data_of("Ann")["rounds"][0]["answers"]}
    teacher.reopen(run)
    run.answer("+++").hand_in()

    def kept(data):
        (reopening,) = data["rounds"][0]["amendments"]
        return {one["position"]: (one["given"], one.get("correct")) for one in reopening["answers"]}

    marked = {1: (given[1], False), 2: (given[2], True)}
    assert kept(teacher.data_of("Ann")) == marked
    assert kept(run.user.get("/account/data").json) == {1: (given[1], None), 2: (given[2], None)}
    teacher.do(exam, change="release")
    assert kept(run.user.get("/account/data").json) == marked
