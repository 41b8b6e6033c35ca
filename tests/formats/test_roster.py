import io
import json
import sys
import time
import tracemalloc
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from dealer_trainer.drills.words.errors import MESSAGES
from dealer_trainer.formats.names import LONGEST_NAME, tidy
from dealer_trainer.formats.roster import MOST_NAMES, MOST_TEXT, Columns, Sheet, read_pasted, read_roster
from dealer_trainer.formats.roster.workbook import read_sheets
from dealer_trainer.formats.text import Malformed, decode
from tests.formats.roster_kinds import KINDS

SAMPLES = Path(__file__).parent / "rosters"
BOTH = ["Léa Roy", "Tom Hill"]
SHEET = "xl/worksheets/sheet1.xml"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ENTITY = '<row><c t="inlineStr"><is><t>&b;</t></is></c></row>'
TABLE = [
    ["Stud class"],
    [],
    ["N°", "NOM", "Prénom", "Date"],
    [1, "Roy", "Léa", date(2026, 1, 2)],
    [],
    [2, "Hill", "Tom"],
]


def workbook(*sheets, hidden=None):
    book = Workbook()
    book.remove(book.active)
    for position, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if position == hidden else "visible"
        for row in rows:
            sheet.append(row)
        # openpyxl takes the text "=1+1" for a formula.
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_sheet(xml, strings="", folder="xl/", strings_name="sharedStrings.xml", slash="/"):
    def links(**targets):
        each = (f'<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    sheets = '<sheets><sheet name="Class" r:id="worksheet"/></sheets>'
    parts = {
        f"{folder}worksheets/sheet1.xml": xml,
        "_rels/.rels": links(officeDocument=f"{folder}workbook.xml"),
        f"{folder}workbook.xml": f'<workbook xmlns:r="{LINKS}">{sheets}</workbook>',
        f"{folder}_rels/workbook.xml.rels": links(worksheet="worksheets/sheet1.xml", sharedStrings="sharedStrings.xml"),
        folder + strings_name: f"<sst>{strings}</sst>",
    }
    return zipped({name.replace("/", slash): content for name, content in parts.items()})


def with_cells(cells, text="Léa Roy", **layout):
    """A workbook whose cell A1 holds its one shared string, followed by these cells."""
    sheet = f'<worksheet><sheetData><row><c r="A1" t="s"><v>0</v></c>{cells}</row></sheetData></worksheet>'
    return with_sheet(sheet, f"<si><t>{text}</t></si>", **layout)


def uploaded(data):
    return [name for sheet in read_roster(data) for name in sheet.names]


def pasted(text):
    return read_pasted(text)[0].names


def left_out(data):
    return [(line.row.number, line.left_out) for line in read_roster(data)[0].lines() if line.left_out]


def refusal(data):
    with pytest.raises(Malformed) as caught:
        uploaded(data)
    assert MESSAGES[caught.value.code] % caught.value.data
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "Léa Roy\nTom Hill",
        "\ufeff\r\n  Léa \xa0 Roy \r\n\r\nTom Hill\r\n",
        "FULL NAME\rLéa Roy\rTom Hill",
        "Student ID,Student name,Email\nS1,Léa Roy,l@x.fr\nS2,Tom Hill,",
        "last_name,FirstName\nRoy,Léa\nHill,Tom",
        "Surname|Name\nRoy|Léa\nHill|Tom",
        "Nom, Prénom\nRoy, Léa\nHill, Tom",
        "Nom:Prénom\nRoy:Léa\nHill:Tom",
        "Stagiaires;;\nLundi, mardi;;\n;;\nN°;NOM;Prenom(s)\n1;Roy;Léa\n;;\n2;Hill;Tom\nTotal;2;",
        "Ville\tNom et prénom\nParis\tLéa Roy\nLyon\tTom Hill",
        "Nom de l’élève\nLéa Roy\nNom de l’élève\nTom Hill\nTotal : 2",
        "Course name,Trainee\nStud,Léa Roy\nRazz,Tom Hill",
        "sep=~\nGroup~Name\nA~Léa Roy\nB~Tom Hill",
        '"Note","Name"\n"a ""b"",\nc","Léa Roy"\n"", "Tom\nHill"',
        "1,Léa,Roy,l@x.fr\n2,Tom,Hill,t@x.fr",
        "2026-01-02;S1;Léa Roy;06 12 34 56 78\n2026-01-02;S2;Tom Hill;",
        "Léa Roy,Student,1\nTom Hill,Student,2",
        "Spring 2026 roster\n\nLéa Roy\nTom Hill",
        "1. Léa Roy\n2) Tom Hill",
        "- Léa Roy\n•\tTom Hill",
        "Léa Roy\n\tTom Hill",
        "•\tLéa Roy\n•\tTom Hill",
        "Léa Roy <l@x.fr>\nTom Hill, t@x.fr",
    ],
)
def test_layouts(text):
    assert pasted(text) == BOTH
    assert uploaded(text.encode()) == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["Anna Cours", "Jimmy Page", "Doris Day", "Al Class", "June Winter", "Sam Student", "Marie de la Salle"],
        ["Summer Day", "Tom Hill", "Autumn Winter", "Summer D.", "January Day"],
        ["anna cours", "franz list", "max power"],
        ["=1+1", "<b>x</b>", "-x", "@x"],
        ['"Ace Roy', "Tom Hill", '"Doc" Lee'],
        ["Tom Hill", "Tom Hill", "Last", "Cher", "李明", "Student 1"],
    ],
)
@pytest.mark.parametrize("header", [[], ["Name"]])
def test_names_are_kept_as_written(names, header):
    text = "\n".join(header + names)
    assert pasted(text) == names
    assert uploaded(text.encode()) == names
    assert uploaded(workbook([[name] for name in header + names])) == names


