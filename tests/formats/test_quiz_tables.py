import io
import zipfile
from datetime import date, time

import pytest
from openpyxl import Workbook

from dealer_trainer.errors import Refusal
from dealer_trainer.formats.quiz import WrittenQuestion, read_pasted_quiz, read_quiz

HEADER = "Question,A,B,C,Answer,Explanation\n"
GOOD = "Who?,Me,You,,B,\n"
WHO = WrittenQuestion("Who?", ("Me", "You"), (1,))


@pytest.mark.parametrize(
    "text",
    [
        "Question\tChoice 1\tChoice 2\tCorrect\nWho?\tMe\tYou\t2.0",
        "Bonne réponse;Choix B;Choix A;Énoncé\nb;You;Me;Who?",
        "#,Question text,Option A,Option B,Correct answer (A-F),Points\n1,Who?,Me,You,you,5",
        "sep=;\nHouse quiz;;\n\n;Question;A;B\n1;Who?;Me;*You",
        "Question,Answer 1,Answer 2,Key\nQuestion,A,B,Answer\nWho?,Me,You,B",
    ],
)
def test_headers_in_either_language_and_any_order(text):
    quiz = read_pasted_quiz(text)
    assert ([question for _row, question in quiz.questions], quiz.unread, quiz.by_rows) == ([WHO], (), True)


def test_a_cell_keeps_its_lines_and_its_length_and_rows_are_counted():
    quiz = read_pasted_quiz(f'{HEADER}"One.\nTwo ""x""?",Me,You,,"A, B",{"x" * 2000}\n\n{GOOD}')
    assert quiz.questions == ((2, WrittenQuestion('One.\nTwo "x"?', ("Me", "You"), (0, 1), "x" * 2000)), (4, WHO))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Who?,Me,,You,C,", "empty"),
        ("Who?,Me,You,,,", "not given"),
        (",Me,You,,A,", "missing"),
        ("How many?,2,3,4,2,", "two ways"),
        ("Stakes?,5-Jan,2-10,,A,", "date"),
        ("Stakes?,Oct-20,2-10,,A,", "date"),
        ("Mises ?,05-janv,2-10,,A,", "date"),
        ("Stakes?,1/5/2026,10/20/40,,A,", "date"),
        ("Best?,#NAME?,Even,,A,", "type it again"),
        ("Well, how many?,5,6,2,B,", "more cells"),
    ],
)
def test_a_faulty_row_is_reported(row, cause):
    quiz = read_pasted_quiz(f"{HEADER}{row}\n{GOOD}")
    (fault,) = quiz.unread
    assert (quiz.questions, fault.line) == (((3, WHO),), 2)
    assert cause in fault.cause.message


def test_answers_counted_from_zero_are_not_read_one_out():
    quiz = read_pasted_quiz(f"{HEADER}Who?,Me,You,,1,\nWhen?,Now,Later,,0,")
    assert (quiz.questions, [fault.line for fault in quiz.unread]) == ((), [2, 3])


def test_what_is_outside_the_table_is_reported():
    quiz = read_pasted_quiz("Title\nBy Al\nQuestion,A,B,Answer,Level,\nWho?,Me,You,B,Hard,\nWho?,Me,You,A,,B")
    assert quiz.questions == ((4, WHO),)
    assert [(fault.line, fault.text[:5]) for fault in quiz.unread] == [(2, "By Al"), (3, "Level"), (5, "Who? ")]


@pytest.mark.parametrize(
    ("text", "cause"), [(GOOD, "headings"), ("Question,A,B,Answer,Correct\n", "same thing"), (HEADER, "No questions")]
)
def test_a_table_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pasted_quiz(text)


def test_a_workbook_is_read_as_it_shows():
    book = Workbook()
    book.active.append(["How to fill this in"])
    sheet = book.create_sheet("Questions")
    rows = [
        [],
        ["Question", "A", "B", "C", "Answer"],
        ["Rake?", 0.07, 4, 2.5, "B"],
        ["Cash plays.", True, False, None, False],
        ["How many?", 5.0, 10, 20, 10.0],
        ["Stakes?", date(2026, 1, 5), "2-10", None, "B"],
        ["Odds?", time(3, 1), "Even", None, "B"],
        ["Best?", "Even", "Less", "#NAME?", "A"],
        ["Share?", 0.5, "All", None, "A"],
    ]
    for row in rows:
        sheet.append([None, *row])
    for cell, shown in {
        "C3": "0%",
        "D3": '"$"#,##0_);[Red]("$"#,##0)',
        "E3": "#,##0.00\\ [$€-40C]",
        "C9": "# ?/?",
    }.items():
        sheet[cell].number_format = shown
    saved = io.BytesIO()
    book.save(saved)
    quiz = read_quiz(saved.getvalue())
    assert quiz.questions == (
        (3, WrittenQuestion("Rake?", ("7%", "$4", "2.50 €"), (1,))),
        (4, WrittenQuestion("Cash plays.", ("True", "False"), (1,))),
        (5, WrittenQuestion("How many?", ("5", "10", "20"), (1,))),
    )
    assert [fault.cause.values.get("cell", fault.text) for fault in quiz.unread] == ["Sheet", "C6", "C7", "E8", "C9"]


def test_a_word_document_and_a_damaged_workbook_get_plain_words():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(Refusal, match="copy its text"):
        read_quiz(saved.getvalue())
    with pytest.raises(Refusal, match="damaged"):
        read_quiz(saved.getvalue()[:40])
