"""A set's label, its sheets and its keys never drift apart."""

import re

import pytest

from tests.web.actors import SECTION, Teacher, User, accepted, id_in, plain, saying
from tests.web.client import text

ROBERTS, TDA = "Robert’s Rules", "TDA"


@pytest.fixture
def teacher(app):
    return Teacher(app)


def change_settings(teacher, quiz, **changes):
    return accepted(teacher.form(quiz, to="/settings").send(**changes))


def paper(teacher, quiz, key=False):
    return accepted(teacher.get(f"{quiz}/paper?versions=3{'&key=1' if key else ''}"))


def printed(teacher, quiz, key=False):
    """The questions of versions A, B and C."""
    return [plain(one) for one in re.findall(r"<article\b.*?</article>", paper(teacher, quiz, key).text, re.S)]


def codes(teacher, quiz, key=False):
    return list(dict.fromkeys(re.findall(r"\bCode (\w{5})\b", text(paper(teacher, quiz, key)))))


def books_in_key(teacher, quiz):
    return [TDA if TDA in answer else ROBERTS for answer in printed(teacher, quiz, key=True)]


def label(teacher, quiz):
    return saying(teacher.get(quiz), f"{len(teacher.entries(quiz))} questions ·")


def rulebook_choices(teacher, page):
    markup = teacher.get(page).text
    select = re.search(r'<select[^>]*name="rules".*?</select>', markup, re.S)
    tiles = re.findall(r'name="rules".*?(<strong>.*?</strong>)', markup, re.S)
    return list(map(plain, re.findall(r"<option\b.*?</option>", select[0], re.S) if select else tiles))


def test_a_set_names_the_books_that_its_questions_have(teacher):
    quiz = teacher.new_set(2)
    change_settings(teacher, quiz, rules="tda")
    assert ROBERTS in label(teacher, quiz)
    accepted(teacher.post(quiz, SECTION | {"count": 1}))
    assert ROBERTS in label(teacher, quiz) and TDA in label(teacher, quiz)
    assert books_in_key(teacher, quiz) == [ROBERTS, ROBERTS, TDA] * 3


def test_a_set_whose_rulebook_has_changed_offers_to_deal_every_version_again(teacher):
    quiz = teacher.new_set(2)
    assert books_in_key(teacher, quiz) == [ROBERTS] * 6 and "Deal them again" not in teacher.reads(quiz)
    page = change_settings(teacher, quiz, rules="tda")
    accepted(teacher.form(page, "Deal them again", to=f"{quiz}/deal-again").send())
    assert books_in_key(teacher, quiz) == [TDA] * 6
    assert ROBERTS not in label(teacher, quiz) and "Deal them again" not in teacher.reads(quiz)


def test_whole_hands_are_dealt_again_too_but_not_once_the_set_is_frozen(teacher):
    hands = teacher.set_of_hands()
    change_settings(teacher, hands, rules="tda")
    teacher.do(f"{hands}/deal-again")
    change_settings(teacher, hands, rules="roberts")
    run = teacher.trainee().start(teacher.assign(hands))
    assert {question.situation.hand.table.rules.id for question in run.questions} == {"tda"}
    refused = teacher.post(f"{hands}/deal-again")
    assert refused.status_code == 422 and "frozen" in text(refused)


def test_replace_deals_under_the_sets_book(teacher):
    quiz = teacher.new_set(2)
    change_settings(teacher, quiz, rules="tda")
    teacher.do(teacher.entries(quiz)[0], change="replace")
    assert books_in_key(teacher, quiz) == [TDA, ROBERTS] * 3


def test_an_outdated_copy_of_a_house_book_is_told_from_the_current_one(app, teacher):
    book = teacher.new_book("Ours", raises=2)
    ours, settings = f"house-{id_in(book)}", f"{teacher.classroom}/room"
    quiz = teacher.new_set(2, rules=ours)
    accepted(teacher.form(settings).send(rules=ours))
    assert "earlier version" not in teacher.reads(quiz)
    accepted(teacher.form(book).send(raises=5))
    for page in (quiz, settings):
        assert sorted(one for one in rulebook_choices(teacher, page) if "Ours" in one) == [
            "Ours",
            "Ours (earlier version)",
        ]
    assert "Ours (earlier version)" in label(teacher, quiz)
    accepted(teacher.form(change_settings(teacher, quiz, rules=ours), "Deal them again").send())
    assert "earlier version" not in teacher.reads(quiz)
    run = User(app).begin(teacher.open_by_link(quiz))
    assert [question.situation.hand.table.rules.settings["raises"] for question in run.questions] == [5, 5]


@pytest.mark.parametrize("printed_before", [True, False], ids=["printed", "never printed"])
@pytest.mark.parametrize("move", ["copy", "file", "players"])
@pytest.mark.slow
@pytest.mark.both_databases
def test_versions_b_and_c_stay_the_same(teacher, move, printed_before):
    quiz = teacher.new_set(2, players="4")
    before = printed(teacher, quiz) if printed_before else None
    if move == "file":
        moved = accepted(teacher.upload("/teach/sets/upload", teacher.get(f"{quiz}/file").data)).request.path
    else:
        moved = teacher.do(f"{quiz}/copy")
    if move == "players":
        change_settings(teacher, moved, players="7")
    after = printed(teacher, moved)
    assert len(after) == 6 and after == (before or printed(teacher, quiz))
    assert printed(teacher, moved, key=True) == printed(teacher, quiz, key=True)
    assert codes(teacher, moved) == codes(teacher, quiz)


@pytest.mark.both_databases
def test_each_version_has_one_code_on_its_sheet_and_its_key_which_changes_with_its_questions(teacher):
    quiz = teacher.new_set(3)
    seen = codes(teacher, quiz)
    assert len(seen) == 3 and codes(teacher, quiz, key=True) == seen
    change_settings(teacher, quiz, title="Renamed", players="7")
    assert codes(teacher, quiz) == seen
    for change in ("move", "replace", "remove"):
        teacher.do(teacher.entries(quiz)[0], change=change, place=2)
        now = codes(teacher, quiz)
        assert len(now) == 3 and codes(teacher, quiz, key=True) == now and not set(now) & set(seen), change
        seen += now


def test_a_start_by_public_link_leaves_the_set_open_to_change_and_the_round_whole(app, teacher):
    quiz = teacher.new_set(3)
    run = User(app).begin(teacher.open_by_link(quiz)).answer("+")
    teacher.do(teacher.entries(quiz)[1], change="remove")
    teacher.do(teacher.entries(quiz)[1], change="replace")
    assert len(teacher.entries(quiz)) == 2 and "frozen" not in teacher.reads(quiz)
    teacher.do(f"{quiz}/delete")
    assert "3 of 3 right" in run.answer(".++").user.reads(run.address)


@pytest.mark.parametrize("kind", ["exam", "practice"])
def test_an_attempt_at_an_assignment_freezes_its_set(teacher, kind):
    assignment = teacher.assign(quiz := teacher.new_set(3), kind=kind)
    teacher.do(teacher.entries(quiz)[0], change="remove")
    teacher.trainee().start(assignment)
    refused = teacher.post(teacher.entries(quiz)[0], {"change": "remove"})
    assert refused.status_code == 422 and "frozen" in text(refused) and len(teacher.entries(quiz)) == 2
