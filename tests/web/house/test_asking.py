"""The house's questions go wherever a dealt one goes, and are never put down to a book."""

import re
from collections import Counter
from random import Random

import pytest

from tests.builders import house_facts
from tests.web.actors import SECTION, User, id_in, under
from tests.web.client import link, text
from tests.web.house.writing import BUY_IN, Author, choices_on, choose

BOOKS = "Robert|WSOP|TDA|Seven-card"


def test_homework_explains_at_once_and_cites_the_house(author):
    run = (ann := author.trainee()).start(author.assign(author.paste(), kind="practice"))
    asked = ann.reads(f"{run.address}/1")
    assert "House question · Buy-ins" in asked and "Twenty times" not in asked and "Manual" not in asked

    told = text(choose(ann, f"{run.address}/1", "Ten"))
    assert re.search(r"Not quite. The answer is [A-C] \(Twenty\). Twenty times the minimum. You answered: Ten", told)
    assert "Ten ✗" in told and "Twenty ✓" in told
    assert "The house’s own question: Manual 3.2" in told and not re.search(BOOKS, asked + told)


@pytest.mark.parametrize(
    ("ticked", "verdict"),
    [
        (["A misdeal", "Three players dealt in"], "✓ Right."),
        (["A misdeal"], "Not quite."),
        (["A misdeal", "Three players dealt in", "A split pot"], "Not quite."),
    ],
)
def test_several_right_choices_must_all_be_ticked_and_no_other(author, ticked, verdict):
    run = (ann := author.trainee()).start(author.assign(author.paste(), kind="practice"))
    choose(ann, f"{run.address}/1", "Twenty")
    assert verdict in text(choose(ann, f"{run.address}/2", *ticked))


def test_an_exam_mixes_them_with_dealt_ones_and_the_reports_count_them(author):
    author.do(drill_set := author.paste(), **SECTION, count=1)
    exam = author.assign(drill_set, deals="own")
    for name, answer in (("Ann", "Twenty"), ("Bo", "Fifty"), ("Cy", "Fifty")):
        run = (trainee := author.trainee(name)).start(exam)
        choose(trainee, f"{run.address}/1", answer)
        run.answer("+", first=3).hand_in()

    assert [author.grades()[name][1:3] for name in ("Ann", "Bo")] == [("2", "3"), ("1", "3")]
    assert re.search(r"Key: Twenty .* 33% .*Fifty", author.reads(f"{exam}/questions"))
    assert "Buy-ins The house’s questions · 67% missed" in under(author.get(f"{author.classroom}/heat-map"), "What to")


def test_progress_and_the_board_bear_them_and_they_count_toward_no_skill(author):
    run = (ann := author.trainee()).start(author.assign(author.paste(), kind="practice"))
    before = ann.reads("/progress")
    choose(ann, f"{run.address}/1", "Ten")
    choose(ann, f"{run.address}/2", "A split pot")
    assert "0/2" in ann.reads(run.address) and ann.reads("/progress") == before
    assert "Ann" in author.reads(author.classroom) and "Ann" in author.reads(author.page_of("Ann"))
    assert BUY_IN in text(ann.form("/mistakes", to=f"/{run.token}/1").send())


def test_paper_versions_are_shuffled_and_each_key_names_its_own_letter(author):
    drill_set = author.paste("".join(f"{n}. Is it {n}?\na) Yes *\nb) No\nc) Maybe\nd) Later\n\n" for n in range(1, 9)))
    sheets, key = (text(author.get(f"{drill_set}/paper?versions=3{part}")) for part in ("", "&key=1"))
    letters = re.findall(r"([A-D])\. Yes", sheets)
    assert len(letters) == 24 and len(set(letters)) > 2 and letters[:8] != letters[8:16]
    assert re.findall(r"The answer is ([A-D]) \(Yes\)", key) == letters
    assert not re.search(BOOKS, sheets + key)


def test_a_live_round_asks_them_and_shows_the_key_only_at_the_reveal(author):
    ann = author.trainee()
    live = author.do(f"{author.classroom}/live/{id_in(author.paste())}")
    author.forms(live)[0].send()
    phone = ann.get(link(ann.get("/class"), "/live"))
    assert "✓" not in author.reads(live) + text(phone)
    ann.post(phone.request.path, {"position": "1", "answer": choices_on(phone)["Twenty"]})
    assert "✓ Twenty" in text(author.form(live, "Reveal").send()) and "✓ Right." in ann.reads(phone.request.path)


def test_a_set_file_brings_them_to_another_instructor_as_their_own(app, author):
    data = author.get(f"{author.paste()}/file").data
    other = Author(app, "Other")
    theirs = other.upload("/teach/sets/upload", data).request.path
    other.form(other.question(), "Save").send(prompt="Ours now?")
    assert "Ours now?" in other.reads(theirs) and "Manual 3.2" in other.reads(theirs)
    assert "Ours now?" not in author.reads("/teach/questions")


def test_a_course_file_carries_them_to_another_instructors_class(app, author):
    drill_set = author.paste()
    author.form(author.do("/teach/courses/new", title="Ours")).send(practice=id_in(drill_set))
    other = Author(app, "Other")
    theirs = other.upload("/teach/courses/upload", author.get("/teach/courses/1/file").data).request.path
    other.form(f"{other.classroom}/plan").send(course=id_in(theirs), weekdays=list("0123456"))
    assert BUY_IN in text(other.trainee().form("/class", to="/class/start/1").send())
    assert BUY_IN in other.reads("/teach/questions")


def test_a_public_link_drills_them_for_a_stranger(app, author):
    stranger = User(app)
    page = stranger.form(author.open_by_link(author.paste())).send()
    assert "✓ Right." in text(choose(stranger, page.request.path, "Twenty"))


def test_a_shuffle_favours_no_letter():
    rng = Random(1)
    places = Counter(house_facts().shuffled(rng).shown.index(1) for _ in range(900))
    assert all(260 < places[place] < 340 for place in range(3))


@pytest.mark.parametrize(
    "changes",
    [
        {"choices": ("10", "20", "None of the above")},
        {"choices": ("10", "20", "Both A and B")},
        {"choices": ("10", "20", "Aucune de ces réponses")},
        {"explanation": "B is right, by the manual."},
    ],
)
def test_choices_that_are_pointed_at_keep_their_order(changes):
    assert {house_facts(**changes).shuffled(Random(seed)).shown for seed in range(9)} == {(0, 1, 2)}
