"""Each rule by which Moodle and Canvas import grades.

Moodle's are from its manual's page "Grade import", and from its CSV importer. Canvas's are from its importer,
`lib/gradebook_importer.rb`.
"""

import csv
from io import StringIO

import pytest

from tests.web.actors import Teacher, id_in
from tests.web.teach.test_rosters import preview

ROSTER = "First name,Surname,Email,ID number\nZoé,Le Gall,Zoe.LeGall@example.org,00042\nAl,King,,007\nBo,Lund,,"
FILES = ("moodle-by-email", "moodle-by-id_number", "canvas")


@pytest.fixture
def teacher(app):
    """Zoé has two of three on a quiz, Al is excused, and Bo has yet to sit it."""
    made = Teacher(app)
    made.quiz = made.assign(title="Quiz")
    made.trainee("Zoé Le Gall").start(made.quiz).answer("++-").hand_in()
    made.form(preview(made, names=ROSTER)).send()
    made.do(f"{made.page_of('Al King')}/excuse", work=id_in(made.quiz))
    return made


def file(teacher, name):
    return teacher.get(f"{teacher.classroom}/lms/{name}.csv").data.decode("utf-8")


def rows(teacher, name):
    return list(csv.reader(StringIO(file(teacher, name))))


def test_both_take_utf_8_and_commas_in_any_language(teacher):
    teacher.get("/?lang=fr")
    for name, heading in zip(FILES, ("Email address,", "ID number,", "Student,ID,"), strict=True):
        assert file(teacher, name).startswith(heading) and "Zoé" in file(teacher, name)
        assert len({len(row) for row in rows(teacher, name)}) == 1


def test_moodle_matches_an_email_as_it_is_written_and_takes_no_row_without_one(teacher):
    assert rows(teacher, "moodle-by-email") == [
        ["Email address", "Name", "Quiz", "Table test", "Course grade"],
        ["Zoe.LeGall@example.org", "Zoé Le Gall", "66", "-", "66"],
    ]


def test_moodle_matches_an_id_number_with_its_zeros(teacher):
    assert [row[0] for row in rows(teacher, "moodle-by-id_number")] == ["ID number", "007", "00042"]


def test_moodle_takes_only_a_number_up_to_100_or_a_dash_for_no_grade(teacher):
    assert [row[2:] for row in rows(teacher, "moodle-by-id_number")[1:]] == [["-", "-", "-"], ["66", "-", "66"]]


def test_neither_is_given_someone_who_has_left(teacher):
    teacher.do(f"{teacher.page_of('Zoé')}/remove")
    assert not any("Zoé" in file(teacher, name) for name in FILES)


def test_canvas_needs_its_five_columns_first_and_takes_the_points_from_the_second_row(teacher):
    assert rows(teacher, "canvas")[:2] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz", "Table test", "Course grade"],
        ["Points Possible", "", "", "", "", "100", "100", "100"],
    ]


def test_canvas_matches_by_sis_id_then_login_then_name_and_its_own_id_is_left_empty(teacher):
    assert [row[:5] for row in rows(teacher, "canvas")[2:]] == [
        ["King, Al", "", "007", "", "Autumn"],
        ["Le Gall, Zoé", "", "00042", "Zoe.LeGall@example.org", "Autumn"],
        ["Lund, Bo", "", "", "", "Autumn"],
    ]


def test_canvas_takes_ex_for_excused_and_a_blank_for_no_grade(teacher):
    teacher.do(f"{teacher.page_of('Bo Lund')}/excuse", work="table-test")
    assert [row[5:] for row in rows(teacher, "canvas")[2:]] == [["EX", "", ""], ["66", "", "66"], ["", "EX", ""]]


def test_canvas_is_given_no_heading_that_it_would_drop_confuse_or_take_for_its_own_assignment(teacher):
    drill_set = teacher.new_set(1)
    for title in ("Quiz [2]", "Quiz", "Quiz (2)", "Final Grade check", "Section", "Table test", "=1+1"):
        teacher.assign(drill_set, title=title)
    assert rows(teacher, "canvas")[0][5:] == [
        *("Quiz", "Quiz [2]", "Quiz [3]", "Quiz [2] [2]", "Final grade check", "Section [2]", "Table test [2]"),
        *("'=1+1", "Table test", "Course grade"),
    ]


def test_canvas_takes_no_trainee_for_its_row_of_points(teacher):
    teacher.trainee("Points Possible")
    assert file(teacher, "canvas").count("Points Possible") == 1 and "Points possible" in file(teacher, "canvas")


def test_the_page_counts_who_is_in_each_file_and_names_who_lacks_what(teacher):
    page = teacher.reads(f"{teacher.classroom}/lms")
    assert "by email Trainees in it: 1 of 3" in page and "by ID number Trainees in it: 2 of 3" in page
    assert "Al King No email Bo Lund No email · No ID number" in page and "Zoé" not in page
    teacher.new_class("Winter")
    assert "Moodle never matches by name." in teacher.reads(f"{teacher.classroom}/lms")
