"""Questions that are no longer dealt, but that databases and set files still hold."""

from dataclasses import replace

from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.skills.irregularity.facts import MistakeFacts
from tests.builders import hand


def stored_absence(rules="wsop-cash"):
    """An absent player, with the tournament books' ruling as a wrong choice."""
    facts = MistakeFacts(incident="player-away", seat=3, choices=("dies-at-turn", "dies-at-deal", "misdeal", "wait"))
    question = ask(SKILLS["irregularity"], Situation(hand("stud", ["2c3c4s", "2d3dKc", "4c4d9c"], rules), facts), 2)
    return replace(question, traps={**question.traps, "other-books-ruling": "dies-at-deal"}, aim="other-books-ruling")
