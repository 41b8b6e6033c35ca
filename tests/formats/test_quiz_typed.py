import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer_trainer.errors import Refusal
from dealer_trainer.formats.quiz import MOST_QUESTIONS, MOST_QUIZ_BYTES, WrittenQuestion, read_pasted_quiz, read_quiz
from dealer_trainer.formats.text import Malformed

SAMPLES = Path(__file__).parent / "quizzes"
CHOICES = "a) Call\nb) Fold\nc) Raise\n"
ONE = f"1. Who?\n{CHOICES}"
NEXT = "2. When?\na) Now\nb) Later\n"


def questions(text):
    quiz = read_pasted_quiz(text)
    assert [(fault.line, fault.cause.message) for fault in quiz.unread] == []
    return [question for _line, question in quiz.questions]


def outcome(text):
    """The right choices of each question by its line, and the lines that are reported."""
    quiz = read_pasted_quiz(text)
    return {line: question.right for line, question in quiz.questions}, [fault.line for fault in quiz.unread]


def test_the_three_samples_hold_the_same_questions():
    aiken, numbered, table = (
        read_quiz((SAMPLES / name).read_bytes()) for name in ("aiken.txt", "numbered.txt", "questions.csv")
    )
    assert aiken.unread == numbered.unread == table.unread == ()
    assert (aiken.by_rows, numbered.by_rows, table.by_rows) == (False, False, True)
    assert [quiz.questions[1][0] for quiz in (aiken, numbered, table)] == [8, 13, 3]
    full = [question for _line, question in table.questions]
    assert [question for _line, question in numbered.questions] == full
    assert [question for _line, question in aiken.questions] == [
        WrittenQuestion(question.prompt, question.choices, question.right) for question in full
    ]
    assert [one.right for one in full] == [(0,), (1,), (0, 2), (1,), (2,), (1,), (0,), (1,), (1,), (0, 1)]
    assert (full[1].choices, full[1].reference, full[1].topic) == (
        ("$2", "$4", "$5", "$20"),
        "Larkspur manual 5.1",
        "Rake",
    )


@pytest.mark.parametrize("name", ["aiken.txt", "numbered.txt"])
@pytest.mark.parametrize("ending", ["\n", "\n\n", "\r\n", "\r", " \x0b", "\n\xa0\n\t"])
def test_blank_lines_may_be_anywhere_or_nowhere(name, ending):
    text = (SAMPLES / name).read_text("utf-8")
    assert questions(ending.join(filter(None, text.split("\n")))) == questions(text)


@pytest.mark.parametrize("start", ["1. ", "1)\t", "1.", "1\t", "(1) ", "1 - ", "Q1: ", "Question 1\n", "Question : "])
def test_a_number_is_no_part_of_the_prompt(start):
    assert questions(f"{start}Who?\nSay.\n{CHOICES}Answer: b")[0].prompt == "Who?\nSay."


@pytest.mark.parametrize("label", ["{}) ", "{}.\t", "({})\xa0", "{})", "{}\t", "  {} - ", "- {}. "])
def test_a_letter_is_no_part_of_the_choice(label):
    text = f"Who?\n{label.format('A')}A-2-3-4-5\n{label.format('B')}A pair of aces\nANSWER: B"
    assert questions(text) == [WrittenQuestion("Who?", ("A-2-3-4-5", "A pair of aces"), (1,))]


