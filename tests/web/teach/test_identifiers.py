"""A trainee's email and ID number: from a roster, by hand, and as personal data."""

import csv
import re
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook
from sqlalchemy import select

from dealer_trainer.school.storage.tables import Enrolment
from tests.tables import rows_in, tables_in
from tests.web.actors import Teacher
from tests.web.client import Browser, text
from tests.web.site import Site
from tests.web.teach.test_rosters import preview

HEADS = "Name,Email,ID number\n"
AL = "Al King,al@example.org,007\n"


@pytest.fixture
def teacher(app):
    return Teacher(app)


def kept(teacher):
    lines = csv.DictReader(StringIO(teacher.get(f"{teacher.classroom}/grades.csv").data.decode("utf-8-sig")))
    return {line["Name"]: (line.get("Email", ""), line.get("ID number", "")) for line in lines}


def edit(teacher, who, **changes):
    return teacher.form(teacher.page_of(who), "Save").send(**changes)


@pytest.mark.both_databases
def test_a_rosters_are_kept_and_exported_as_text(teacher):
    page = preview(teacher, names=HEADS + AL + "Tom Hill,,")
    assert "al@example.org · 007" in text(page)
    teacher.form(page).send()
    assert kept(teacher) == {"Al King": ("al@example.org", "007"), "Tom Hill": ("", "")}
    sheet = load_workbook(BytesIO(teacher.get(f"{teacher.classroom}/grades.xlsx").data)).active
    assert [cell.value for cell in sheet[2][:3]] == ["Al King", "al@example.org", "007"]


def test_the_columns_can_be_picked_or_left_out(teacher):
    address = preview(teacher, names="Al King,007,al@example.org\nTom Hill,008,tom@example.org").request.path
    picked = f"{address}?name-column-0=0&surname-column-0=&email-column-0=&id_number-column-0=1"
    teacher.post(picked, {"row": ["0-0", "0-1"]})
    assert kept(teacher) == {"Al King": ("", "007"), "Tom Hill": ("", "008")}


def test_a_roster_fills_in_those_who_have_joined_and_overwrites_nothing(teacher):
    for name in ("al king", "Tom Hill", "Léa Roy", "Bo"):
        teacher.trainee(name)
    edit(teacher, "Tom Hill", id_number="500")
    edit(teacher, "Bo", email="BO@example.org")
    others = "Tom Hill,tom@example.org,501\nLéa Roy,,1001\nLéa Roy,,1002\nBo Lund,bo@example.org,9"
    page = preview(teacher, names=HEADS + AL + others)
    assert teacher.form(page).fields["row"] == ["0-1"] and "Already in this class as Bo?" in text(page)
    assert "1 trainee updated." in text(teacher.form(page, "Save").send())
    unchanged = {"Tom Hill": ("", "500"), "Léa Roy": ("", ""), "Bo": ("BO@example.org", "")}
    assert kept(teacher) == {"al king": ("al@example.org", "007")} | unchanged


def test_one_that_is_shared_or_damaged_is_left_out_and_the_row_says_why(teacher):
    rows = "Al King,home@example.org,007\nJo King,Home@example.org,1.23457E+11"
    page = preview(teacher, names=HEADS + rows)
    assert text(page).count("is on more than one row. It is not kept.") == 2
    assert "A spreadsheet has rounded the ID number to 1.23457E+11." in text(page)
    teacher.form(page).send()
    assert kept(teacher) == {"Al King": ("", "007"), "Jo King": ("", "")}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"email": "AL@example.org"}, "Al King already has “AL@example.org”."),
        ({"id_number": " 007 "}, "Al King already has “007”."),
        ({"email": "tom at home"}, "is not an email address."),
        ({"id_number": "9" * 256}, "the limit is 255"),
    ],
)
def test_a_refused_edit_changes_nothing(teacher, changes, said):
    teacher.form(preview(teacher, names=HEADS + AL + "Tom Hill,,")).send()
    assert said in text(edit(teacher, "Tom Hill", name="Thomas", **changes))
    assert kept(teacher)["Tom Hill"] == ("", "")


