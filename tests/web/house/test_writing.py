"""Writing, pasting, editing and deleting an instructor's own questions."""

import re

import pytest

from tests.web.actors import plain
from tests.web.client import text
from tests.web.house.writing import BUY_IN, QUIZ, Author, choose


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"choices": ["Ten"], "right": "A"}, "needs 2 to 6 choices, and this one has 1"),
        ({"right": ""}, "No choice is marked as right"),
        ({"right": "E"}, "ticked as right, but is empty"),
        ({"choices": ["Ten", "ten"]}, "Two choices are the same"),
        ({"cards-1": "Ah Kd", "cards-2": "Ah"}, "A♥ appears twice"),
        ({"cards-1": "Ah Zz"}, "is not a card"),
        ({"common": "Ah"}, "at least one seat"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_and_nothing_typed_is_lost(author, changes, said):
    page = author.write(explanation="As typed.", **changes)
    assert page.status_code == 422 and said in text(page) and "As typed." in page.text


def test_an_empty_choice_between_two_others_does_not_move_the_key(author):
    author.write(choices=("Ten", "", "Fifty"), right="C")
    assert "✓ Fifty" in author.reads("/teach/questions")


def test_its_table_has_only_what_was_typed(author):
    page = author.write(set="new", **{"cards-2": "?? ?? 10h", "cards-5": "Kd", "all-in-5": "1"})
    table = plain(re.search(r'<div class="felt.*?</ol>', page.text, re.S)[0])
    assert table == "Seat 2 10 2 cards face down Seat 5 K All-in"


def test_a_preview_names_each_line_that_it_cannot_read_and_keeps_nothing_yet(author):
    preview = author.form("/teach/questions/many").send(text=QUIZ + "\n3. Why?\na) So\nb) No\n")
    assert "2 questions read" in text(preview) and re.search("Line 17 .*Why", text(preview))
    assert BUY_IN not in author.reads("/teach/questions")


def test_the_example_on_the_page_can_be_pasted_in_either_language(author):
    for language in ("fr", "en"):
        page = author.get(f"/teach/questions/many?lang={language}")
        example = re.search(r'<pre class="sample">(.*?)</pre>', page.text, re.S)[1]
        read = text(author.form(page).send(text=example))
        assert re.search("1 question (read|lue)", read) and re.search("20 ✓ .* Manu[ae]l 3.2", read)


def test_a_quiz_pasted_twice_is_kept_once_and_is_in_a_set_once(author):
    drill_set = author.paste()
    author.paste(into=drill_set)
    assert len(author.entries(drill_set)) == 2
    assert author.reads("/teach/questions").count(BUY_IN) == 1


def test_a_topic_joins_its_other_spelling(author):
    author.write(topic="Buy-ins")
    author.write("And the most?", topic="BUY-INS")
    assert "Buy-ins 2 questions" in author.reads("/teach/questions")


def test_an_edit_reaches_a_set_but_no_attempt(author):
    sat, unsat = author.paste(), author.paste()
    run = (ann := author.trainee()).start(author.assign(sat))
    choose(ann, f"{run.address}/1", "Twenty")
    run.hand_in()
    author.form(author.question(), "Save").send(prompt="What is the most?", right="C")

    assert "What is the most?" in author.reads(unsat) and BUY_IN in author.reads(sat)
    assert BUY_IN in author.reads(f"{run.review}/1") and author.score(run) == (1, 2)


def test_a_second_tab_does_not_undo_an_edit_unawares(author):
    author.write()
    first, second = (author.form(author.question(), "Save") for _ in range(2))
    first.send(explanation="From the first tab.")
    refused = second.send(topic="Late")
    assert refused.status_code == 422 and "was changed after you opened it" in text(refused)
    author.form(refused, "Save").send()
    assert "Late 1 question" in author.reads("/teach/questions")


def test_a_deleted_question_stays_in_its_sets(author):
    drill_set = author.paste()
    author.form(author.question(), "Delete this question").send()
    assert BUY_IN not in author.reads("/teach/questions") and BUY_IN in author.reads(drill_set)


def test_another_instructor_sees_neither_the_questions_nor_their_preview(app, author):
    preview = author.form("/teach/questions/many").send(text=QUIZ).request.path
    author.paste()
    other = Author(app, "Other")
    assert BUY_IN not in other.reads("/teach/questions") + other.reads(preview)
    assert other.get(author.question()).status_code in (403, 404)
