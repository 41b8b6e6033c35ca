"""The forms that describe a set and add to it."""

from dataclasses import replace
from decimal import Decimal

from wtforms.validators import Optional

from ...cardroom.room import Room
from ...drills.hands.whole_hand import HAND_KINDS
from ...drills.selection import DEFAULT_LEVEL, Selection
from ...drills.skills import SKILLS, TRAPS
from ...engine import FEWEST_PLAYERS, MOST_PLAYERS, Stakes
from ...formats.amounts import likely_chip, stakes_data, to_chips
from ...school.classes import classrooms
from ...school.sets.dealing import FINAL, STARTERS
from ...school.sets.deals import PAPER_LETTERS
from ...school.sets.entries import MOST_HANDS, MOST_IN_SECTION
from ...school.storage.tables import DrillSet
from ...school.storage.texts import LONGEST_TITLE
from ..forms import Form
from ..forms.amounts import Amount
from ..forms.fields import Choice, Games, Number, Option, OptionalNumber, Options, Text, Ticks, named, plain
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
    ante = Amount(N_("Ante"))
    bring_in = Amount(N_("Bring-in"))
    small_bet = Amount(N_("Small bet"))
    big_bet = Amount(N_("Big bet"))
    chip = Amount(N_("Smallest chip"))

    @classmethod
    def of(cls, drill_set: DrillSet) -> "SetForm":
        amounts = stakes_data(drill_set.stakes) if drill_set.stakes else {}
        stakes = {name: Decimal(str(amount)) for name, amount in amounts.items()}
        return cls(title=drill_set.title, rules=drill_set.rules, players=drill_set.players, **stakes)

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return self.ante, self.bring_in, self.small_bet, self.big_bet

    def applied_to(self, room: Room) -> Room:
        """A room with the rulebook and the table that were chosen."""
        return replace(room, rules=self.rules.data or room.rules, only_stakes=self._stakes(), players=self.players.data)

    def _stakes(self) -> Stakes | None:
        if all(field.data is None for field in self.amounts):
            return None
        amounts = {self.ante: self.ante.data or Decimal(0)} | {bet: bet.above_zero() for bet in self.amounts[1:]}
        usual_chip = likely_chip(amounts.values(), (Decimal(1), Decimal("0.05"), Decimal("0.01")))
        chip = usual_chip if self.chip.data is None else self.chip.above_zero()
        in_chips = {field.name: to_chips(amount, chip, field.title) for field, amount in amounts.items()}
        return Stakes(chip=chip, **in_chips)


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


class SectionForm(Form):
    skill = Choice(
        N_("Skill"),
        lambda: named({"": N_("All skills")} | {skill.id: skill.name for skill in SKILLS.values()})(),
        default="",
        render_kw={"data-shows": "traps"},
    )
    level = Choice(N_("Level"), level_options, default=DEFAULT_LEVEL)
    count = Number(N_("Questions"), 1, MOST_IN_SECTION, default=10)
    game = Games(default=lambda: usual_room().games)
    trap = Ticks(N_("Traps"), named({trap.id: trap.name for trap in TRAPS.values()}))

    def selection(self, room: Room) -> Selection:
        skills = (self.skill.data,) if self.skill.data else ()
        return Selection(room.with_games(*self.game.data), skills, self.level.data, self.trap.data)


class HandsForm(Form):
    hands = Number(N_("Hands"), 1, MOST_HANDS, default=3)
    hand_kind = Choice(N_("Hand"), named(HAND_KINDS), default="showdown")
    game = Games(default=lambda: usual_room().games)


class PaperForm(Form):
    versions = Choice(
        N_("Versions"),
        lambda: {str(count): Option(count, ", ".join(PAPER_LETTERS[:count])) for count in (1, 2, 3)},
        default=1,
    )
