"""What a trainee has been taught so far, and whether a question stays within it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..cardroom.room import Room
from ..drills.question import Question
from ..drills.skills import SKILLS, TRAPS
from ..drills.trap import SPREAD
from ..engine import GAMES, SpreadLimit
from .path import LESSONS, UNITS, Lesson, Step


@dataclass(frozen=True)
class Taught:
    # Each a skill, and a game in which it can be asked.
    skills: frozenset[tuple[str, str]] = frozenset()
    traps: frozenset[str] = frozenset()
    topics: frozenset[str] = frozenset()

    def __or__(self, other: "Taught") -> "Taught":
        return Taught(self.skills | other.skills, self.traps | other.traps, self.topics | other.topics)

    def games_for(self, skill: str, games: Iterable[str]) -> tuple[str, ...]:
        return tuple(game for game in games if (skill, game) in self.skills)

    def games_in(self, games: Iterable[str]) -> tuple[str, ...]:
        """Those of these games in which anything has been taught."""
        return tuple(game for game in games if any(one == game for _skill, one in self.skills))

    def allows(self, question: Question) -> bool:
        """Whether all that a question turns on, and all that its table shows, has been taught."""
        return (
            (question.skill.id, question.room.game.id) in self.skills
            and all(trap in self.traps or TRAPS[trap].basic for trap in question.traps)
            and question.needs <= self.known
        )

    @cached_property
    def covers_errors(self) -> bool:
        """Whether stopping an error in the box has been taught."""
        return any(SKILLS[skill].is_about_errors for skill, _game in self.skills if skill in SKILLS)

    @cached_property
    def known(self) -> set[str]:
        """The topics taught, and what the skills and traps taught involve."""
        skills = {SKILLS[skill].involves for skill, _game in self.skills if skill in SKILLS}
        return skills | {TRAPS[trap].involves for trap in self.traps if trap in TRAPS} | self.topics


EVERYTHING = Taught(
    frozenset((skill, game) for skill in SKILLS for game in GAMES),
    frozenset(TRAPS),
    frozenset(topic for skill in SKILLS.values() for topic in skill.topics_to_teach),
)


def taught_by(steps: Collection[Step], room: Room) -> Taught:
    """What these steps teach. Once a game's unit is done, the other skills taught hold in that game too."""
    games = [
        game
        for unit in UNITS.values()
        if all(step in steps for lesson in unit.lessons if lesson.kind == "lesson" for step in lesson.steps_in(room))
        for game in unit.games
    ]
    # A step that leans on another unit's game teaches nothing before that unit has.
    own = [step for step in steps if step.skill and not step.book and (not step.for_games or step.game in games)]
    return Taught(
        frozenset((step.skill, game) for step in own for game in (step.game, *games)),
        frozenset(trap for step in own for trap in step.traps),
        frozenset(step.topic for step in own if step.topic),
    )


def taught_in(lesson_ids: tuple[str, ...], room: Room) -> Taught:
    """What the main steps of these lessons teach. A check asks; it does not teach."""
    return _taught_in(lesson_ids, room.for_lessons)


@lru_cache(maxsize=256)
def _taught_in(lesson_ids: tuple[str, ...], room: Room) -> Taught:
    lessons = [LESSONS[name] for name in lesson_ids if name in LESSONS and LESSONS[name].kind == "lesson"]
    return taught_by({step for lesson in lessons for step in lesson.steps_in(room)}, room)


@lru_cache(maxsize=1024)
def taught_up_to(lesson: Lesson, step: Step, room: Room) -> Taught:
    """What someone who has followed the path knows at this step. They may have left out earlier fine points."""
    earlier = list(LESSONS.values())[: list(LESSONS).index(lesson.id)]
    steps = {one for before in earlier for one in before.steps_in(room)}
    steps |= {one for one in lesson.steps[: step.number] if one.applies(room) and (step.fine or not one.fine)}
    shown = [SPREAD] if step.limit == SpreadLimit.id else []
    own = Taught(frozenset([(step.skill, step.game)]), frozenset(step.traps), frozenset(shown))
    return taught_by(steps, room) | own