@pytest.mark.parametrize("line", (SAMPLES / "expected.tsv").read_text("utf-8").splitlines())
def test_the_sample_files(line):
    name, *people = line.split("\t")
    text = (SAMPLES / name).read_text("utf-8")
    assert uploaded(text.encode()) == pasted(text) == pasted(f"Here it is:\n```csv\n{text}```\nThanks!") == people


@pytest.mark.parametrize("text", KINDS.values(), ids=KINDS)
def test_what_other_programs_write(text):
    assert uploaded(text.encode()) == pasted(text.replace("\n", "\r\n")) == [*BOTH, "Al King"]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        (
            "Roy, Léa\nDe la Cruz, Ana\nTom Hill\nKing, Al, Jr.",
            [("Léa Roy", "Roy"), ("Ana De la Cruz", "De la Cruz"), ("Tom Hill", ""), ("Al King Jr.", "King")],
        ),
        ("Al King, Jr.\nROY Léa\nAJ Hill", [("Al King, Jr.", ""), ("ROY Léa", "ROY"), ("AJ Hill", "")]),
        ("ROY;Léa\nHILL;Tom", [("Léa ROY", "ROY"), ("Tom HILL", "HILL")]),
    ],
)
def test_the_surname_is_known_where_the_roster_shows_it(text, people):
    assert [(line.name, line.surname) for line in read_pasted(text)[0].lines()] == people


@pytest.mark.parametrize("header", ["", "Name\n"])
@pytest.mark.parametrize("line", ["{}, {}", '"{}, {}"', "1. {}, {}", "{}, {}, x@example.org"])
def test_a_surname_may_have_two_words(header, line):
    people = [("Garcia Lopez", "Maria"), ("Martin Ruiz", "Jose Luis"), ("Lloyd Webber", "Summer")]
    for listed in (people[:1], people[:2], people):
        lines = read_pasted(header + "\n".join(line.format(*one) for one in listed))[0].lines()
        found = [(one.name, one.surname) for one in lines if not one.left_out]
        assert found == [(f"{first} {surname}", surname) for surname, first in listed]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_what_follows_two_words_tells_a_surname_from_a_whole_name(separator):
    def read(*rows):
        return pasted("\n".join(map(separator.join, rows)))

    assert read(("Garcia Lopez", "Maria"), ("Martin Ruiz", "Jose")) == ["Maria Garcia Lopez", "Jose Martin Ruiz"]
    for facts in (("Day", "Swing"), ("Dealer", "Supervisor"), ("Reno", "Reno"), ("lroy", "thill"), ("A", "B")):
        assert read(*zip(BOTH, facts, strict=True)) == BOTH


