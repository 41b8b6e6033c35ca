"""Checking a roster: no guess is final."""

import re
from io import BytesIO

import pytest

from tests.formats.test_roster import SAMPLES, workbook
from tests.web.actors import Teacher, saying
from tests.web.client import text


@pytest.fixture
def teacher(app):
    return Teacher(app)


def preview(teacher, data=None, names=""):
    return teacher.post(
        f"{teacher.classroom}/trainees", {"names": names} | ({"file": (BytesIO(data), "a")} if data else {})
    )


def enrolled(teacher):
    return re.findall(r'<strong dir="auto">([^<]+)', teacher.get(f"{teacher.classroom}/trainees").text)


def test_a_gradebook_is_shown_whole_with_why_each_row_is_left_out_and_sorted_by_surname(teacher):
    page = preview(teacher, (SAMPLES / "gradebook-export.csv").read_bytes())
    assert all(said in text(page) for said in ("D · Section", "The column headings.", "No name in the chosen column."))
    assert text(page).count("Looks like a total, a footer or a test account.") == 2
    teacher.form(page).send()
    assert enrolled(teacher) == ["Per Lund", "Zoé Marchal", "Nia Okafor"]


def test_names_with_no_known_surname_are_sorted_in_among_those_with_one(teacher):
    teacher.form(preview(teacher, b"First name,Surname\nPer,Lund\nNia,Okafor", "Anna Zed\nZoe Adam")).send()
    assert enrolled(teacher) == ["Zoe Adam", "Per Lund", "Nia Okafor", "Anna Zed"]


def test_a_row_that_was_left_out_and_another_sheet_can_be_taken(teacher):
    page = preview(teacher, workbook([["Name"], ["Al King"], ["Morning Team"], ["Tom Hill"]], [["Léa Roy"]]))
    form = teacher.form(page)
    assert form.fields["row"] == ["0-1", "0-3"]
    form.send(row=["0-1", "0-2", "1-0"])
    assert enrolled(teacher) == ["Al King", "Léa Roy", "Morning Team"]


def test_a_name_that_the_class_has_in_another_order_is_unticked_and_can_be_ticked(teacher):
    teacher.form(preview(teacher, names="ROY Léa\nLee Martin")).send()
    page = preview(teacher, names="Léa Roy\nMartin Lee\nAl King")
    assert "Already in this class as ROY Léa?" in text(page) and teacher.form(page).fields["row"] == ["0-2"]
    teacher.form(page).send(row=["0-1"])
    assert enrolled(teacher) == ["Martin Lee", "Lee Martin", "ROY Léa"]


def test_pasted_names_are_taken_along_with_a_file(teacher):
    teacher.form(preview(teacher, b"Name\nAl King", "Tom Hill\nal king")).send()
    assert enrolled(teacher) == ["Al King", "Tom Hill"]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"row": ["0-0", "0-1"]}, "Two trainees cannot have one name"),
        ({"name-0-0": " "}, "cannot be empty"),
        ({"name-0-0": "x" * 81}, "the limit is 80"),
        ({"row": []}, "Tick at least one row"),
    ],
)
def test_a_refusal_adds_nobody_and_keeps_what_was_typed(teacher, changes, said):
    refused = teacher.form(preview(teacher, names="Al King\nAl King\nTom Hill")).send(
        **changes, **{"name-0-2": "Tom H"}
    )
    assert refused.status_code == 422 and saying(refused, said) and text(refused).count(said) == 1
    assert enrolled(teacher) == []
    assert teacher.forms(refused)[0]["name-0-2"] == "Tom H"


def test_a_roster_is_its_own_classs_and_is_kept_for_a_day(teacher, later):
    address = preview(teacher, names="Al King").request.path
    teacher.new_class("Winter")
    assert "Al King" not in teacher.get(f"{teacher.classroom}/roster/{address.rpartition('/')[2]}").text
    assert "Al King" not in teacher.get(f"/desk/hands?upload={address.rpartition('/')[2]}").text
    assert "Al King" in teacher.get(address).text
    later(days=1, seconds=1)
    assert "sent over a day ago" in teacher.reads(address)
