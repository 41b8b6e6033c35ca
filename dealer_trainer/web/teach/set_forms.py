"""The forms that describe a set and add to it."""

from dataclasses import replace
from decimal import Decimal

from wtforms.validators import Optional

from ...cardroom.room import Room
from ...drills.hands.whole_hand import HAND_KINDS
from ...drills.selection import DEFAULT_LEVEL, Selection
from ...drills.skills import SKILLS, TRAPS
from ...engine import FEWEST_PLAYERS, MOST_PLAYERS, BettingStructure, SpreadLimit
from ...formats.amounts import likely_chip, stakes_in_chips, to_chips
from ...formats.room_files import check_structures
from ...school.classes import classrooms
from ...school.sets.dealing import FINAL, STARTERS
from ...school.sets.deals import PAPER_LETTERS
from ...school.sets.entries import MOST_HANDS, MOST_IN_SECTION
from ...school.storage.tables import DrillSet
from ...school.storage.texts import LONGEST_TITLE
from ..forms import Form, Refusal
from ..forms.amounts import Amount
from ..forms.fields import Choice, Games, Number, Option, OptionalNumber, Options, Text, Ticks, named, plain
from ..forms.stakes import StakesSign
from ..practice.forms import level_options
from ..request import N_, _, access, db
from ..room.visitors_room import RulebookChoice, rulebook_label, rulebook_options, usual_room


def _table_sizes() -> Options[int | None]:
    return {"": Option(None, _("Varied")), **plain(range(FEWEST_PLAYERS, MOST_PLAYERS + 1))}


def _starters() -> Options[str]:
    skills = {skill.id: skill.name for skill in SKILLS.values()}
    names = {FINAL: STARTERS[FINAL]} | STARTERS | skills | {"": N_("Nothing yet: I will add sections myself")}
    return {name: Option(name, _(title)) for name, title in names.items()}


class SetTitleForm(Form):
    edits = True
    title = Text(N_("Title"), render_kw={"maxlength": LONGEST_TITLE})


class SetForm(SetTitleForm):
    rules = RulebookChoice()
    players = Choice(N_("Players"), _table_sizes)
    stakes = StakesSign()
    ante = Amount(N_("Ante"))
    bring_in = Amount(N_("Bring-in"))
    chip = Amount(N_("Smallest chip"))

    @classmethod
    def of(cls, drill_set: DrillSet) -> "SetForm":
        table: dict[str, object] = {}
        if stakes := drill_set.stakes:
            table = {"stakes": StakesSign.written(stakes), "ante": stakes.worth(stakes.ante), "chip": stakes.chip}
            table["bring_in"] = None if isinstance(stakes, SpreadLimit) else stakes.worth(stakes.bring_in)
        return cls(title=drill_set.title, rules=drill_set.rules, players=drill_set.players, **table)

    def applied_to(self, room: Room) -> Room:
        """A room with the rulebook and the table that were chosen."""
        room = replace(room, rules=self.rules.data or room.rules, only_stakes=self._stakes(), players=self.players.data)
        check_structures(replace(room, tables=()))
        return room

    def _stakes(self) -> BettingStructure | None:
        if not (amounts := self.stakes.amounts(self.ante, self.bring_in)):
            if self.stakes.object_data is None and (self.ante.data is not None or self.bring_in.data is not None):
                raise Refusal(N_("Give this table’s stakes, such as 10/20 or 1-5.")).about("stakes")
            return None
        usual_chip = likely_chip(amounts.values(), (Decimal(1), Decimal("0.05"), Decimal("0.01")))
        chip = usual_chip if self.chip.data is None else self.chip.above_zero()
        for name, amount in amounts.items():
            # So that a refusal names the box as the page does.
            to_chips(amount, chip, self[name if name in self else "stakes"].title)
        return stakes_in_chips(amounts, chip)


class NewSetForm(SetForm):
    edits = False
    starter = Choice(N_("What to practise"), _starters, default=FINAL)
    count = OptionalNumber(N_("How many questions"), 1, MOST_IN_SECTION, default=20)
    room = Choice[Room](N_("Room"), validators=[Optional()])
    rules = Choice(N_("Rulebook"), lambda: {"": Option(None, _("The room’s")), **rulebook_options()})  # type: ignore[assignment]

    def __init__(self) -> None:
        """The room on offer first is that of the newest class."""
        classes = classrooms.taught_by(db(), access.instructor())
        own = usual_room()
        super().__init__(room=classes[0].room if classes else own)
        rooms = [*((str(one.id), one.name, one.room) for one in classes), ("own", _("My room"), own)]
        self.room.options = {key: Option(room, f"{name} · {rulebook_label(room.rules)}") for key, name, room in rooms}


class _GamesForm(Form):
    game = Games()

    def __init__(self, room: Room) -> None:
        """A set whose tables name their games offers only those."""
        super().__init__(game=room.games if room.keeps_to_its_games else usual_room().games)
        self.game.keep_to(room)


class SectionForm(_GamesForm):
    skill = Choice(
        N_("Skill"),
        lambda: named({"": N_("All skills")} | {skill.id: skill.name for skill in SKILLS.values()})(),
        default="",
        render_kw={"data-shows": "traps"},
    )
    level = Choice(N_("Level"), level_options, default=DEFAULT_LEVEL)
    count = Number(N_("Questions"), 1, MOST_IN_SECTION, default=10)
    trap = Ticks(N_("Traps"), named({trap.id: trap.name for trap in TRAPS.values()}))

    def selection(self, room: Room) -> Selection:
        skills = (self.skill.data,) if self.skill.data else ()
        return Selection(room.with_games(*self.game.data), skills, self.level.data, self.trap.data)


class HandsForm(_GamesForm):
    hands = Number(N_("Hands"), 1, MOST_HANDS, default=3)
    hand_kind = Choice(N_("Hand"), named(HAND_KINDS), default="showdown")


class PaperForm(Form):
    versions = Choice(
        N_("Versions"),
        lambda: {str(count): Option(count, ", ".join(PAPER_LETTERS[:count])) for count in (1, 2, 3)},
        default=1,
    )
