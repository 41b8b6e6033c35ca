import io

from openpyxl import load_workbook

from dealer_trainer.formats.sheets import write_csv, write_xlsx

ROWS = [["Name", "Score", "Note"], ["Léa; Roy", -2.5, None], ['Roy, "Ace"', -3, "v1.5"]]
RISKY = ["=1+1", "+x", "-x", "@x", "\t=1", " =1"]


def opened(sheets):
    return load_workbook(io.BytesIO(write_xlsx(sheets)))


def test_csv_follows_the_language():
    assert write_csv(ROWS, "en").decode() == '\ufeffName,Score,Note\r\nLéa; Roy,-2.5,\r\n"Roy, ""Ace""",-3,v1.5\r\n'
    assert write_csv(ROWS, "fr").decode() == '\ufeffName;Score;Note\r\n"Léa; Roy";-2,5;\r\n"Roy, ""Ace""";-3;v1.5\r\n'


def test_csv_text_is_never_a_formula():
    written = write_csv([RISKY, ["a\0b\ud800", float("nan")]], "en")
    assert written.decode("utf-8-sig") == "'=1+1,'+x,'-x,'@x,'\t=1,' =1\r\na\ufffdb\ufffd,\r\n"


def test_xlsx_keeps_values_under_a_bold_frozen_header():
    sheet = opened({"Scores": iter(ROWS)})["Scores"]
    assert [list(row) for row in sheet.values] == ROWS
    assert (sheet.freeze_panes, sheet["C1"].font.bold, sheet["A2"].font.bold) == ("A2", True, False)


def test_xlsx_text_stays_text():
    cells = opened({"a": [[*RISKY, "#N/A", "007", "a\x01b\uffff"]]})["a"][1]
    assert [cell.value for cell in cells] == [*RISKY, "#N/A", "007", "a\ufffdb\ufffd"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_columns_fit_their_contents_within_reason():
    sheet = opened({"a": [["x", "x", "x"], [1, "x" * 20, "x" * 500]]})["a"]
    assert [sheet.column_dimensions[letter].width for letter in "ABC"] == [8, 22, 60]


def test_titles_are_made_legal_and_distinct():
    titles = ["Hi/Lo: [8]?", "hi lo 8", "x" * 40, "x" * 41, "'", "History", "🂡" * 20]
    legal = ["Hi Lo 8", "hi lo 8 (2)", "x" * 31, "x" * 27 + " (2)", "1", "History (2)", "🂡" * 15]
    assert opened({title: [] for title in titles}).sheetnames == legal
    assert opened({}).sheetnames == ["1"]
