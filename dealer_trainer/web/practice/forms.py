"""The forms that choose what to practise."""

from dataclasses import replace

from flask import session

from ...cardroom.room import Room
from ...drills.hands.playback import PACE_NAMES
from ...drills.hands.whole_hand import HAND_KINDS
from ...drills.selection import Selection
from ...drills.skills import SKILLS
from ...drills.words.names import player_count
from ...engine import FEWEST_PLAYERS, MOST_PLAYERS
from ...school.progress.again import skills_in_mixes
from ...school.runs.starting import AUDITION_LENGTHS, DRILL_LENGTHS
from ...school.storage.tables import RunSettings
from ..forms import Form, Refusal
from ..forms.fields import Choice, Games, Option, Options, Ticks, named, plain
from ..request import N_, _, translator
from ..room.visitors_room import RulebookChoice, usual_room, usual_selection
from .starting import usual_pace


def level_options() -> Options[int | None]:
    notes = {1: _("Plain deals"), 2: _("Some traps"), 3: _("A trap every time")}
    levels = {str(level): Option[int | None](level, _("Level %(level)s", level=level), notes[level]) for level in notes}
    return levels | {"mix": Option(None, _("Mix"), _("All three levels"))}


def _skill_options() -> Options[str]:
    return {skill.id: Option(skill.id, _(skill.name), _(skill.summary)) for skill in SKILLS.values()}


def _table_sizes() -> Options[int | None]:
    sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return {"": Option(None, _("Any")), **{str(size): Option(size, player_count(size, translator())) for size in sizes}}


class DrillForm(Form):
    skill = Ticks(N_("Skills"), _skill_options)
    game = Games()
    level = Choice(N_("Level"), level_options)
    length = Choice(N_("Questions"), lambda: plain(DRILL_LENGTHS))
    players = Choice(N_("Table size"), _table_sizes)
    rules = RulebookChoice()

    @classmethod
    def of(cls, selection: Selection, length: int) -> "DrillForm":
        room = selection.room
        skills = selection.skills or skills_in_mixes(room)
        level = selection.level
        return cls(skill=skills, game=room.games, level=level, length=length, players=room.players, rules=room.rules)

    def selection(self, room: Room) -> Selection:
        if not (skills := self.skill.data):
            raise Refusal(N_("Choose at least one skill.")).about("skill")
        chosen = () if set(skills) == set(skills_in_mixes(room)) else skills
        room = replace(room, rules=self.rules.data, games=self.game.data, players=self.players.data)
        return Selection(room, chosen, self.level.data)


class _HandsForm(Form):
    pace = Choice(N_("Pace"), named(PACE_NAMES))
    game = Games()
    rules = RulebookChoice()

    def __init__(self) -> None:
        room = usual_selection().room
        super().__init__(game=room.games, rules=room.rules, pace=usual_pace())

    def keep_settings(self, hand_kind: str = "any") -> RunSettings:
        """Return what was chosen, and remember its pace for the next time."""
        session["pace"] = self.pace.data
        room = replace(usual_room(), rules=self.rules.data, games=self.game.data)
        return RunSettings(Selection(room), self.pace.data, hand_kind)


class WholeHandForm(_HandsForm):
    hand_kind = Choice(N_("Hand"), named(HAND_KINDS), default="showdown")


class AuditionForm(_HandsForm):
    hands = Choice(N_("Hands"), lambda: plain(AUDITION_LENGTHS), default=AUDITION_LENGTHS[0])
