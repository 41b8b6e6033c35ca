"""The forms on a class, its trainees and house rulebooks."""

from dataclasses import replace
from functools import partial

from ...cardroom.room import Room
from ...drills.skill import TargetTime
from ...drills.skills import SKILLS
from ...drills.words.books import SETTING_NAMES, book_name, setting_rule
from ...engine.rulebooks import MOST_RAISES, RULEBOOKS, SETTINGS, Rulebook
from ...formats.names import LONGEST_NAME
from ...formats.rulebooks import rulebook_from
from ...school.accounts.people import time_zones, zone_of
from ...school.classes.classrooms import ClassSettings
from ...school.classes.identifiers import LONGEST_EMAIL, LONGEST_ID_NUMBER
from ...school.progress.target_times import target_times
from ...school.reports.course_grade import PART_NAMES
from ...school.storage.tables import Classroom, Enrolment, now
from ...school.storage.texts import LONGEST_TITLE
from ..courses.forms import TimetableForm
from ..forms import Form, fields
from ..forms.fields import Choice, Games, Lines, Number, Option, OptionalNumber, Options, Seconds, Text, plain
from ..request import N_, _, translator, visitor
from ..room.visitors_room import RulebookChoice
from ..server import network

# Else a browser offers the instructor's own address, and a phone gives it a capital, which Moodle may not match.
_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class ClassForm(Form):
    edits = True
    title = Text(N_("Class name"), required=True, render_kw={"maxlength": LONGEST_TITLE})
    zone = Choice(N_("Time zone"), lambda: plain(time_zones()), default="UTC")

    @classmethod
    def of(cls, classroom: Classroom) -> "ClassForm":
        return cls(title=classroom.name, zone=classroom.time_zone)

    def settings(self, room: Room) -> ClassSettings:
        return ClassSettings(self.title.data, room, self.zone.data)


class NewClassForm(ClassForm, TimetableForm):
    edits = False
    rules = RulebookChoice()
    game = Games()

    def __init__(self, room: Room) -> None:
        super().__init__(rules=room.rules, game=room.games, starts_on=now().astimezone(zone_of(visitor())).date())
        self.game.keep_to(room)
        self.course.options = {**self.course.options, "": Option("", _("No course"), _("Assign sets one by one"))}

    def settings(self, room: Room) -> ClassSettings:
        return super().settings(replace(room, rules=self.rules.data, games=self.game.data))


class AddressForm(Form):
    address = Choice(N_("Address in the QR code"), lambda: plain(network.addresses()))


class ShareForm(Form):
    instructor = Choice[str](N_("Share with"))


class TargetsForm(Form):
    """A field SKILL-PART for each part of each skill's target time. An empty one goes back to ours."""

    edits = True

    def __init__(self, classroom: Classroom) -> None:
        targets = target_times(classroom)
        super().__init__(**{f"{skill}-{n}": part for skill, target in targets.items() for n, part in enumerate(target)})

    def parts(self, skill_id: str) -> list[Seconds]:
        return [self[f"{skill_id}-{part}"] for part in range(len(TargetTime._fields))]

    def targets(self) -> dict[str, TargetTime]:
        targets = {}
        for skill in SKILLS.values():
            parts = zip(self.parts(skill.id), skill.target, strict=True)
            targets[skill.id] = TargetTime(*(ours if part.data is None else part.data for part, ours in parts))
        return targets


for _skill in SKILLS.values():
    for _part in range(len(TargetTime._fields)):
        setattr(TargetsForm, f"{_skill.id}-{_part}", Seconds(_skill.name))


class WeightsForm(Form):
    homework = Number(PART_NAMES[0], 0, 100)
    exams = Number(PART_NAMES[1], 0, 100)
    table_tests = Number(PART_NAMES[2], 0, 100)


class DeleteClassForm(Form):
    confirm = Text(N_("Type the class’s name to confirm"), required=True, render_kw={"autocomplete": "off"})


class RosterForm(Form):
    names = Lines(N_("Paste names, a table, or a mail’s To line"), render_kw={"rows": 5})
    file = fields.FileUpload(N_("Choose a CSV, text or xlsx file"))


class TraineeForm(Form):
    edits = True
    name = Text(N_("Name"), required=True, render_kw={"maxlength": LONGEST_NAME})
    email = Text(N_("Email"), render_kw={"maxlength": LONGEST_EMAIL, "inputmode": "email", **_AS_TYPED})
    id_number = Text(N_("ID number"), render_kw={"maxlength": LONGEST_ID_NUMBER, **_AS_TYPED})

    def __init__(self, trainee: Enrolment) -> None:
        super().__init__(name=trainee.name, email=trainee.email, id_number=trainee.id_number)


class EraseTraineeForm(Form):
    confirm = Text(N_("Type their name to confirm"), required=True, render_kw={"autocomplete": "off"})


class HouseRulebookForm(Form):
    """A base, a name, and a field for each setting. An empty setting is as in the base."""

    edits = True
    name = Text(N_("Name"), required=True, render_kw={"maxlength": LONGEST_NAME})
    base = Choice(
        N_("Based on"), lambda: {key: Option(key, book_name(book, translator())) for key, book in RULEBOOKS.items()}
    )

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(name=rules.name, base=rules.id, **rules.house_rules)

    def rulebook(self) -> Rulebook:
        return rulebook_from({field.name: field.data for field in self if field.data is not None})


def _setting_options(setting: str) -> Options[object]:
    options = {"": Option[object](None, _("As in the base book"))}
    for value in SETTINGS[setting]:
        books = [book_name(book, translator()) for book in RULEBOOKS.values() if book.settings[setting] == value]
        options[str(value).lower()] = Option(value, setting_rule(setting, value, translator()), " · ".join(books))
    return options


_RAISES = N_("How many raises may follow the bet in one round. Empty for the base book’s number.")
for _setting in SETTINGS:
    if _setting == "raises":
        setattr(HouseRulebookForm, _setting, OptionalNumber(SETTING_NAMES[_setting], 0, MOST_RAISES, _RAISES))
    else:
        setattr(HouseRulebookForm, _setting, Choice(SETTING_NAMES[_setting], partial(_setting_options, _setting)))
