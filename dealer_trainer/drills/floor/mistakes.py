"""Mistakes at the table, as the irregularity drill rules on them."""

from dataclasses import replace
from functools import partial

from ...cardroom.books import book_of
from ...cardroom.room import Room
from ...engine import Stakes
from ...i18n import N_, Translator
from ..situation import Situation
from ..skills import HAND_SKILLS
from ..skills.irregularity import Irregularity
from ..skills.irregularity.answer import also_right_note
from ..skills.irregularity.drawing import EXPOSED_ON_THE_DEAL
from ..skills.irregularity.facts import MISDEAL, WAGER, MistakeFacts
from ..skills.irregularity.incidents import INCIDENTS, REMEDIES, Incident, why_no_incidents
from .case import Case, Ruling, cited
from .examples import ANY_GAME, after, opening_of

_FIRST_TWO_CARDS = N_(
    "Some books make it a misdeal if the first or second card of the whole deal is exposed: follow your house manual."
)


def _remedy(heading: str, room: Room, _: Translator) -> Ruling | None:
    """Rule on what this heading tells. Two incidents share one where each book rules on only one of them."""
    told = (one for one in INCIDENTS.values() if one.heading == heading)
    incident = next((one for one in told if one.is_ruled_by(room.rules)), None)
    if incident is None or why_no_incidents(room):
        return None
    remedy = REMEDIES[incident.rulings[room.rules.id]]
    notes = _notes(incident, room, _)
    return cited(_(remedy.says), room.rules, "irregularities", _, call=_(remedy.call), notes=notes)


def _notes(incident: Incident, room: Room, _: Translator) -> tuple[str, ...]:
    remedy = incident.rulings[room.rules.id]
    notes = []
    if note := REMEDIES[remedy].note:
        notes.append(_(note))
    if other := book_of(room.rules).also_right.get(incident.id):
        notes.append(also_right_note(other, _))
    if incident.id in EXPOSED_ON_THE_DEAL and remedy != MISDEAL:
        notes.append(_(_FIRST_TWO_CARDS))
    return tuple(notes)


def _stopped(seat: int, total: int, example: str, room: Room, _: Translator) -> Ruling:
    """Rule on a seat's raise to this total, when seat 1 has bet 20 and it is seat 2's turn."""
    hand = after(opening_of(5, ANY_GAME, room.rules), 20)
    situation = Situation(hand, MistakeFacts(incident=WAGER, seat=seat, amount=total))
    skill = HAND_SKILLS[Irregularity.id]
    says = skill.kind.describe(skill.answer(situation), situation, _)
    ruling = cited(says, room.rules, "betting", _, call=skill.call(situation, _))
    return replace(ruling, example=_(example))


MISTAKES = {name: Case(one.heading, partial(_remedy, one.heading)) for name, one in INCIDENTS.items()} | {
    "jumps-ahead": Case(
        N_("With three or more in, a player bets or raises out of turn, and nobody has acted behind"),
        partial(_stopped, 3, 40, N_("Seat 1 bets 20. Seat 3 raises before seat 2 has acted.")),
    ),
    "too-much": Case(
        N_("A player raises by too much"),
        partial(_stopped, 2, 50, N_("Seat 1 bets 20, the fixed amount. Seat 2 raises to 50.")),
        structure=Stakes,
    ),
}