def test_under_a_header_a_filled_row_is_a_person_and_a_lone_heading_is_not():
    table = "Name,Email\nMorning shift,\nTuesday Morning,t@x.fr\nSummer Day,\nGroup A,\nTom Hill,h@x.fr"
    assert pasted(table) == ["Tuesday Morning", "Summer Day", "Tom Hill"]


def test_other_columns_can_be_chosen_from_a_stored_sheet():
    sheet = Sheet.from_data(json.loads(json.dumps(read_pasted("Roy;Léa\nHill;Tom")[0].as_data())))
    assert [line.name for line in sheet.lines(Columns(1, 0))] == BOTH


WESTERN = [
    *("Léa Roy", "Hélène Côté", "François", "Jürgen Müller", "Íñigo Núñez", "Émile Noël", "Zoé", "élodie roy\nRENé"),
    *("Prud’homme\nD’Angelo", "Floc’h", "Seán O’Brien\nZoë Lœb", "Søren Åberg\nÞór Guðnason\nJoão Conceição"),
]
BEYOND = [
    "Łukasz Wałęsa\nMałgorzata Dąbrowska",
    "Иван Петров",
    "山田 太郎\n佐藤 さくら",
    "Şükrü Öztürk",
    "Đặng Thị Ánh",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_lists_of_accented_names_read_rightly(encoding):
    for names in WESTERN if encoding == "cp1252" else WESTERN + BEYOND:
        for text in (names, f"Nom\r\n{names}\r\n"):
            assert uploaded(text.encode(encoding)) == names.split("\n")


@pytest.mark.parametrize("text", ["A♥K♠", "é", "§§§", "E\u0301mile", "🂡 = 1", "# coding: cp1252\nZoé", "+/v8 é"])
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("cover", [[], [["Casino du Lac"], ["Welcome"], ["See next tab"]], [["Name"], ["Stud"]]])
def test_the_roster_is_found_behind_a_cover(cover):
    assert uploaded(workbook(cover, TABLE)) == BOTH


def test_hidden_sheets_are_passed_over():
    assert uploaded(workbook([["Name"], ["Old One"], ["Old Two"]], TABLE, hidden=0)) == BOTH


def test_shared_strings_and_results_are_read_whatever_span_the_sheet_claims():
    sheet = (
        '<worksheet><dimension ref="A1:XFD1048576"/><sheetData><row><c r="XFD1" t="s"><v>0</v></c></row>'
        '<row r="9"><c r="XFD9" t="str"><f>A1</f><v>Tom Hill</v></c></row>'
        '<row r="1048576"><c r="A1048576" s="0"/></row></sheetData></worksheet>'
    )
    strings = "<si><r><t>Léa_x000D_</t></r><r><t>Roy</t></r><rPh><t>x</t></rPh></si>"
    assert uploaded(with_sheet(sheet, strings)) == BOTH


@pytest.mark.parametrize("layout", [{"slash": "\\"}, {"strings_name": "SharedStrings.xml"}, {"folder": ""}], ids=str)
def test_workbooks_open_as_other_programs_pack_them(layout):
    assert uploaded(with_cells("", **layout)) == ["Léa Roy"]


def test_cells_keep_their_places_and_numbers_stay_as_typed():
    ((_title, rows),) = read_sheets(workbook([[], [None, "Léa Roy", 20260001, 2.5, True, date(2026, 1, 2)]]))
    assert rows == [(2, {1: "Léa Roy", 2: "20260001", 3: "2.5", 4: "1", 5: "2026-01-02"})]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_small_workbook_that_asks_for_gigabytes_is_refused():
    assert refusal(with_cells('<c r="XFD6000"><v>1</v></c>')).code == "workbook-too-wide"
    assert refusal(with_cells('<c t="s"><v>0</v></c>' * 5000, "a" * 1_000_000)).code == "workbook-too-wide"


@pytest.mark.parametrize(
    ("code", "data"),
    [
        ("no-names", b""),
        ("no-names", b",\n,\n"),
        ("too-many-rows", b"1\n" * 3000),
        ("no-names", workbook([])),
        ("too-many-names", b"Al\n" * (MOST_NAMES + 1)),
        ("too-large", b"a" * (MOST_TEXT + 1)),
        ("not-a-roster", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        ("not-a-roster", b"%PDF-1.7\n1 0 obj"),
        ("not-a-roster", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("not-a-roster", zipped({"content.xml": "<a/>"})),
        ("not-a-roster", "Léa Roy".encode("utf-16-le")),
        ("workbook-too-wide", with_cells('<c r="XFD1048576"><v>1</v></c>')),
        ("too-many-cells", with_cells('<c t="s"><v>0</v></c>' * 200, "a" * 30_000)),
        ("damaged-workbook", workbook(TABLE)[:900]),
        ("damaged-workbook", with_sheet("<worksheet><sheetData><row>")),
        ("damaged-workbook", with_sheet(f'<!DOCTYPE a [<!ENTITY b "c">]><sheetData>{ENTITY}</sheetData>')),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(code, data):
    assert refusal(data).code == code


def test_limits_are_inclusive():
    assert pasted(("x" * LONGEST_NAME + "\n") * MOST_NAMES) == ["x" * LONGEST_NAME] * MOST_NAMES


def test_a_long_name_is_left_out_with_its_row():
    long = "x" * (LONGEST_NAME + 1)
    for data in (f"Name\nAl\n\n{long}".encode(), workbook([["Name"], ["Al"], [], [long]])):
        assert (uploaded(data), left_out(data)) == (["Al"], [(1, "header"), (4, "too-long")])


def test_rows_with_no_name_are_kept_to_be_shown():
    assert left_out(b"1,a@x.fr\n2,b@x.fr") == [(1, "no-name"), (2, "no-name")]


def test_a_swelling_workbook_is_refused_in_little_memory():
    honest = with_sheet(b"<a>" + b" " * 30_000_000)
    size = honest.index(b"PK\x01\x02") + 24
    lying = honest[:size] + (100).to_bytes(4, "little") + honest[size + 4 :]
    tracemalloc.start()
    codes = [refusal(honest).code, refusal(lying).code]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert codes == ["workbook-too-large", "damaged-workbook"]
    assert peak < 5_000_000


@pytest.mark.parametrize("unit", ['"', ',"a', " ", "\u0315\u0301", "1", "<", "a@", "(a", "`"])
@pytest.mark.slow
def test_long_runs_take_linear_time(unit):
    started = time.process_time()
    assert left_out(("x" * 99 + unit * 100_000 + "x").encode()) == [(1, "too-long")]
    assert time.process_time() - started < 10


@st.composite
def damaged_workbooks(draw, whole=workbook(TABLE)):  # noqa: B008
    data = bytearray(whole)
    for position in draw(st.lists(st.integers(4, len(data) - 1), max_size=4)):
        data[position] = draw(st.integers(0, 255))
    return bytes(data)


PIECES = [*'\n\t,;"\\^]@-1é ', "Nom", "Prénom", "sep=", "Al"]


@settings(deadline=None, max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_give_tidy_names_or_a_refusal(data):
    check_tidy_or_refused(data)


@settings(deadline=None, max_examples=20)
@given(damaged_workbooks())
@pytest.mark.slow
def test_a_damaged_workbook_gives_tidy_names_or_a_refusal(data):
    check_tidy_or_refused(data)


def check_tidy_or_refused(data):
    try:
        names = uploaded(data)
    except Malformed as error:
        assert error.code in MESSAGES
    else:
        assert all(name and name == tidy(name) for name in names)
