"""Correcting a wrong key."""

import re

import pytest

from tests.web.client import text
from tests.web.house.writing import Author, choose


def sit(author, exam, **answers):
    runs = {}
    for name, answer in answers.items():
        runs[name] = (trainee := author.trainee(name)).start(exam)
        choose(trainee, f"{runs[name].address}/1", answer)
        runs[name].hand_in()
    return runs


def marks(author):
    return {name: line[1] for name, line in author.grades().items() if name != "Name"}


@pytest.mark.both_databases
def test_it_says_whose_marks_move_and_then_moves_just_those(author):
    exam = author.assign(drill_set := author.paste(), deals="own", pass_mark="50")
    runs = sit(author, exam, Ann="Twenty", Bo="Fifty", Cy="Ten")
    preview = author.correction(exam, 2)
    assert re.search(r"Ann .*1/2 → 0/2 Not passed Bo .*0/2 → 1/2 ✓ Pass", text(preview)) and "Cy" not in text(preview)
    assert marks(author) == {"Ann": "1", "Bo": "0", "Cy": "0"}

    assert "2 scores have moved" in text(author.form(preview, "Correct the key and regrade").send())
    assert marks(author) == {"Ann": "0", "Bo": "1", "Cy": "0"}
    assert "The key was corrected" in author.reads(runs["Bo"].review)
    assert "(Fifty). Corrected." in author.reads(f"{runs['Ann'].review}/1")
    assert "disputes" not in author.reads(drill_set) and "✓ Fifty" in author.reads("/teach/questions")


def test_a_key_widened_to_two_choices_takes_either(author):
    sit(author, exam := author.assign(author.paste()), Ann="Twenty", Bo="Fifty", Cy="Ten")
    author.form(author.correction(exam, 1, 2), "Correct the key and regrade").send()
    assert marks(author) == {"Ann": "1", "Bo": "1", "Cy": "0"}


def test_an_override_stands(author):
    runs = sit(author, exam := author.assign(author.paste()), Ann="Ten")
    author.override(runs["Ann"], 1, "right")
    preview = author.correction(exam, 2)
    assert "Nobody’s score moves" in text(preview)
    author.form(preview, "Correct the key and regrade").send()
    assert marks(author) == {"Ann": "1"}


def test_an_attempt_under_way_and_a_latecomer_are_marked_by_the_new_key(author):
    exam = author.assign(author.paste(), deals="own")
    run = (ann := author.trainee()).start(exam)
    choose(ann, f"{run.address}/1", "Fifty")
    author.form(author.correction(exam, 2), "Correct the key and regrade").send()
    run.hand_in()
    sit(author, exam, Bo="Fifty", Cy="Twenty")
    assert marks(author) == {"Ann": "1", "Bo": "1", "Cy": "0"}


def test_a_second_class_is_regraded_with_the_first(author):
    sit(author, exam := author.assign(drill_set := author.paste()), Ann="Fifty")
    author.new_class("Winter")
    sit(author, author.assign(drill_set), Bo="Fifty")
    preview = author.correction(exam, 2)
    assert re.search("Ann The house’s questions · Autumn .* Bo The house’s questions · Winter", text(preview))
    author.form(preview, "Correct the key and regrade").send()
    assert marks(author) == {"Bo": "1"}


def test_saving_another_key_regrades_nothing_but_offers_to(author):
    sit(author, author.assign(author.paste()), Ann="Fifty")
    offer = author.form(author.question(), "Save").send(right="C")
    assert "0/2 → 1/2" in text(offer) and marks(author) == {"Ann": "0"}


def test_a_printed_sheet_keeps_its_code_when_its_key_is_corrected(author):
    exam = author.assign(drill_set := author.paste())
    sheets = author.reads(f"{drill_set}/paper?versions=2")
    author.form(author.correction(exam, 2), "Correct the key and regrade").send()
    assert author.reads(f"{drill_set}/paper?versions=2") == sheets
    assert author.reads(f"{drill_set}/paper?versions=2&key=1").count("(Fifty)") == 2


def test_a_correction_does_not_reach_the_owner_of_a_copy(app, author):
    exam = author.assign(drill_set := author.paste())
    other = Author(app, "Other")
    theirs = other.upload("/teach/sets/upload", author.get(f"{drill_set}/file").data).request.path
    sit(other, other.assign(theirs), Bo="Twenty")
    author.form(author.correction(exam, 2), "Correct the key and regrade").send()
    assert marks(other) == {"Bo": "1"}
