"""A miss leads to a step that teaches its trap, in words that are true of the game that was missed."""

import re

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.skills.irregularity.incidents import INCIDENTS
from dealer_trainer.drills.words.books import rule_in_game
from dealer_trainer.engine.opening import highest_brings_in
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.look_up import step_that_teaches
from dealer_trainer.lessons.path import GAMES_ON_THE_PATH
from tests.lessons.plain_words import step_text
from tests.lessons.test_examples import BOOKS

# What a step may say, and whether that is so by the engine.
CLAIMS = {
    "lowest upcard|lowest suit": lambda game, rules: not highest_brings_in(game, rules),
    "(that is the|low: the) highest upcard|highest suit": highest_brings_in,
    "ace is the highest|ace high|highest board|Any pair beats": lambda game, _: game.opens == "high",
    "lowest board|now that is the lowest|A pair is bad": lambda game, _: game.opens == "low",
    "third and fourth street|Third street is out|sixth and seventh": lambda game, _: game.first_street == 3,
    "allows the double bet": lambda game, _: game.double_bet,
    "the whole pot": lambda game, _: len(game.sides) == 1,
    "each half|one half to each|Halve the pot": lambda game, _: len(game.sides) == 2,
    "must qualify": lambda game, _: game.qualifier,
}


def misses(rules):
    """Each skill in each game, with each trap that can arise there and with none."""
    for skill in SKILLS.values():
        for room in (room for room in Room(rules, GAMES_ON_THE_PATH).by_game if not skill.refusal(room)):
            traps = [trap.id for trap in skill.traps if trap.arises(room) and skill.outcomes(room, 2, trap)]
            yield from ((skill.id, trap, room.game) for trap in [None, *traps])


@pytest.mark.parametrize("rules", BOOKS.values(), ids=BOOKS)
def test_every_trap_in_every_game_and_every_incident_has_a_step_that_teaches_it(rules):
    for skill, trap, game in misses(rules):
        taught = step_that_teaches(Room(rules), skill, trap, game.id)[1].traps
        assert not trap or trap in taught, f"No step on {trap} is true in {game.id}: see `true_in` in lessons/path.py"
    for name, incident in INCIDENTS.items():
        if rules.id in incident.rulings and rules.short_deck != "no-burns":
            assert step_that_teaches(Room(rules), "irregularity", topic=name)[1].topic == name


@pytest.mark.parametrize("rules", BOOKS.values(), ids=BOOKS)
@pytest.mark.slow
def test_the_step_after_a_miss_says_nothing_that_is_false_in_its_game(rules):
    _, claimed = translator("en"), set()
    for skill, trap, game in misses(rules):
        step = step_that_teaches(Room(rules), skill, trap, game.id)[1]
        said = " ".join(step_text(step, Room(rules), _).split())
        for claim, holds in CLAIMS.items():
            if re.search(claim, said):
                claimed.add(claim)
                assert holds(game, rules), (skill, trap, game.id, said)
        for setting in set(re.findall(r"{(\w+)}", step.text)) & rules.settings.keys():
            assert rule_in_game(setting, game, rules, _) in said, (skill, trap, game.id)
    assert len(claimed) >= len(CLAIMS) - 1


def test_a_trap_with_a_step_in_several_games_is_looked_up_in_the_game_that_was_missed():
    for game in ("stud", "razz", "stud8"):
        assert step_that_teaches(Room(RULEBOOKS["roberts"]), "split-pot", "odd-chip-seat", game)[1].game == game
