"""Run in a copy with three more games: a twin of stud8, one with a nine qualifier, and five-card razz."""

import re

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hints import hint
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.skills import SKILLS, TRAPS
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.formats.phh import read_hand, write_hand
from dealer_trainer.i18n import translator
from tests.builders import dealt, showdown
from tests.extending.using import drills, traps_in
from tests.web.actors import User
from tests.web.client import text


@pytest.mark.parametrize("rules", RULEBOOKS.values(), ids=RULEBOOKS)
def test_a_twin_has_every_trap_and_a_nine_lacks_only_those_named_for_the_eight(rules):
    stud8, twin, nine = (traps_in(Room(rules, (game,))) for game in ("stud8", "twin", "stud9"))
    assert twin == stud8
    assert stud8 ^ nine == {"nine-low", "nine-read-as-low", "low-board-in-stud8"}


def test_a_twin_is_dealt_the_same_questions():
    def said(game):
        return [(one["prompt"], one["explanation"], one["traps"]) for one in drills(f"--game {game} --count 60")]

    assert said("twin") == said("stud8")


def test_a_nine_is_a_low():
    played = showdown("stud9", ["9c7d5h3s2cKdKh", "AcAdAhQsQcJdTh"])
    assert read_hand(write_hand(played)) == played and "F7S/9" in write_hand(played)
    (question,) = dealt(1, games=("stud9",), skills=("winner",))
    assert question.skill.answer(type(question.situation)(played)).low == (1,)


@pytest.mark.parametrize(("language", "eight", "nine"), [("en", "eight", "nine"), ("fr", "huit", "neuf")])
def test_it_says_nine_and_never_eight(app, language, eight, nine):
    _ = translator(language)
    said = [User(app).reads(f"{page}/stud9?lang={language}") for page in ("/rules", "/learn/cards")]
    for trap in traps_in(Room(games=("stud9",))):
        (question,) = dealt(1, games=("stud9",), traps=(trap,))
        said += [str(question.explain(_)), hint(question, _), _(TRAPS[trap].remedy)]
    qualifiers = re.findall(
        r"(?:none above|au-dessus du) (\w+)|(\w+) (?:or lower|or better|ou moins|ou mieux)", str(said)
    )
    named = {first or second for first, second in qualifiers}
    assert nine in named and eight not in named


def test_it_is_practised(app):
    run = User(app).drill(game="stud9", skill="split-pot")
    assert "Stud nine-or-better" in run.open(1).text
    assert "✓ Right" in text(run.send(1, run.choice(1), follow=True))


@pytest.mark.parametrize("cards", ["KdKsKh2c8s", "KdKsKhKc8s", "KdKs8h8c8s", "KdKs8h8c2s", "Kd9s8h3c2s"])
def test_any_five_cards_can_be_read_for_low(cards):
    played = showdown("razz5", [cards, "AcAd3h4s5c"])
    skill = SKILLS["read-hand"]
    question = ask(skill, skill.situations(played)[0], 1)
    assert question.grade(question.read(question.entries(question.key))).right


def test_a_miss_leads_to_its_rules_until_it_is_on_the_path(app):
    assert User(app).get("/lessons/read-hand?game=razz5&trap=pair-played-in-low").request.path == "/rules/razz5"
