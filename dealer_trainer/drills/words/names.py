"""What dealers call cards, hands, seats, streets and games."""

from collections.abc import Iterable
from decimal import Decimal
from string import ascii_uppercase

from ...engine import ACE, LOW_ACE, BettingStructure, Card, Category, Game, Hand, Seats, Side, Value
from ...i18n import N_, Translator

GAME_NAMES = {
    "stud": N_("Seven-card stud"),
    "razz": N_("Razz"),
    "stud8": N_("Stud eight-or-better"),
    "hilo": N_("Stud high-low regular"),
    "stud5": N_("Five-card stud"),
}
# For a game whose opening not every book describes: what is cited for it, and what its rules page says of that.
OPENING_SOURCES = {
    "hilo": (
        N_("WSOP Live-Action Rules (249) and the BARGE rulebook: high-low regular"),
        N_("How this game opens comes from the WSOP and BARGE books, whichever rulebook is chosen."),
    ),
    "stud5": (
        N_("BARGE rulebook: five-card stud"),
        N_("How this game opens comes from the BARGE book, whichever rulebook is chosen."),
    ),
}
STREET_NAMES = {
    2: N_("second street"),
    3: N_("third street"),
    4: N_("fourth street"),
    5: N_("fifth street"),
    6: N_("sixth street"),
    7: N_("seventh street"),
}
CATEGORY_NAMES = {
    Category.HIGH_CARD: N_("High card"),
    Category.PAIR: N_("One pair"),
    Category.TWO_PAIR: N_("Two pair"),
    Category.TRIPS: N_("Three of a kind"),
    Category.STRAIGHT: N_("Straight"),
    Category.FLUSH: N_("Flush"),
    Category.FULL_HOUSE: N_("Full house"),
    Category.QUADS: N_("Four of a kind"),
    Category.STRAIGHT_FLUSH: N_("Straight flush"),
}
_HAND_NAMES = {
    Category.HIGH_CARD: N_("%(rank)s high"),
    Category.PAIR: N_("a pair of %(ranks)s"),
    Category.TWO_PAIR: N_("two pair, %(ranks)s and %(others)s"),
    Category.TRIPS: N_("three %(ranks)s"),
    Category.STRAIGHT: N_("a straight to the %(rank)s"),
    Category.FLUSH: N_("a flush, %(rank)s high"),
    Category.FULL_HOUSE: N_("%(ranks)s full of %(others)s"),
    Category.QUADS: N_("four %(ranks)s"),
    Category.STRAIGHT_FLUSH: N_("a straight flush to the %(rank)s"),
}
SUIT_SIGNS = "♣♦♥♠"

SUIT_NAMES = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))
_RANKS = {
    2: (N_("deuce"), N_("deuces")),
    3: (N_("three"), N_("threes")),
    4: (N_("four"), N_("fours")),
    5: (N_("five"), N_("fives")),
    6: (N_("six"), N_("sixes")),
    7: (N_("seven"), N_("sevens")),
    8: (N_("eight"), N_("eights")),
    9: (N_("nine"), N_("nines")),
    10: (N_("ten"), N_("tens")),
    11: (N_("jack"), N_("jacks")),
    12: (N_("queen"), N_("queens")),
    13: (N_("king"), N_("kings")),
    ACE: (N_("ace"), N_("aces")),
}
_INDEXES = {LOW_ACE: "A", 11: "J", 12: "Q", 13: "K", ACE: "A"}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def rank_index(rank: int) -> str:
    return _INDEXES.get(rank, str(rank))


def rank_name(rank: int, _: Translator, plural: bool = False) -> str:
    return _(_RANKS[ACE if rank == LOW_ACE else rank][plural])


def card_sign(card: Card | None) -> str:
    return rank_index(card.rank) + SUIT_SIGNS[card.suit] if card else "??"


def card_signs(cards: Iterable[Card | None]) -> str:
    return " ".join(map(card_sign, cards))


def card_name(card: Card, _: Translator) -> str:
    return _("%(rank)s of %(suit)s", rank=rank_name(card.rank, _), suit=_(SUIT_NAMES[card.suit]))


def rank_run(value: Value) -> str:
    return "-".join(map(rank_index, value.ranks))


def hand_name(value: Value, _: Translator) -> str:
    top = value.ranks[0]
    # The second group of two pair comes third, and that of a full house last.
    other = value.ranks[2 if value.category is Category.TWO_PAIR else -1]
    names = {"rank": rank_name(top, _), "ranks": rank_name(top, _, True), "others": rank_name(other, _, True)}
    return _(_HAND_NAMES[value.category], **names)


def reading(value: Value, side: Side, _: Translator) -> str:
    """A hand or a board as the dealer reads it out, with every rank that could decide."""
    if side == "low" and value.ranks == (5, 4, 3, 2, LOW_ACE):
        return _("the wheel (%(run)s)", run=rank_run(value))
    if side == "low" and value.category is Category.HIGH_CARD:
        return rank_run(value)
    name = hand_name(value, _)
    said_in_full = value.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH) or all(
        value.ranks.count(rank) > 1 for rank in value.ranks
    )
    return name if said_in_full else f"{name} ({rank_run(value)})"


def next_best(seat: int, value: Value, side: Side, _: Translator) -> str:
    return _("Next best is seat %(seat)s, with %(hand)s.", seat=seat, hand=reading(value, side, _))


def seat_names(seats: Seats, _: Translator) -> str:
    return _.ngettext("seat %(seats)s", "seats %(seats)s", len(seats), seats=_.all_of(sorted(seats)))


def player_count(count: int, _: Translator) -> str:
    return _.ngettext("%(num)s player", "%(num)s players", count)


def card_count(count: int, _: Translator) -> str:
    return _.ngettext("%(num)s card", "%(num)s cards", count)


def street_name(street: int, _: Translator) -> str:
    return _(STREET_NAMES[street])


def game_name(game: Game, _: Translator) -> str:
    return _(GAME_NAMES[game.id])


def qualifier_rule(game: Game, _: Translator) -> str:
    return _("A low must have five different ranks, none above %(rank)s.", rank=qualifier_name(game, _))


def qualifier_name(game: Game, _: Translator) -> str:
    return rank_name(game.qualifier, _) if game.qualifier else ""


def amount(hand: Hand, chips: int, _: Translator) -> str:
    return stakes_amount(hand.table.stakes, chips, _)


def stakes_amount(stakes: BettingStructure, chips: int, _: Translator) -> str:
    return money(stakes.worth(chips), stakes.currency, _)


def money(worth: Decimal, currency: str, _: Translator) -> str:
    """An amount with its currency's sign, if it has one."""
    if not currency:
        return _.number(worth)
    if currency.isalpha():
        # Translators: an amount of money whose sign is letters, as in CHF 5.
        return _("%(letters)s\u00a0%(amount)s", letters=currency, amount=_.number(worth))
    # Translators: an amount of money, as in $5.
    return _("%(sign)s%(amount)s", sign=currency, amount=_.number(worth))


def pot_name(index: int, count: int, _: Translator) -> str:
    if count == 1:
        return _("Pot")
    if index == 0:
        return _("Main pot")
    return _("Side pot") if count == 2 else _("Side pot %(letter)s", letter=side_pot_letter(index))


def side_pot_letter(index: int) -> str:
    """A side pot's letter. A number would run into the amount that follows it."""
    return ascii_uppercase[index - 1]


def category_id(category: Category) -> str:
    return category.name.lower().replace("_", "-")
