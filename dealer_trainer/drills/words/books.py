"""The rulebooks in words: their names, their settings, and where a ruling is found in them."""

from ...cardroom.books import BOOKS, book_of
from ...engine import Game, Rulebook
from ...engine.opening import tie_rule
from ...i18n import N_, Translator, read_message

BOOK_NAMES = {book_id: read_message(book.name) for book_id, book in BOOKS.items()}
BOOK_NOTES = {book_id: read_message(book.note) for book_id, book in BOOKS.items() if book.note}
_OTHER_SOURCES = {text: read_message(text) for book in BOOKS.values() for text in book.other_sources.values()}

SETTING_NAMES = {
    "open_pair": N_("Double bet"),
    "tied_boards": N_("Tied boards"),
    "raises": N_("Cap"),
    "uncapped": N_("Heads-up"),
    "short_deck": N_("Short deck"),
    "common_card_counts": N_("Common card"),
    "odd_chip": N_("Odd chip"),
    "razz_bring_in": N_("Razz bring-in"),
}
_SETTING_RULES: dict[tuple[str, object], str] = {
    ("open_pair", "anyone"): N_("An open pair on fourth street lets anyone make the big bet."),
    ("open_pair", "pair"): N_("Only a player who shows a pair on fourth street may choose the big bet."),
    ("open_pair", "nobody"): N_("There is no double bet on fourth street."),
    ("tied_boards", "seat"): N_("When boards tie, the one nearest the dealer’s left starts."),
    ("tied_boards", "suit"): N_("When boards tie, compare their highest cards by suit, spades first."),
    ("tied_boards", "suit-in-stud"): N_("Tied boards go by suit in seven-card stud, and by seat in the other games."),
    ("uncapped", "heads-up"): N_("The cap is lifted if the round is heads-up before it is reached."),
    ("uncapped", "began-heads-up"): N_("The cap is lifted only if the round began heads-up."),
    ("uncapped", "never"): N_("The cap holds, even heads-up."),
    ("short_deck", "every-card"): N_("When the stub is short, every card may be dealt, the burns included."),
    ("short_deck", "keep-two"): N_("When the stub is short, the burns go back in, but two cards must be spare."),
    ("short_deck", "no-burns"): N_("No card is burned, and the stub is dealt to its last card."),
    ("common_card_counts", True): N_("A common card is part of every board when deciding who starts."),
    ("common_card_counts", False): N_("A common card plays no part in deciding who starts."),
    ("odd_chip", "all-cards"): N_(
        "Between tied highs the odd chip goes to the highest of all a player’s cards; between tied lows, to the "
        "lowest, ace low. Suits settle equal ranks."
    ),
    ("odd_chip", "five-cards"): N_(
        "Between tied hands, the odd chip goes to the highest of the five cards that play, by rank and then suit."
    ),
    ("razz_bring_in", "highest"): N_("In razz the highest upcard brings in."),
    ("razz_bring_in", "lowest"): N_("In razz the lowest upcard brings in, which is not what card rooms do."),
}

COMMON_RANKING = N_("The ranking of hands, common to every book")
_TOPICS = {
    "betting": N_("betting and raising"),
    "completion": N_("completing the bring-in"),
    "raises": N_("the cap"),
    "uncapped": N_("the cap, heads-up"),
    "short-all-in": N_("short all-ins"),
    "irregularities": N_("irregularities"),
    "bring-in": N_("the bring-in"),
    "all-in-bring-in": N_("an all-in bring-in"),
    "order": N_("order of action"),
    "tied_boards": N_("tied boards"),
    "common_card_counts": N_("the common card"),
    "open_pair": N_("the open pair"),
    "short_deck": N_("the last card"),
    "pots": N_("showdown and side pots"),
    "odd_chip": N_("ties and odd chips"),
    "razz_bring_in": N_("the bring-in"),
    "one-chip": N_("one large chip"),
    "several-chips": N_("several chips"),
    "string-raise": N_("string raises"),
    "words": N_("words said in turn"),
    "short-bet": N_("short bets"),
    "out-of-turn": N_("acting out of turn"),
    "announcing": N_("the dealer’s announcements"),
    "pushing": N_("killing hands and pushing pots"),
    "counting-the-pot": N_("counting the pot"),
    "bets-left-in-front": N_("bringing bets in"),
}


def book_name(rules: Rulebook, _: Translator) -> str:
    if rules.name:
        return rules.name
    base = _(BOOK_NAMES[rules.id])
    return _("House rules on %(book)s", book=base) if rules.house_rules else base


def setting_rule(setting: str, value: object, _: Translator) -> str:
    if setting == "raises" and isinstance(value, int):
        return _.ngettext(
            "A bet and %(num)s raise are the cap, where it applies.",
            "A bet and %(num)s raises are the cap, where it applies.",
            value,
        )
    return _(_SETTING_RULES[setting, value])


def rule_in_game(setting: str, game: Game, rules: Rulebook, _: Translator) -> str:
    """A setting's rule as it stands in one game, without what it says of the others."""
    if setting == "tied_boards":
        return setting_rule(setting, tie_rule(game, rules), _)
    if setting == "raises":
        return _.ngettext("The cap is a bet and %(num)s raise.", "The cap is a bet and %(num)s raises.", rules.raises)
    if (setting, rules.odd_chip) == ("odd_chip", "all-cards") and game.sides == ("high",):
        return _("The odd chip goes to the winner who holds the highest card, played or not, by rank and then suit.")
    if (setting, rules.odd_chip) == ("odd_chip", "all-cards") and game.is_low_only:
        return _("The odd chip goes to the winner who holds the lowest card, by rank and then suit.")
    return setting_rule(setting, rules.settings[setting], _)


def source(rules: Rulebook, topic: str, _: Translator) -> str:
    """Where a ruling comes from. A topic that is a setting becomes a house rule once changed."""
    about = _(_TOPICS[topic])
    if topic in rules.house_rules:
        return _("House rule (%(book)s): %(topic)s", book=book_name(rules, _), topic=about)
    book = book_of(rules)
    name = _(BOOK_NAMES[rules.id])
    if topic in book.other_sources:
        return _(_OTHER_SOURCES[book.other_sources[topic]])
    if topic in book.our_defaults:
        return _("Our default for %(book)s: %(topic)s", book=name, topic=about)
    if topic in book.citations:
        return _("%(book)s: %(topic)s (%(number)s)", book=name, topic=about, number=book.citations[topic])
    return _("%(book)s: %(topic)s", book=name, topic=about)


def house_rules(rules: Rulebook, _: Translator) -> tuple[str, ...]:
    """A sentence for each setting in which a house differs from its base book."""
    return tuple(setting_rule(key, value, _) for key, value in rules.house_rules.items())
