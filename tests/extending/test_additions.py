"""Each thing that docs/extending.md says can be added is added to a copy, where its `check_` file is then run."""

import re

import pytest

from tests.extending.project_copy import ROOT, ProjectCopy

pytestmark = pytest.mark.slow


def examples_in(page):
    return re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


SKILL, LESSON = examples_in("architecture.md")
(GAME,) = examples_in("extending.md")


@pytest.fixture
def project(tmp_path):
    return ProjectCopy(tmp_path)


def addition(name):
    return (ROOT / "tests/extending/additions" / name).read_text("utf-8")


def check(project, name):
    assert " passed" in project.run("-m", "pytest", "-n0", "-q", "--tb=short", f"tests/extending/{name}").stdout


def add_skill(project, folder, name, source):
    project.write(f"drills/skills/{folder}/__init__.py", source)
    project.insert("drills/skills/__init__.py", f"from .{folder} import {name}\n", before="from .winner ")
    project.insert("drills/skills/__init__.py", f"    {name}(),\n", before="    Rake(),")


def test_a_skill_is_its_folder_a_line_in_the_registry_and_its_lesson(project):
    add_skill(project, "whose_turn", "WhoseTurn", SKILL)
    project.insert("lessons/units/5-all-ins.toml", LESSON + "\n", before="[[check]]")
    check(project, "check_skill.py")


def test_a_question_with_no_hand_is_one_skill(project):
    add_skill(project, "chip_value", "ChipValue", addition("chip_value.py"))
    check(project, "check_no_hand.py")


def test_a_game_is_one_definition_and_its_name(project):
    twin = 'Game("twin", "7S/T", ("high", "low"), opens="high", qualifier=8),\n'
    razz5 = 'Game("razz5", "5R", ("low",), opens="low", first_street=2, last_street=5),\n'
    project.insert("engine/games.py", twin + razz5 + GAME, before=")\nGAMES")
    names = '"twin": N_("Twin"), "razz5": N_("Five-card razz"), "stud9": N_("Stud nine-or-better"),\n'
    project.insert("drills/words/names.py", names, before='    "stud5": N_(')
    check(project, "check_games.py")


def test_a_rulebook_is_one_file_of_data(project):
    project.write("engine/books/harbour.toml", addition("harbour.toml"))
    check(project, "check_rulebook.py")
