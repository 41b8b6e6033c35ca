"""Finding a roster's emails and ID numbers."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from dealer_trainer.formats.roster import identifiers_in, read_roster


def first_person(data):
    sheet = read_roster(data if isinstance(data, bytes) else data.encode())[0]
    return identifiers_in(next(line.row for line in sheet.lines() if not line.left_out), sheet.identifier_columns)


BOTH, EMAIL_ALONE = ("Al.King@example.org", "00123"), ("Al.King@example.org", "")
ROSTERS = {
    "Moodle": ("First name,Last name,ID number,Institution,Email address\nAl,King,00123,,Al.King@example.org", BOTH),
    "Moodle in French": (
        "Prénom;Nom de famille;Numéro d’identification;Adresse de courriel\nAl;King;00123;Al.King@example.org",
        BOTH,
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section\n Points Possible,,,,\n"
        '"King, Al",4410,00123,Al.King@example.org,Day',
        BOTH,
    ),
    "Canvas with no SIS ID": ('Student,ID,SIS Login ID,Section\n"King, Al",4410,Al.King@example.org,Day', EMAIL_ALONE),
    "a casino's staff": (
        "Employee #,Name,Phone,Manager email,Work email\n00123,Al King,5550100,boss@example.org,Al.King@example.org",
        BOTH,
    ),
    "a French school": ("N° étudiant;Nom;Prénom;E-mail\n00123;KING;Al;Al.King@example.org", BOTH),
    "a matricule": ("Matricule\tNom complet\n00123\tAl King", ("", "00123")),
    "a student ID": ("Student ID,Student Name\nS-00123,Al King", ("", "S-00123")),
    "kept as text": ('Name,ID\nAl King,"=""00123"""', ("", "00123")),
    "after an apostrophe": ("Name,ID\nAl King,'00123", ("", "00123")),
    "a form's rows": ("ID,Email,Name\n1,Al.King@example.org,Al King\n2,tom@example.org,Tom Hill", EMAIL_ALONE),
    "a To line": ("To: Al King <Al.King@example.org>; Tom Hill <tom@example.org>", EMAIL_ALONE),
    "typed": ("Al King - Al.King@example.org\nTom Hill - tom@example.org", EMAIL_ALONE),
    "no headings": ("Al King,5550100,Al.King@example.org\nTom Hill,5550101,tom@example.org", EMAIL_ALONE),
    "one not found": ("Name,ID number\nAl King,#N/A\nTom Hill,00124\nBo Lund,00125", ("", "")),
    "someone else's": ("Name,Supervisor email\nAl King,boss@example.org", ("", "")),
}


@pytest.mark.parametrize(("written", "expected"), ROSTERS.values(), ids=ROSTERS)
def test_the_columns_are_found(written, expected):
    assert first_person(written) == expected


def test_a_workbooks_id_is_read_as_it_is_shown():
    cells = [("00123", "@"), (123, "00000"), (123456, "000"), (123, "000\\-000"), (123, '"S"0000'), (123, "0.00")]
    book = Workbook()
    book.active.append(["Name", "ID number"])
    for row, (value, number_format) in enumerate(cells, 2):
        book.active.append(["Al King", value])
        book.active.cell(row, 2).number_format = number_format
    book.save(file := BytesIO())
    (sheet,) = read_roster(file.getvalue())
    read = [identifiers_in(row, sheet.identifier_columns).id_number for row in sheet.rows[1:]]
    assert read == ["00123", "00123", "123456", "000-123", "S0123", "123"]
