import re
from dataclasses import replace
from html import unescape

import pytest
from click.testing import CliRunner

from dealer_trainer.cli import main
from dealer_trainer.drills.skills import SKILLS, TRAPS
from dealer_trainer.drills.words.names import card_name, sentence
from dealer_trainer.formats.room_files import read_room
from dealer_trainer.i18n import translator
from dealer_trainer.web.teach.paper import render_paper
from tests.builders import dealt, face_up_cards, without_exposed_cards

EN = translator("en")


def items(page):
    return re.findall(r"<article.*?</article>", page, re.DOTALL)


def text(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).translate(str.maketrans("♢♡", "♦♥"))


def drills(arguments):
    return CliRunner().invoke(main, ["drills", *arguments.split()], catch_exceptions=False)


@pytest.mark.parametrize("skill", SKILLS)
def test_the_worksheet_shows_the_face_up_cards_and_gives_nothing_away(skill):
    asked = without_exposed_cards(skill, 4)
    page = render_paper("Quiz", {"A": asked}, EN, key=False)
    for question, item in zip(asked, items(page), strict=True):
        shown = [name for name in re.findall(r'aria-label="(.*?)"', item) if not re.match(r"\d+ chips? of ", name)]
        assert sorted(shown) == sorted(card_name(card, EN) for card in face_up_cards(question))
        assert question.skill.prompt(question.situation, EN) in text(item)
        assert question.skill.name not in text(item) or skill == "rake"
        assert question.skill.explain(question.situation, EN).ruling not in text(item)
    assert page == render_paper("Quiz", {"A": [replace(one, key=None, traps={}) for one in asked]}, EN, key=False)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_key_gives_each_answer_with_its_explanation_and_traps(language):
    _, asked = translator(language), dealt(10, level=3)
    page = render_paper("Quiz", {"A": asked}, _, key=True)
    for number, (question, item) in enumerate(zip(asked, map(text, items(page)), strict=True), 1):
        skill, situation = question.skill, question.situation
        told = skill.explain(situation, _)
        assert item.strip().startswith(f"{number} {sentence(skill.kind.describe(question.key, situation, _))}\n")
        workings = [line for working in told.workings for line in working.lines]
        for part in (told.ruling, told.source, *workings, *(_(TRAPS[trap].name) for trap in question.traps)):
            assert part in item


def test_the_key_flags_an_answer_that_the_engine_disputes():
    [question] = dealt(1, skills=("double-bet",))
    page = render_paper("Quiz", {"A": [question, replace(question, key=not question.key)]}, EN, key=True)
    assert ["disputes" in item for item in items(page)] == [False, True]


@pytest.mark.parametrize("key", [False, True])
def test_titles_and_house_names_stay_text(key):
    rules = read_room(b'base = "roberts"\nname = "<u>Anchor</u> 5%"\nraises = 4\n').rules
    page = render_paper("<u>Quiz</u> 100%", {"A": dealt(5, rules=rules)}, EN, key=key)
    assert "<u>" not in page
    assert "<u>Quiz</u> 100%" in text(page)
    assert "<u>Anchor</u> 5%" in text(page)


def test_the_seed_that_is_told_makes_the_matching_key_for_every_version():
    arguments = "--skill bring-in --level 1 --count 6 --versions 3"
    sheet = drills(f"{arguments} --format html")
    seed = re.search(r"--seed \d+", sheet.stderr)[0]
    key = drills(f"{arguments} --format key {seed}")
    assert key.stderr == ""
    assert len(set(re.findall(r"<ol.*?</ol>", sheet.stdout, re.DOTALL))) == 18
    for asked, answered in zip(items(sheet.stdout), items(key.stdout), strict=True):
        seat, rank = re.search(r"Seat (\d) has the \w+ upcard, (\w+)", text(answered)).groups()
        assert re.search(rf'data-seat="{seat}".*?role="img".*?<b>(\w+)</b>', asked, re.DOTALL)[1] == rank


def test_versions_ask_the_same_skills_and_games_in_the_same_order():
    page = drills("--count 8 --versions 3 --seed 1 --format key").stdout
    kinds = [re.search(r'class="source">(.*?)<', item)[1] for item in items(page)]
    assert kinds == kinds[:8] * 3
    assert re.findall(r"Version (\w)", page) == ["A", "B", "C"]


@pytest.mark.parametrize("arguments", ["--versions 2", "--versions 4 --format html"])
def test_versions_are_for_paper_and_at_most_three(arguments):
    result = drills(arguments)
    assert (result.exit_code, "--versions" in result.stderr) == (2, True)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_paper_never_speaks_of_a_screen(language):
    asked = [question for skill in SKILLS for question in dealt(3, skills=(skill,), level=None)]
    for key in (False, True):
        printed = text(" ".join(items(render_paper("Quiz", {"A": asked}, translator(language), key=key))))
        screen = r"(?i)\b(tap|click|press|drag|type|screen|button|greyed|touchez|cliquez|appuyez|tapez|écran|bouton)\b"
        assert re.findall(screen, printed) == []


def test_an_answer_of_two_sizes_has_a_blank_for_each():
    asked = dealt(1, skills=("next-bet",), traps=("one-size-only",), games=("stud",))
    assert "Or, if doubled" in render_paper("Quiz", {"A": asked}, EN, key=False)