def test_a_second_tab_undoes_nothing_and_another_class_has_its_own(teacher):
    teacher.trainee("Ann")
    stale = teacher.form(teacher.page_of("Ann"), "Save")
    edit(teacher, "Ann", email="ann@example.org")
    stale.send(id_number="007")
    assert kept(teacher) == {"Ann": ("ann@example.org", "007")}
    teacher.new_class("Winter")
    teacher.form(preview(teacher, names=HEADS + AL)).send()
    assert kept(teacher) == {"Al King": ("al@example.org", "007")}


def test_a_removed_trainee_is_not_put_back_beside_someone_who_has_their_id(teacher):
    teacher.form(preview(teacher, names=HEADS + AL)).send()
    teacher.do(f"{(al := teacher.page_of('Al King'))}/remove")
    teacher.form(preview(teacher, names=HEADS + "Albert King,,007")).send(row="0-1")
    assert "Albert King already has “007”." in text(teacher.post(f"{al}/restore"))
    teacher.form(al, "Save").send(id_number="")
    teacher.do(f"{al}/restore")


def test_they_are_in_both_copies_of_a_persons_data_and_go_when_they_are_erased(teacher, engine):
    ann = teacher.trainee("Ann")
    teacher.form(preview(teacher, names=HEADS + "Ann,ann@example.org,ID-007")).send()
    known_as = [{"class": "Autumn", "name": "Ann", "email": "ann@example.org", "id_number": "ID-007"}]
    assert ann.get("/account/data").json["known_as"] == teacher.data_of("Ann")["known_as"] == known_as
    preview(teacher, names=HEADS + "Ann,ann@example.org,ID-007")
    teacher.do(f"{teacher.page_of('Ann')}/erase", confirm="Ann")
    everything = str(rows_in(engine, tables_in(engine)))
    assert "ann@example.org" not in everything and "ID-007" not in everything


@pytest.mark.slow
def test_no_page_shows_them_but_the_trainees_own_and_the_downloads(app, db):
    site = Site(app, db)
    for number, place in enumerate(db.scalars(select(Enrolment)), 1):
        place.email, place.id_number = f"private-{number}@example.org", f"private-{number}"
    db.commit()
    shown = set()
    for method, address, role in site.requests():
        if method == "GET":
            browser = Browser(app).become(site.people[role]) if site.people[role] else Browser(app)
            if b"private-" in browser.get(address, buffered=True).data:
                shown.add(re.sub(r"/teach/\w+/\d+", "", address))
    assert shown == {"", "/data", "/account/data", "/grades.csv", "/lms/moodle-by-email.csv", "/lms/canvas.csv"}


def test_a_row_says_when_it_differs_from_what_is_stored_or_has_nothing_to_add(teacher):
    teacher.form(preview(teacher, names=HEADS + AL + "Tom Hill,,")).send()
    page = preview(teacher, names=HEADS + "Al King,,4412\nTom Hill,al@example.org,")
    assert "with another email or ID number" in text(page) and "This only adds" not in text(page)
    assert teacher.form(page).fields["row"] == []
    assert "updated" not in text(teacher.form(page).send(row=["0-2"]))


def test_the_preview_names_who_joined_under_another_name_and_a_row_can_be_given_to_them(teacher):
    teacher.trainee("Tom Reed")
    page = preview(teacher, names=HEADS + "Thomas Reed,tom@example.org,008")
    assert "In the class, but not on this roster: Tom Reed." in text(page)
    teacher.form(page).send(**{"name-0-1": "Tom Reed"})
    assert kept(teacher) == {"Tom Reed": ("tom@example.org", "008")}


@pytest.mark.parametrize("row", ["Al King,,", "Albert King,,007"])
def test_a_roster_does_not_bring_back_someone_who_was_removed_unless_they_are_ticked(teacher, row):
    teacher.form(preview(teacher, names=HEADS + AL)).send()
    teacher.do(f"{teacher.page_of('Al King')}/remove")
    page = preview(teacher, names=HEADS + row)
    assert "Al King was removed from this class." in text(page) and teacher.form(page).fields["row"] == []
