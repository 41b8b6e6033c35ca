"""What the dealer does and announces, under the books that the procedure drill has a source for."""

from dataclasses import replace
from functools import partial

from ...cardroom.books import book_of
from ...cardroom.room import Room
from ...engine import SpreadLimit
from ...i18n import N_, Translator
from ..skills.procedure.point import PRACTICE
from ..skills.procedure.requests import BringBetsIn, CountThePot
from ..words.chips import schedule_in_words
from .case import Case, Ruling, cited, remedies


def _announcing(room: Room, _: Translator) -> Ruling | None:
    book = book_of(room.rules)
    if "announcing" not in book.procedure:
        return None
    says = _(
        "Announce the bring-in card, the best board, every raise and every new pair, "
        "but never a possible straight or flush."
    )
    notes = []
    if room.game.is_low_only and not book.announces_face_pairs_in_razz:
        notes.append(_("In razz, this book does not announce a pair of face cards."))
    if room.deals(SpreadLimit):
        notes.append(_("Robert’s Rules let a low-stakes game announce a possible straight or flush."))
    return cited(says, room.rules, "announcing", _, notes=tuple(notes))


def _refused(request: type[CountThePot | BringBetsIn], room: Room, _: Translator) -> Ruling | None:
    if not request().is_covered_by(room.rules):
        return None
    return cited(_(request.why), room.rules, request.id, _, call=_(request.answered))


def _pushing(room: Room, _: Translator) -> Ruling | None:
    if "dealing" not in book_of(room.rules).procedure:
        return None
    says = remedies(_, "pushed-before-killing", "main-pot-first")
    ruling = cited(says, room.rules, "pushing", _, notes=(remedies(_, "live-hand-killed"),))
    return replace(ruling, source=_(PRACTICE)) if room.rules.tournament else ruling


def _rake(room: Room, _: Translator) -> Ruling | None:
    if room.rake is None or room.rules.tournament:
        return None
    notes = (_("Leaving out uncalled chips is common practice."),)
    return Ruling(schedule_in_words(room.rake, _), _("Your room’s schedule"), notes=notes)


PROCEDURE = {
    "announcing": Case(N_("What the dealer announces"), _announcing),
    "counting-the-pot": Case(N_("A player asks how much is in the pot"), partial(_refused, CountThePot)),
    "bets-left-in-front": Case(N_("A player asks for the bets to be brought in"), partial(_refused, BringBetsIn)),
    "pushing": Case(N_("The order in which pots are pushed"), _pushing),
    "rake": Case(N_("How much rake is taken"), _rake),
}
