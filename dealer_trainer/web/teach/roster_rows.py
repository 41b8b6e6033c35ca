"""A roster's rows against the class: who is new, who is in it already, and which emails and ID numbers can be kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...errors import Refusal
from ...formats.names import name_key
from ...formats.roster import Identifiers, Line
from ...formats.roster.cells import words_of
from ...school.classes import enrolments, identifiers, rosters
from ...school.storage.tables import Classroom, Enrolment
from ..request import N_, _, db


@dataclass
class PreviewRow:
    # Its value in the form.
    key: str
    line: Line
    name: str
    ticked: bool
    identifiers: Identifiers
    note: str = ""
    # Why an email or an ID number of its own is not kept.
    not_kept: list[Refusal] = field(default_factory=list)
    # Someone already in the class, to whom it only adds an email or an ID number.
    completes: Enrolment | None = None
    # Why it cannot be added as it stands.
    refusal: Refusal | None = None

    @property
    def listed(self) -> rosters.Listed:
        return rosters.Listed(self.name, self.line.surname, self.identifiers)


def check_against_class(classroom: Classroom, rows: dict[str, PreviewRow], sent: bool) -> None:
    """Give each ticked row its note. Before the form is `sent`, a doubtful row is unticked too."""
    trainees = enrolments.trainees(db(), classroom)
    _match_to_class([row for row in rows.values() if row.ticked], trainees, sent)
    ticked = {key: row.name for key, row in rows.items() if row.ticked and not row.completes}
    for key, earlier in rosters.namesakes(db(), classroom, ticked).items():
        row = rows[key]
        row.note = row.note or (_("Already in this class.") if earlier is None else _("The same name is listed above."))
        if not sent:
            row.ticked = False
            row.note += " " + _("If this is someone else, tick the row and add an initial.")
        elif not row.refusal:
            row.refusal = Refusal(N_("Two trainees cannot have one name. Add an initial, or untick this row."))
    if not sent:
        _untick_turned_round(trainees, rows.values())
        _untick_removed(enrolments.trainees(db(), classroom, removed=True), rows.values())
    _drop_shared([row for row in rows.values() if row.ticked], trainees)
    for row in rows.values():
        if row.completes and not rosters.can_complete(row.completes, row.identifiers):
            row.ticked = False
            row.note = _("Already in this class.")


def not_listed(classroom: Classroom, rows: list[PreviewRow]) -> list[Enrolment]:
    """Those in the class whose email or ID number this roster may hold under another name, such as Thomas for Tom."""
    if not any(row.ticked and not row.completes and any(row.identifiers) for row in rows):
        return []
    listed = {name_key(row.name) for row in rows}
    trainees = enrolments.trainees(db(), classroom)
    return [one for one in trainees if one.login not in listed and not any(identifiers.identifiers_of(one))]


def _match_to_class(rows: list[PreviewRow], trainees: list[Enrolment], sent: bool) -> None:
    """Find the rows that are someone in the class: by name, to complete them; or by their email or ID number."""
    by_name = {trainee.login: trainee for trainee in trainees}
    times_listed = Counter(name_key(row.name) for row in rows)
    holders = identifiers.Holders(trainees)
    for row in rows:
        if trainee := by_name.get(name_key(row.name)):
            if times_listed[name_key(row.name)] == 1 and rosters.can_complete(trainee, row.identifiers):
                row.completes = trainee
                row.note = _("Already in this class. This only adds what is shown here.")
            elif rosters.contradicts(trainee, row.identifiers):
                row.note = _("Already in this class, with another email or ID number, which their page can change.")
        elif not sent and (holder := holders.of_either(row.identifiers)):
            row.ticked = False
            row.note = _("Already in this class as %(name)s?", name=holder.name)


def _drop_shared(rows: list[PreviewRow], trainees: list[Enrolment]) -> None:
    """Take off each row an email or ID number that cannot be kept. One that two rows share is neither's."""
    holders = identifiers.Holders(trainees)
    for part in Identifiers._fields:
        times_listed = Counter(getattr(row.identifiers, part).casefold() for row in rows)
        for row in rows:
            try:
                value = holders.checked(part, getattr(row.identifiers, part), row.completes)
                if value and times_listed[value.casefold()] > 1:
                    raise Refusal(N_("“%(value)s” is on more than one row."), value=value)
            except Refusal as refusal:
                row.not_kept.append(refusal)
                row.identifiers = row.identifiers._replace(**{part: ""})


def _untick_turned_round(trainees: list[Enrolment], rows: Iterable[PreviewRow]) -> None:
    """Untick a name that the class has in another order. It may be someone else's, so it can be ticked again."""
    enrolled = {tuple(sorted(words_of(one.name))): one.name for one in trainees}
    for row in rows:
        if row.ticked and not row.completes and (name := enrolled.get(tuple(sorted(words_of(row.name))))):
            row.ticked, row.note = False, _("Already in this class as %(name)s?", name=name)


def _untick_removed(removed: list[Enrolment], rows: Iterable[PreviewRow]) -> None:
    """Untick someone who was removed from the class. A new place would have none of their results."""
    by_name = {name_key(trainee.name): trainee for trainee in removed}
    holders = identifiers.Holders(removed)
    for row in rows:
        trainee = by_name.get(name_key(row.name)) or holders.of_either(row.identifiers)
        if trainee and row.ticked and not row.completes:
            row.ticked = False
            row.note = _("%(name)s was removed from this class. Their page can put them back.", name=trainee.name)
