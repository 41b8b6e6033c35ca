import io
import time
import tracemalloc
import zipfile
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from dealer_trainer.drills.words.errors import MESSAGES
from dealer_trainer.formats.names import LONGEST_NAME, tidy
from dealer_trainer.formats.roster import MOST_NAMES, MOST_TEXT, read_pasted, read_roster
from dealer_trainer.formats.text import Malformed

BOTH = ["Léa Roy", "Tom Hill"]
SHEET = "xl/worksheets/sheet1.xml"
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
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_sheet(xml, strings=""):
    return zipped(
        {
            SHEET: xml,
            "xl/workbook.xml": '<workbook xmlns:r="r"><sheets><sheet r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": '<links><link Id="a" Type="/worksheet" Target="worksheets/sheet1.xml"/>'
            '<link Id="b" Type="/sharedStrings" Target="/xl/strings.xml"/></links>',
            "xl/strings.xml": f"<sst>{strings}</sst>",
        }
    )


def refusal(data):
    with pytest.raises(Malformed) as caught:
        read_roster(data)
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
    assert read_pasted(text) == BOTH
    assert read_roster(text.encode()) == BOTH


@pytest.mark.parametrize(
    "names",
    [
        ["Roy, Léa", "De la Cruz, Ana", "Tom Hill", "King, Al, Jr."],
        ["=1+1", "<b>x</b>", "-x", "@x"],
        ['"Ace Roy', "Tom Hill", '"Doc" Lee'],
        ["Tom Hill", "Tom Hill", "Last", "Cher", "李明", "Student 1"],
    ],
)
@pytest.mark.parametrize("header", [[], ["Name"]])
def test_names_are_kept_as_written(names, header):
    text = "\n".join(header + names)
    assert read_pasted(text) == names
    assert read_roster(text.encode()) == names
    assert read_roster(workbook([[name] for name in header + names])) == names


def test_names_pasted_on_one_line():
    assert read_pasted("Léa Roy, Tom Hill, Al King") == [*BOTH, "Al King"]


@pytest.mark.parametrize(
    ("names", "encodings"),
    [
        *(
            (name, "utf-8-sig utf-16 utf-16-be utf-32 cp1252 mac-roman")
            for name in ("Léa Roy", "Hélène Côté", "François", "Jürgen Müller", "José García Muñoz", "Émile Noël")
        ),
        ("Hélène Côté\nFrançois Noël\nÉmile Roy", "cp850"),
        ("élodie roy\nRENé", "cp1252"),
        ("Prud’homme\nD’Angelo", "cp1252 mac-roman"),
        ("Floc’h", "cp1252"),
        ("Seán O’Brien\nZoë Lœb", "cp1252 mac-roman"),
        ("Søren Åberg\nÞór Guðnason\nJoão Conceição", "cp1252"),
        ("Łukasz Wałęsa\nMałgorzata Dąbrowska", "cp1250 iso8859-2"),
        ("Иван Петров\nМария Иванова\nАлексей Смирнов\nОльга Соколова", "cp1251 koi8-r"),
        ("山田 太郎\n佐藤 さくら\n鈴木 ひろし\n高橋 ゆうこ", "cp932"),
    ],
)
def test_encodings(names, encodings):
    for encoding in encodings.split():
        assert read_roster(f"Nom\n{names}\n".encode(encoding)) == names.split("\n"), encoding


@pytest.mark.parametrize("cover", [[], [["Casino du Lac"], ["Welcome"], ["See next tab"]], [["Name"], ["Stud"]]])
def test_the_roster_is_found_behind_a_cover(cover):
    assert read_roster(workbook(cover, TABLE)) == BOTH


def test_hidden_sheets_are_passed_over():
    assert read_roster(workbook([["Name"], ["Old One"], ["Old Two"]], TABLE, hidden=0)) == BOTH


def test_shared_strings_and_results_are_read_however_far_the_sheet_spans():
    sheet = (
        '<worksheet><dimension ref="A1:XFD1048576"/><sheetData><row><c r="XFD1" t="s"><v>0</v></c></row>'
        '<row r="999999999"><c r="XFD999999999" t="str"><f>A1</f><v>Tom Hill</v></c></row></sheetData></worksheet>'
    )
    strings = "<si><r><t>Léa_x000D_</t></r><r><t>Roy</t></r><rPh><t>x</t></rPh></si>"
    assert read_roster(with_sheet(sheet, strings)) == BOTH


@pytest.mark.parametrize(
    ("code", "data"),
    [
        ("no-names", b""),
        ("no-names", b"Name,Email\n,\n"),
        ("no-names", b"1,a@x.fr\n2,b@x.fr"),
        ("no-names", workbook([])),
        ("too-many-names", b"Al\n" * (MOST_NAMES + 1)),
        ("too-large", b"a" * (MOST_TEXT + 1)),
        ("not-a-roster", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
        ("not-a-roster", b"%PDF-1.7\n1 0 obj"),
        ("not-a-roster", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("not-a-roster", zipped({"content.xml": "<a/>"})),
        ("damaged-workbook", workbook(TABLE)[:900]),
        ("damaged-workbook", with_sheet("<worksheet>")),
        ("damaged-workbook", with_sheet('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(code, data):
    assert refusal(data).code == code


def test_limits_are_inclusive():
    assert read_pasted(("x" * LONGEST_NAME + "\n") * MOST_NAMES) == ["x" * LONGEST_NAME] * MOST_NAMES


def test_a_long_name_is_refused_with_its_row():
    long = "x" * (LONGEST_NAME + 1)
    for data in (f"Name\nAl\n\n{long}".encode(), workbook([["Name"], ["Al"], [], [long]])):
        error = refusal(data)
        assert (error.code, error.data["row"]) == ("name-too-long", 4)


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


@pytest.mark.parametrize("unit", ['"', ',"a', " ", "\u0315\u0301", "1"])
def test_long_runs_take_linear_time(unit):
    started = time.process_time()
    assert refusal(("x" * 99 + unit * 100_000 + "x").encode()).code == "name-too-long"
    assert time.process_time() - started < 10


@st.composite
def damaged_workbooks(draw, whole=workbook(TABLE)):  # noqa: B008
    data = bytearray(whole)
    for position in draw(st.lists(st.integers(4, len(data) - 1), max_size=4)):
        data[position] = draw(st.integers(0, 255))
    return bytes(data)


PIECES = [*'\n\t,;"\\^]@-1é ', "Nom", "Prénom", "sep=", "Al"]


@settings(deadline=None, max_examples=300)
@given(st.binary() | damaged_workbooks() | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_give_tidy_names_or_a_refusal(data):
    try:
        names = read_roster(data)
    except Malformed as error:
        assert error.code in MESSAGES
    else:
        assert names and all(name and name == tidy(name) for name in names)
