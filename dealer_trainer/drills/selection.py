"""What someone asks to drill, and the plans that can meet it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from ..cardroom.common_stakes import SPREAD_WITH_AN_END
from ..cardroom.room import USUAL_ROOM, Room, RoomTable
from ..engine import DEFAULT_RULEBOOK, GAMES, BettingStructure, Rulebook, SpreadLimit, Stakes
from ..errors import Marked, Refusal
from ..formats.room_files import money_data, money_from
from ..formats.rulebooks import rulebook_data, rulebook_from
from ..formats.text import Raw
from ..i18n import N_
from .skill import Skill
from .skills import SKILL_OF_TRAP, SKILLS, TRAPS
from .trap import Plan, Trap
from .words.names import GAME_NAMES

LEVELS = (1, 2, 3)
DEFAULT_LEVEL = 2
_NEEDS_A_TABLE: dict[type[BettingStructure], str] = {
    Stakes: N_("The trap “%(trap)s” needs a fixed-limit table, and the room has none for these games."),
    SpreadLimit: N_("The trap “%(trap)s” needs a spread-limit table, and the room has none for these games."),
}


@dataclass(frozen=True)
class Selection:
    """The skills, level and traps that are asked for in a room.

    No skills means all that apply; no level, a mix of the three. With traps, each question has one of them.
    """

    room: Room = USUAL_ROOM
    skills: tuple[str, ...] = ()
    level: int | None = DEFAULT_LEVEL
    traps: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for ids, known, message in (
            (self.skills, SKILLS, N_("“%(value)s” is not a skill. Use %(known)s.")),
            (self.room.games, GAMES, N_("“%(value)s” is not a game. Use %(known)s.")),
            (self.traps, TRAPS, N_("“%(value)s” is not a trap. Use %(known)s.")),
        ):
            for value in ids:
                if value not in known:
                    raise Refusal(message, value=value, known=list(known))
        if not self.room.games:
            raise Refusal(N_("Choose at least one game."))

    def with_games(self, *games: str) -> "Selection":
        return replace(self, room=self.room.with_games(*games))

    def under(self, rules: Rulebook) -> "Selection":
        return replace(self, room=self.room.under(rules))

    def as_data(self) -> dict[str, Raw]:
        """The selection as it is stored. A set or a run keeps its stakes and table size itself."""
        return {
            "skills": list(self.skills),
            "games": list(self.room.games),
            "rules": rulebook_data(self.room.rules),
            "level": self.level,
            "traps": list(self.traps),
            "house": money_data(self.room),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Raw]) -> "Selection":
        room = replace(
            money_from(data.get("house", {})), rules=rulebook_from(data["rules"]), games=tuple(data["games"])
        )
        return cls(room, tuple(data["skills"]), data["level"], tuple(data["traps"]))


@lru_cache(maxsize=256)
def plans(selection: Selection) -> dict[Skill, list[Plan]]:
    """Every way to deal the selection. One that has no possible question is refused, with the reason."""
    wanted = [TRAPS[trap] for trap in dict.fromkeys(selection.traps)]
    skills = [SKILLS[skill] for skill in dict.fromkeys(selection.skills)] or [
        skill for skill in SKILLS.values() if skill.is_in_mixes(selection.room) or set(skill.traps) & set(wanted)
    ]
    found = {skill: _plans(skill, selection, wanted) for skill in skills}
    for trap in wanted:
        skill = SKILL_OF_TRAP[trap.id]
        if skill not in skills:
            raise Refusal(
                N_("The trap “%(trap)s” belongs to the skill “%(skill)s”, which is not selected."),
                trap=Marked(trap.name),
                skill=Marked(skill.name),
            )
        if not any(plan.trap is trap for plan in found[skill]):
            raise _refusal(skill, selection, trap)
    possible = {skill: ways for skill, ways in found.items() if ways}
    if not possible:
        raise _refusal(skills[0], selection, None)
    return possible


def left_out(selection: Selection) -> list[Refusal]:
    """Why skills that were asked for by name will not come up."""
    if selection.traps:
        return []
    return [
        _refusal(SKILLS[skill], selection, None) for skill in selection.skills if SKILLS[skill] not in plans(selection)
    ]


def never_changes(ways: list[Plan]) -> bool:
    outcomes = {plan.outcome for plan in ways}
    return len(outcomes) == 1 and None not in outcomes


def better_mix(selection: Selection) -> Selection | None:
    """For a selection whose answer never changes, the nearest one in which it does."""
    if not all(map(never_changes, plans(selection).values())):
        return None
    with_stud = replace(selection, traps=()).with_games(*dict.fromkeys(("stud", *selection.room.games)))
    for mix in (with_stud, with_stud.under(DEFAULT_RULEBOOK)):
        if not all(map(never_changes, plans(mix).values())):
            return mix
    return replace(with_stud, skills=())


def _plans(skill: Skill, selection: Selection, wanted: list[Trap]) -> list[Plan]:
    return [
        Plan(room, level, trap, outcome)
        for room in _rooms(skill, selection.room)
        if not skill.refusal(room)
        for level in ([selection.level] if selection.level else LEVELS)
        for trap in _traps(skill, level, wanted)
        if trap is None or trap.arises(room)
        for outcome in skill.outcomes(room, level, trap)
    ]


def _rooms(skill: Skill, room: Room) -> list[Room]:
    """The room narrowed to each game, and for a skill on wagers to each betting structure that it rules on."""
    if not skill.structures:
        return room.by_game
    return [there for one in room.by_game for structure in skill.structures if (there := one.at(structure))]


def _traps(skill: Skill, level: int, wanted: list[Trap]) -> list[Trap | None]:
    if wanted:
        return [trap for trap in wanted if trap in skill.traps and (trap.basic or level > 1)]
    situational: list[Trap | None] = [trap for trap in skill.traps if not trap.basic]
    return [None] if level == 1 else [None, *situational] if level == 2 else situational


def _refusal(skill: Skill, selection: Selection, trap: Trap | None) -> Refusal:
    reasons = [skill.refusal(room) for room in _rooms(skill, selection.room)]
    if not reasons:
        return Refusal(N_("“%(skill)s” is asked only at fixed limit."), skill=Marked(skill.name))
    if all(reasons):
        return Refusal(str(reasons[0]))
    if trap is None:
        return Refusal(N_("“%(skill)s” has no trap at such a table, so it has no level 3."), skill=Marked(skill.name))
    if selection.level == 1 and not trap.basic:
        return Refusal(
            N_("Level 1 has no situational trap, and “%(trap)s” is one. Choose level 2 or 3."), trap=Marked(trap.name)
        )
    if selection.level == 3 and trap.basic and any(_arises(skill, trap, room, 1) for room in selection.room.by_game):
        return Refusal(
            N_("“%(trap)s” never comes with a situational trap here. Choose level 1 or 2."), trap=Marked(trap.name)
        )
    if trap.structure and not any(room.deals(trap.structure) for room in selection.room.by_game):
        return Refusal(_NEEDS_A_TABLE[trap.structure], trap=Marked(trap.name))
    games = [game for game in GAMES if _arises(skill, trap, _any_table(selection.room, trap, game))]
    if not games:
        return Refusal(N_("The trap “%(trap)s” cannot arise under this rulebook."), trap=Marked(trap.name))
    if set(games) & set(selection.room.games):
        return Refusal(
            N_("The trap “%(trap)s” cannot arise at this table size and these stakes."), trap=Marked(trap.name)
        )
    return Refusal(
        N_("The trap “%(trap)s” cannot arise in the games chosen. It needs %(games)s."),
        trap=Marked(trap.name),
        games=[Marked(GAME_NAMES[game]) for game in games],
    )


def _any_table(room: Room, trap: Trap, game: str) -> Room:
    """A room under the same book, for one game, whose table size and stakes stand in no trap's way."""
    tables = (RoomTable(SPREAD_WITH_AN_END),) if trap.structure is SpreadLimit else ()
    return Room(room.rules, (game,), tables)


def _arises(skill: Skill, trap: Trap, room: Room, level: int = 3) -> bool:
    return not skill.refusal(room) and trap.arises(room) and bool(skill.outcomes(room, level, trap))
