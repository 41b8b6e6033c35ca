"""The rulebooks in words: their names, their settings, and where a ruling is found in them."""

from ...engine.games import Game
from ...engine.opening import tie_rule
from ...engine.rulebooks import Rulebook
from ...i18n import N_, Translator

BOOK_NAMES = {
    "roberts": N_("Robert’s Rules"),
    "wsop-cash": N_("WSOP Live-Action Rules"),
    "wsop-tournament": N_("WSOP Tournament Rules"),
    "tda": N_("Poker TDA Rules"),
    "classic": N_("Classic club rules"),
}
BOOK_NOTES = {
    "roberts": N_("Bob Ciaffone’s rules for cash games. Read in an undated copy, apparently older than version 11."),
    "wsop-cash": N_("Cash games, 2026 edition."),
    "wsop-tournament": N_("Tournaments, 2026 edition."),
    "tda": N_(
        "Tournaments, 2024 edition. Its stud procedures are recommendations, and it leaves the number of "
        "raises to the house: four is our choice."
    ),
    "classic": N_(
        "The club game of French-language rule sheets. Card rooms do not open razz its way, with the lowest "
        "card. Where the sheets are silent, the settings are our defaults."
    ),
}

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
# Robert's numbers move between editions, so it is cited by topic alone.
_RULE_NUMBERS = {
    "wsop-cash": {
        "bring-in": "219",
        "order": "219",
        "tied_boards": "219",
        "razz_bring_in": "237–240",
        "all-in-bring-in": "221",
        "open_pair": "224",
        "completion": "223",
        "raises": "130–131",
        "uncapped": "130–131",
        "short-all-in": "133",
        "short_deck": "232",
        "pots": "153, 248",
        "odd_chip": "153, 248",
        "one-chip": "141",
        "several-chips": "140",
        "string-raise": "139–140",
        "words": "135",
        "short-bet": "142",
        "out-of-turn": "136",
        "announcing": "229",
        "pushing": "146, 149, 153",
    },
    "wsop-tournament": {
        "raises": "100",
        "uncapped": "100",
        "pots": "73–74",
        "odd_chip": "73–74",
        "one-chip": "97",
        "several-chips": "92, 95",
        "string-raise": "93, 103",
        "words": "90",
        "short-bet": "90",
        "out-of-turn": "90",
        "announcing": "101, 129",
        "counting-the-pot": "101",
    },
    "tda": {
        "tied_boards": "RP-10-D",
        "all-in-bring-in": "RP-10-E",
        "open_pair": "RP-10-F",
        "uncapped": "48",
        "short-all-in": "47-B",
        "short_deck": "RP-10-H",
        "common_card_counts": "RP-10-H",
        "pots": "20–21",
        "odd_chip": "20–21",
        "one-chip": "44",
        "several-chips": "43-A, 45",
        "string-raise": "41, 56",
        "words": "40-A, 50-A, 51-A, 55",
        "short-bet": "52-A",
        "out-of-turn": "53-A",
        "counting-the-pot": "54-A",
        "bets-left-in-front": "RP-2",
    },
}
_NOT_IN_CLASSIC = (
    "betting",
    "completion",
    "all-in-bring-in",
    "tied_boards",
    "common_card_counts",
    "odd_chip",
    "raises",
    "uncapped",
    "short-all-in",
)


def book_name(rules: Rulebook, _: Translator) -> str:
    if rules.name:
        return rules.name
    base = _(BOOK_NAMES.get(rules.id, rules.id))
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
    if (setting, rules.odd_chip) == ("odd_chip", "all-cards") and game.sides == ("low",):
        return _("The odd chip goes to the winner who holds the lowest card, by rank and then suit.")
    return setting_rule(setting, rules.settings[setting], _)


def source(rules: Rulebook, topic: str, _: Translator) -> str:
    """Where a ruling comes from. A topic that is a setting becomes a house rule once changed."""
    about = _(_TOPICS[topic])
    if topic in rules.house_rules:
        return _("House rule (%(book)s): %(topic)s", book=book_name(rules, _), topic=about)
    book = _(BOOK_NAMES.get(rules.id, rules.id))
    if (rules.id == "classic" and topic in _NOT_IN_CLASSIC) or (rules.id, topic) == ("tda", "raises"):
        return _("Our default for %(book)s: %(topic)s", book=book, topic=about)
    if number := _RULE_NUMBERS.get(rules.id, {}).get(topic):
        return _("%(book)s: %(topic)s (%(number)s)", book=book, topic=about, number=number)
    return _("%(book)s: %(topic)s", book=book, topic=about)


def house_rules(rules: Rulebook, _: Translator) -> tuple[str, ...]:
    """A sentence for each setting in which a house differs from its base book."""
    return tuple(setting_rule(key, value, _) for key, value in rules.house_rules.items())
