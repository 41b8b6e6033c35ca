"""The showdown: who shows first, who wins, and how the chips are cut."""

from ...cardroom.books import book_of
from ...cardroom.room import Room
from ...engine import Rulebook
from ...i18n import N_, Translator
from ..words.books import BOOK_NAMES, COMMON_RANKING, rule_in_game
from ..words.calls import HANDS_UP
from ..words.names import CATEGORY_NAMES
from ..words.showdown import FIVE_CARDS_PLAY, how_to_read
from ..words.unsettled import open_point
from .case import Case, Ruling, as_taught, cited, remedies


def who_shows_first(rules: Rulebook, _: Translator) -> str:
    usually = _(
        "The last player to bet or raise on the final round shows first; if nobody did, whoever acted first in it."
    )
    if rules.tournament:
        return usually + " " + _("With a player all-in, every hand is turned up as soon as the betting is over.")
    return usually + " " + _("With a player all-in, those in the side pots show first.")


def _showing(room: Room, _: Translator) -> Ruling:
    rules = room.rules
    is_ours = "dealing" not in book_of(rules).procedure
    # The books' numbers for the pots do not cover this point, so it is cited by topic.
    cite = N_("Our default for %(book)s: %(topic)s") if is_ours else N_("%(book)s: %(topic)s")
    source = _(cite, book=_(BOOK_NAMES[rules.id]), topic=_("the order of showing"))
    return Ruling(who_shows_first(rules, _), source, _(HANDS_UP), is_our_default=is_ours)


def _reading(room: Room, _: Translator) -> Ruling:
    notes = []
    if "high" in room.game.sides:
        notes.append(" › ".join(_(name) for name in reversed(CATEGORY_NAMES.values())))
        notes.append(remedies(_, "wheel-missed"))
    if "low" in room.game.sides:
        notes.append(_("For low, the ace is low, and straights and flushes do not count against it."))
    return Ruling(how_to_read(room.game, _), _(COMMON_RANKING), notes=tuple(notes))


def _tied_hands(room: Room, _: Translator) -> Ruling:
    return Ruling(_(FIVE_CARDS_PLAY) + " " + _("Tied hands share equally."), _(COMMON_RANKING))


def _odd_chip_in_a_tie(room: Room, _: Translator) -> Ruling:
    says = rule_in_game("odd_chip", room.game, room.rules, _)
    return cited(says, room.rules, "odd_chip", _, notes=(open_point("ace-in-tie-break", _),))


def _tie_both_ways(room: Room, _: Translator) -> Ruling | None:
    if "tie-both-ways" in room.rules.silent_on:
        return None
    return cited(_("The same players win both ways, so they share it in one piece."), room.rules, "pots", _)


POTS = {
    "showing": Case(N_("Who shows first"), _showing),
    "reading": Case(N_("How to read a hand"), _reading),
    "tied-hands": Case(N_("Two hands tie"), _tied_hands),
    "no-low": Case(N_("Nobody in a pot has a low"), as_taught("pots", "side-pot-no-low"), lambda game: game.qualifier),
    "quartered": Case(N_("Players tie for one half"), as_taught("pots", "quarter-missed"), lambda game: game.is_split),
    "tie-both-ways": Case(N_("The same players tie for both halves"), _tie_both_ways, lambda game: game.is_split),
    "odd-chip-halves": Case(
        N_("A chip is left over between high and low"),
        as_taught("odd_chip", "odd-chip-half", left_open="two-odd-chips"),
        lambda game: game.is_split,
    ),
    "odd-chip-tie": Case(N_("A chip is left over between tied hands"), _odd_chip_in_a_tie),
    "side-pot": Case(
        N_("A player is all-in, and the others bet more"),
        as_taught("pots", "one-side-pot", "all-in-plays-for-all", call=N_("Betting is on the side.")),
    ),
    "folded-chips": Case(
        N_("Where a folded player’s chips go"), as_taught("pots", "dead-money-on-the-side", "dead-money-all-in-main")
    ),
    "uncalled": Case(N_("Nobody matches all of a bet"), as_taught("pots", "uncalled-kept")),
}
