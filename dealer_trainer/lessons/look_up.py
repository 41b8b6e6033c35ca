"""Which step of the path to look at after a miss."""

from dataclasses import replace
from functools import lru_cache

from ..drills.question import Question
from ..drills.skills import SKILL_OF_TRAP, TRAPS
from ..drills.skills.procedure import TOPICS_FOR
from ..engine.games import GAMES
from ..engine.rulebooks import Rulebook
from ..i18n import translator
from .examples import SPOTS
from .path import LESSONS, Lesson, Step
from .step_words import step_text

# The plain wagers that have a step of their own, by that step's spot or trap. They all hold the same basic trap.
_SHORT_BET = "short-bet"
_SEVERAL_CHIPS = "half-bet-missed"
_WAGERS = (_SHORT_BET, _SEVERAL_CHIPS)


def topic_of(question: Question) -> str:
    """What tells a question's step from the others of its trap: its point of procedure, or its kind of wager."""
    facts = question.situation.facts
    if question.skill.id != "read-wager" or not all(TRAPS[trap].basic for trap in question.traps):
        return facts.topic
    if SPOTS[_SHORT_BET](question):
        return _SHORT_BET
    return _SEVERAL_CHIPS if len(facts.chips) > 1 else ""


def step_that_teaches(
    rules: Rulebook, skill: str, trap: str | None = None, game: str = "", incident: str = "", topic: str = ""
) -> tuple[Lesson, Step] | None:
    """The example to look at after a miss: the incident's, the trap's or the topic's, or else the skill's first.

    It is of the same game if it can be, and never one whose words are false in that game. None if there is none.
    """
    shown, skill = _examples(rules), SKILL_OF_TRAP[trap].id if trap else skill
    for found in (
        [pair for pair in shown if incident and pair[1].incident == incident],
        [pair for pair in shown if topic in _WAGERS and topic in _topics_of(pair[1])],
        sorted((pair for pair in shown if trap in pair[1].traps), key=lambda pair: pair[1].trap != trap),
        [pair for pair in shown if topic in _topics_of(pair[1])],
        [pair for pair in shown if skill in _skills_of(pair[1]) and not pair[1].fine],
    ):
        if true := [pair for pair in found if game not in GAMES or _is_true_in(game, pair[1], rules)]:
            return max(true, key=lambda pair: (pair[1].game == game, game in pair[1].true_in))
    return None


@lru_cache(maxsize=32)
def _examples(rules: Rulebook) -> tuple[tuple[Lesson, Step], ...]:
    return tuple(
        (lesson, step)
        for lesson in LESSONS.values()
        for step in lesson.steps
        if step.do == "show" and not step.book and step.applies(rules)
    )


def _skills_of(step: Step) -> list[str]:
    """The skill that a step deals; and if it speaks of certain games, those of the other traps that it covers."""
    return [step.skill, *(SKILL_OF_TRAP[trap].id for trap in step.also if step.true_in)]


def _topics_of(step: Step) -> list[str]:
    """The points of procedure, or the kinds of wager, that a step's example can be about."""
    if step.skill == "read-wager":
        return [*step.spot, *step.traps]
    if step.topic:
        return [step.topic]
    return [*TOPICS_FOR.get(step.trap, ())] if step.trap else []


def _is_true_in(game: str, step: Step, rules: Rulebook) -> bool:
    # A rule that is quoted from the book may differ from game to game.
    quotes = {step_text(one, rules, translator("en")) for one in (step, replace(step, game=game))}
    return game in (step.true_in or GAMES) and len(quotes) == 1
