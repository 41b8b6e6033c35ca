"""Which step of the path to look at after a miss."""

from functools import lru_cache

from ..cardroom.room import Room
from ..drills.skills import SKILL_OF_TRAP, SKILLS, TRAPS
from ..drills.words.books import rule_in_game
from ..engine import GAMES, SETTINGS
from ..i18n import translator
from .path import LESSONS, Lesson, Step


def step_that_teaches(
    room: Room, skill: str, trap: str | None = None, game: str = "", topic: str = "", limit: str = ""
) -> tuple[Lesson, Step] | None:
    """The example to look at after a miss: the topic's or the trap's, or else the skill's first.

    It is of the same game if it can be, and never one whose words are false in that game, or at that `limit`.
    None if there is none.
    """
    shown = [pair for pair in _examples(room.for_lessons) if not limit or pair[1].limit in ("", limit)]
    its_skill = SKILL_OF_TRAP[trap] if trap else SKILLS.get(skill)
    skill = its_skill.id if its_skill else skill
    own = [pair for pair in shown if topic and pair[1].skill == skill]
    on_topic = [pair for pair in own if topic in (pair[1].topic, *pair[1].spot, *pair[1].traps)]
    for found in (
        on_topic if its_skill and its_skill.topic_outranks_trap else [],
        sorted((pair for pair in shown if trap in pair[1].traps), key=lambda pair: pair[1].trap != trap),
        [pair for pair in own if topic in _topics_of(pair[1])],
        [pair for pair in shown if skill in _skills_of(pair[1]) and not pair[1].fine],
    ):
        if true := [pair for pair in found if game not in GAMES or _is_true_in(game, pair[1], room)]:
            return max(true, key=lambda pair: (pair[1].game == game, game in pair[1].true_in))
    return None


@lru_cache(maxsize=2048)
def lesson_on(trap: str, room: Room) -> Lesson | None:
    """The first lesson that teaches a trap, if only as a fine point."""
    return next((lesson for lesson, step in _examples(room.for_lessons) if trap in step.traps), None)


@lru_cache(maxsize=32)
def _examples(room: Room) -> tuple[tuple[Lesson, Step], ...]:
    return tuple(
        (lesson, step)
        for lesson in LESSONS.values()
        for step in lesson.steps
        if step.do == "show" and not step.book and step.applies(room)
    )


def _skills_of(step: Step) -> list[str]:
    """The skill that a step deals; and if it speaks of certain games, those of the other traps that it covers."""
    return [step.skill, *(SKILL_OF_TRAP[trap].id for trap in step.also if step.true_in)]


def _topics_of(step: Step) -> tuple[str, ...]:
    """The topics that a step's example can be on."""
    if step.topic:
        return (step.topic,)
    return TRAPS[step.trap].topics if step.trap else ()


def _is_true_in(game: str, step: Step, room: Room) -> bool:
    # A rule that is quoted from the book may differ from game to game.
    quoted = [setting for setting in SETTINGS if f"{{{setting}}}" in (step.text or "")]
    english = translator("en")
    quotes = {tuple(rule_in_game(one, GAMES[its], room.rules, english) for one in quoted) for its in (step.game, game)}
    return game in (step.true_in or GAMES) and len(quotes) == 1