@pytest.mark.parametrize(
    "prompt",
    [
        "A player bets.",
        "7 players remain.",
        "2.5 bets?",
        "10 - 20 limit?",
        "Q9 suited?",
        "A-2-3-4-5 is:",
        "Answer a player.",
        "Put in order:\n1. Burn\n2. Deal",
    ],
)
def test_poker_text_stays_in_the_prompt(prompt):
    for start in ("", "1. Look.\n"):
        read = questions(f"{start}{prompt}\n{CHOICES}Answer: b\n" * 2)
        assert [question.prompt for question in read] == [start[3:] + prompt] * 2


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("ANSWER: A, C", (0, 2)),
        ("Correct answer: C and B", (1, 2)),
        ("Ans. b", (1,)),
        ("Réponse\xa0: b", (1,)),
        ("Bonnes réponses : a et c.", (0, 2)),
        ("Bonne réponse c", (2,)),
        ("The answer is (b)", (1,)),
        ("Answer: fold.", (1,)),
        ("Answer: b) Fold", (1,)),
        ("Answer: 3", (2,)),
        ("Answer:\nB", (1,)),
        ("Answer: a\nand c", (0, 2)),
        ("**Answer:** B", (1,)),
    ],
)
def test_ways_to_give_the_answer(answer, right):
    assert outcome(ONE + answer) == ({1: right}, [])


@pytest.mark.parametrize("choice", ["*b) Fold", "b) *Fold", "b) Fold *", "b) Fold (Correct)", "✓ b) Fold", "b) Fold ✔️"])
def test_ways_to_mark_a_choice(choice):
    assert questions(f"Who?\na) 2*3*4\n{choice}") == [WrittenQuestion("Who?", ("2*3*4", "Fold"), (1,))]


@pytest.mark.parametrize(
    ("choices", "answer", "right"),
    [
        ("5|10|20", "Answer: 10", (1,)),
        ("5|10|20", "Answer: 2", (1,)),
        ("1|2|3", "Answer: 2", (1,)),
        ("2|3|4", "Answer: 2", None),
        ("$2|$3|$4", "Answer: 2", None),
        ("Two cards|Three cards", "Answer: 2", None),
        ("K|A", "Answer: A", None),
        ("K|A", "Answer: B)", (1,)),
        ("K|A", "ANSWER: A", (0,)),
        ("2h|2c", "Answer: 2c", (1,)),
        ("A pair|A flush", "Answer: A flush", (1,)),
        ("Vrai|Faux", "Answer: F", (1,)),
    ],
)
def test_an_answer_is_taken_only_if_one_reading_fits(choices, answer, right):
    lines = "".join(f"{letter}) {choice}\n" for letter, choice in zip("abc", choices.split("|"), strict=False))
    assert outcome(f"Which?\n{lines}{answer}") == (({1: right}, []) if right else ({}, [1]))


def test_true_or_false_needs_no_choices():
    read = questions("Cash plays.\nAnswer: False\nLe talon se compte.\nRéponse : vrai\n3. True or false: no.\nAns: F")
    assert [(one.choices[0], one.right) for one in read] == [("True", (1,)), ("Vrai", (0,)), ("True", (1,))]


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (ONE, "not given"),
        ("1. Explain the bring-in.\n", "No choices"),
        (f"{ONE}Answer: d\n", "not one of"),
        (f"{ONE}Answer: a or c\n", "not one of"),
        (f"{ONE}Answer: a-c\n", "not one of"),
        (f"{ONE}Answer: b) Call\n", "not one of"),
        (f"{ONE}Answer: a\nAnswer: c\n", "already has"),
        (f"{ONE}Answer: a\nC\n", "no letter"),
        (f"{ONE}All of these\nAnswer: a\n", "no letter"),
        (f"{ONE}d check\nAnswer: a\n", "no letter"),
        (f"{ONE}Cash plays.\nAnswer: True\n", "no letter"),
        (f"{ONE}d) Check *\nAnswer: a\n", "differ"),
        (f"{ONE}e) Check\nAnswer: a\n", "in order"),
        (f"{ONE}d) 4\ne) 5\nf) 6\ng) 7\nAnswer: a\n", "needs"),
        (f"{ONE}Which of those?\na) First\nb) Last\nAnswer: a\n", "no letter"),
        ("1. Who?\na) Call (correct)\nb) Fold (correct).\nc) Raise\n", "marks"),
        ("1. Who?\na) Call *\nb) Raise to\n40. Then\nwait\nc) Fold *\n", "no letter"),
        ("1. Who?\na) Call *\nb) Fold 2. Why?\na) So *\nb) No\n", "in order"),
        ("1. Who?\n* a) Call\n* b) Fold\n", "marks"),
        ("1. Who?\na) Call *\nb) Fold **\nc) Raise\n", "marks"),
        ("1. Who?\na) Call c) Raise\nb) Fold d) Check\nAnswer: a\n", "several choices"),
        (f"1. Explain.\n2 Who?\n{CHOICES}Answer: a\n", "another question"),
    ],
)
def test_a_faulty_question_is_reported_and_the_next_is_read(faulty, cause):
    quiz = read_pasted_quiz(f"{faulty}{NEXT}Answer: b")
    assert [question for _line, question in quiz.questions] == [WrittenQuestion("When?", ("Now", "Later"), (1,))]
    (fault,) = quiz.unread
    assert (fault.line, fault.text) == (1, faulty.split("\n")[0])
    assert cause in fault.cause.message


