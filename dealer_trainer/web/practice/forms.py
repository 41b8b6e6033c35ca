"""The forms that choose what to practise."""

from dataclasses import replace

from wtforms.validators import Optional

from ...cardroom.room import Room
from ...drills.hands.whole_hand import HAND_KINDS
from ...drills.selection import Selection
from ...drills.skills import SKILLS
from ...drills.words.names import player_count
from ...engine import FEWEST_PLAYERS, MOST_PLAYERS
from ...school.progress.again import skills_in_mixes
from ...school.runs.modes import GUIDED, WHOLE_HAND, Mode
from ...school.runs.starting import DRILL_LENGTHS, HAND_COUNTS
from ...school.sets.dealing import MIX
from ...school.storage.tables import RunSettings
from ..forms import Form, Refusal
from ..forms.fields import Choice, Games, Option, Options, Ticks, named, plain
from ..request import N_, _, language, translator
from ..request.paces import PACES, USUAL_PACE
from ..room.visitors_room import RulebookChoice, usual_room, usual_selection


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


_WAYS = {
    GUIDED: (N_("Guided"), N_("Says what to do next.")),
    WHOLE_HAND: (N_("Coached"), N_("No prompts. A mistake is explained at once.")),
}


def _way_options() -> Options[Mode]:
    return {mode.id: Option(mode, _(name), _(note)) for mode, (name, note) in _WAYS.items()}


class AuditionForm(Form):
    hands = Choice(N_("How many hands"), lambda: plain(HAND_COUNTS), default=HAND_COUNTS[0])
    game = Games()
    pace = Choice(N_("Pace"), named({key: pace.name for key, pace in PACES.items()}), validators=[Optional()])
    rules = RulebookChoice()

    def __init__(self) -> None:
        room = usual_selection().room
        super().__init__(game=room.games, rules=room.rules, pace=language.chosen("pace") or USUAL_PACE)

    def settings(self, hand_kind: str = MIX) -> RunSettings:
        return RunSettings(Selection(replace(usual_room(), rules=self.rules.data, games=self.game.data)), hand_kind)


class BoxForm(AuditionForm):
    way = Choice(N_("Help"), _way_options, default=WHOLE_HAND)
    hand_kind = Choice(N_("Kind of hand"), named({MIX: N_("Some of each")} | HAND_KINDS), default=MIX)