@pytest.mark.parametrize("faulty", ["Why?\n", "\nExplain.\n\n", "Why?\nA. So\nB. No\n", "A. So\nB. No\nANSWER: A\n"])
def test_a_faulty_aiken_question_is_not_merged_with_its_neighbours(faulty):
    good = "Who?\nA. Me\nB. You\nANSWER: B\n"
    quiz = read_pasted_quiz(good + faulty + good)
    assert [question for _line, question in quiz.questions] == [WrittenQuestion("Who?", ("Me", "You"), (1,))] * 2
    assert [fault.line for fault in quiz.unread] == [5 + faulty.startswith("\n")]


def test_choices_may_wrap_or_stand_side_by_side():
    (question,) = questions("1. Who?\na) Call the\nfloor\nb) Fold\tc) Both a) and b)\nAnswer: c")
    assert question.choices == ("Call the floor", "Fold", "Both a) and b)")


@pytest.mark.parametrize(
    "key",
    ["Answers: 1-a, c 2-b", "Answer key\n\n1. A and C\n2. Later", "Corrigé :\n1) a et c ; 2) b", "Answers: 1a c, 2b"],
)
def test_an_answer_key_at_the_end(key):
    assert outcome(ONE + NEXT + key) == ({1: (0, 2), 5: (1,)}, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ONE}{NEXT}Answers: 1-a 3-b", ({1: (0,)}, [5, 8])),
        (f"{ONE}{NEXT}Answers: 1-a 1-b 2-b", ({5: (1,)}, [1])),
        (f"{ONE}{ONE}Answers: 1-a", ({}, [1, 5, 9])),
        (f"{ONE}Answers: 1-a,\nc", ({}, [1, 6])),
        (f"{ONE}{NEXT}Answers\na\n2. b", ({}, [1, 5, 10])),
        (f"{ONE}Answers:\n1. a\n{ONE}Answers:\n1. b", ({1: (0,), 7: (1,)}, [])),
        (f"{ONE}{NEXT}Answers:\n1. a\nWhy: So.\n2. b", ({1: (0,)}, [5, 10, 11])),
    ],
)
def test_an_answer_key_gives_each_answer_to_one_question_or_none(text, expected):
    assert outcome(text) == expected


def test_notes_in_french_and_over_several_lines():
    (question,) = questions(f"{ONE}Réponse : a\nExplication : Un.\nDeux.\n\nRéférence : 4.2\nThème : Mises")
    assert (question.explanation, question.reference, question.topic) == ("Un.\nDeux.", "4.2", "Mises")


def test_a_topic_over_questions_is_theirs():
    answered = f"{ONE}Answer: a\n"
    for text in (
        f"Topic: X\n{answered * 2}Topic: Y\n{answered}",
        f"{answered}Topic: X\n\n" * 2 + f"Topic: Y\n{answered}",
    ):
        assert [question.topic for question in questions(text)] == ["X", "X", "Y"]


def test_only_the_title_is_passed_over_in_silence():
    assert outcome(f"House rules\nName: ____\n\n{ONE}Answer: a\n\nPart two\n\n{NEXT}Answer: b")[1] == [2, 10]
    assert questions(f"Stud quiz\nWho?\n{CHOICES}ANSWER: A")[0].prompt == "Who?"
    assert outcome(f"Seat 1 shows a king\n\nWho?\n{CHOICES}ANSWER: A") == ({3: (0,)}, [1])


def test_a_prompt_that_runs_on_from_an_explanation_is_reported():
    assert outcome(f"Who?\n{CHOICES}Answer: a\nWhy: One.\nTwo.\nWhen?\n{CHOICES}Answer: b") == ({1: (0,)}, [7])


@pytest.mark.parametrize("data", [b"%PDF-1.7", b"{\\rtf1", b"\xd0\xcf\x11\xe0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_another_kind_of_file_is_refused(data):
    with pytest.raises(Refusal, match="copy its text"):
        read_quiz(data)


def test_limits():
    assert len(questions(f"{ONE}Answer: a\n" * MOST_QUESTIONS)) == MOST_QUESTIONS
    with pytest.raises(Refusal, match="in parts"):
        read_pasted_quiz(f"{ONE}Answer: a\n" * (MOST_QUESTIONS + 1))
    with pytest.raises(Refusal, match="No questions"):
        read_quiz(b" \n")
    with pytest.raises(Malformed):
        read_quiz(b"a" * (MOST_QUIZ_BYTES + 1))


@pytest.mark.slow
@pytest.mark.parametrize("start", ["", f"{ONE}d) ", f"{ONE}Answer: ", f"{ONE}Answers:\n", "Question,A,B,Answer\n"])
@pytest.mark.parametrize(
    "unit",
    [*' \t\n",(*1', ',"a', "\u0315\u0301", "a, ", "1-a ", "a) x\n", "x" * 99 + "\n", "1-a " * 600 + "\n", "x\x0b"],
)
def test_long_runs_take_linear_time(start, unit):
    started = time.process_time()
    with suppress(Refusal):
        read_pasted_quiz(start + unit * (990_000 // len(unit)))
    assert time.process_time() - started < 5


LINES = ["", "1. {}?", "2. {}", "{}", "{}?", "a) {}", "b) {}", "c) {} *", "Answer: a", "Why: {}", "Answers:", "1-b"]


@settings(deadline=None, max_examples=60)
@given(st.lists(st.sampled_from([*LINES, "a) {}\nb) {}x\nAnswer: b"]), max_size=8))
def test_no_text_is_lost_in_silence(patterns):
    words = {f"Word{place}z": pattern for place, pattern in enumerate(patterns) if "{}" in pattern}
    lines = [pattern.replace("{}", f"Word{place}z") for place, pattern in enumerate(patterns)]
    quiz = read_pasted_quiz("\n".join([f"{ONE}Answer: a", *lines]))
    assert quiz.unread or all(word in str(quiz.questions) for word in words)


def test_bullets_under_a_numbered_question_are_its_choices_unless_it_has_lettered_ones():
    bulleted = "#7 Where do tokes go?\n• In the box *\n• In a pocket\n\n"
    listed = f"8. Both happen:\n- a card falls\n- a bet is made\n{CHOICES}Answer: b"
    first, second = questions(bulleted + listed)
    assert first == WrittenQuestion("Where do tokes go?", ("In the box", "In a pocket"), (0,))
    assert (second.prompt.count("\n- "), second.choices, second.right) == (2, ("Call", "Fold", "Raise"), (1,))


def test_a_prompt_keeps_its_line_breaks_but_not_one_in_the_middle_of_a_sentence():
    (question,) = questions(f"1. Seat 2 bets, and then\nseat 3 folds.\nWho acts?\n{CHOICES}Answer: a")
    assert question.prompt == "Seat 2 bets, and then seat 3 folds.\nWho acts?"
