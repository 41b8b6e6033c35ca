"""What happened? Its rulings are the drills' own, and its search finds them."""

from dataclasses import replace

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.floor.chips_and_words import CHIPS_AND_WORDS
from dealer_trainer.drills.floor.examples import opening_of
from dealer_trainer.drills.floor.findings import findings
from dealer_trainer.drills.floor.search import search
from dealer_trainer.drills.floor.topics import CASES, GROUPS, TOPICS
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.skills.irregularity.facts import MistakeFacts
from dealer_trainer.drills.skills.irregularity.incidents import INCIDENTS
from dealer_trainer.drills.skills.read_wager.facts import ruling_on
from dealer_trainer.drills.skills.read_wager.rulings import Reason
from dealer_trainer.engine import GAMES, RULEBOOKS
from dealer_trainer.i18n import translator

EN = translator("en")
BOOKS = ("roberts", "wsop-cash", "wsop-tournament", "tda")
# Words of each book's ruling, in the order of BOOKS, written out from the sources. None is no source.
DECLARE = "may declare all-in"
SOURCES = {
    "hole-card-up": ("third card goes face down", "third card goes face down", "Misdeal", "third card goes face down"),
    "bring-in-card-up": ("player’s left", None, "Misdeal", "must bring it in"),
    "both-hole-cards-up": ("ante is returned", "Misdeal", "Misdeal", None),
    "three-cards-down": (None, None, "scrambles", None),
    "player-away": ("their turn comes", "their turn comes", "the deal ends", "the deal ends"),
    "wrong-bring-in": (*["the right seat"] * 3, None),
    "wrong-bring-in-called": (*["It stands"] * 3, None),
    "river-up-all-in": (*["last card face down"] * 3, None),
    "river-up-first": (DECLARE, "face up too", "face up too", "replaced"),
    "river-up-heads-up": (*["face up too"] * 3, "replaced"),
    "river-up-later": (*[DECLARE] * 3, "replaced"),
    "start-after-exposed-river": ("counting the exposed", "started sixth", "started sixth", None),
    "dealt-too-soon": ("aside", *["no new burn"] * 3),
    "upcards-picked-up": ("a fold",) * 4,
    "fold-with-no-bet": ("getting cards", "getting cards", "binding", "binding"),
    "eight-cards": (*["dead"] * 3, None),
    "wrong-burn": ("keeps", "keeps", None, None),
    "calls-when-beaten": (*["nothing is refunded"] * 3, None),
    "one-chip": ("only a call",) * 4,
    "raise-and-one-chip": ("Leave 40",) * 4,
    "one-chip-opens": (None, None, None, "a bet of the fixed amount"),
    "under-half-a-bet": ("it is a call. Leave 20 in front, and give 5 back",) * 4,
    "half-a-bet": ("it is a raise. It must be 40, so ask for 10 more",) * 4,
    "every-chip-needed": ("must be 12", None, "it is a call", "it is a call"),
    "string-raise": ("only the call stands",) * 4,
    "says-call": ("binds. Leave 20",) * 4,
    "says-raise": ("binds. It must be 40",) * 4,
    "says-fold": ("binds. Give the 20 back",) * 4,
    "call-with-no-bet": (None, None, "a check", "a check"),
    "raise-with-no-bet": (None, None, "is a bet", "is a bet"),
    "check-facing-a-bet": (None, None, "no longer raise", "no longer raise"),
    "short-bet": ("brought up",) * 4,
    "action-unchanged": (None, *["out of turn binds"] * 3),
    "action-changed": ("nothing binds",) * 4,
    "announcing": (*["every new pair"] * 3, None),
    "counting-the-pot": (None, None, "does not count", "does not count"),
    "bets-left-in-front": (None, None, None, "stay in front"),
}


def ruling(case, rules, game="stud"):
    return CASES[case].rule(Room(RULEBOOKS.get(rules, rules), (game,)), EN)


@pytest.mark.parametrize("case", SOURCES)
def test_each_book_rules_as_its_source_does_and_a_silent_one_has_no_ruling(case):
    for book, words in zip((*BOOKS, "classic"), (*SOURCES[case], None), strict=True):
        found = ruling(case, book)
        assert words in found.says if words else found is None, book


@pytest.mark.parametrize("book", BOOKS)
def test_the_ruling_on_an_incident_is_the_drills_key_with_its_call_and_source(book):
    skill = SKILLS["irregularity"]
    hand = opening_of(3, GAMES["stud"], RULEBOOKS[book])
    for incident in (one for one in INCIDENTS.values() if book in one.rulings):
        asked = Situation(hand, MistakeFacts(incident=incident.id, seat=3))
        key = skill.kind.describe(skill.answer(asked), asked, EN)
        found = ruling(incident.id, book)
        assert (found.says, found.call, found.source) == (key, skill.call(asked, EN), skill.explain(asked, EN).source)


def test_every_reason_that_the_drill_gives_for_chips_and_words_has_a_case():
    examples = [case.rule for case in CHIPS_AND_WORDS.values()]
    reasons = {ruling_on(example.situation(RULEBOOKS["tda"]))[1] for example in examples}
    # That one is worked at the room's own stakes, in tests/web/desk/test_spread_limit.py.
    assert reasons == set(Reason.__args__) - {"big-chip-in-spread"}


def test_every_case_is_on_a_topics_page_and_every_link_leads_to_one():
    listed = {case.heading for topic in TOPICS.values() for case in topic.cases}
    assert {case.heading for case in CASES.values()} <= listed
    assert {other for topic in TOPICS.values() for other in topic.see} <= set(TOPICS)
    assert {topic.group for topic in TOPICS.values()} == set(GROUPS)
    for topic in TOPICS.values():
        assert topic.is_sourced == (topic.group != "unsourced")
        assert topic.is_sourced or any(TOPICS[other].is_sourced for other in topic.see)


def test_a_house_rule_is_followed_and_cited_and_the_rest_is_its_bases():
    house = RULEBOOKS["tda"].amended("The Anchor", {"raises": 2, "short_deck": "no-burns"})
    assert (ruling("cap", house).says, ruling("cap", house).source) == (
        "The cap is a bet and 2 raises.",
        "House rule (The Anchor): the cap",
    )
    assert ruling("cap", "tda").source.startswith("Our default")
    assert ruling("river-up-later", house) == ruling("river-up-later", "tda")
    # Its base's remedy speaks of a burn.
    assert ruling("dealt-too-soon", house) is None


def test_a_ruling_names_its_games_only_where_the_rooms_games_differ():
    room = Room(games=tuple(GAMES))
    by_games = {tuple(games): found.ruling for found, games in findings(CASES["eight-cards"], room, EN).items()}
    assert by_games.pop(("Five-card stud",)) is None and [len(games) for games in by_games] == [4]
    assert list(findings(CASES["eight-cards"], replace(room, games=("stud", "razz")), EN).values()) == [[]]
    assert "highest upcard" in ruling("bring-in", "roberts", "razz").says
    assert "lowest upcard" in ruling("bring-in", "classic", "razz").says


def test_only_the_books_that_rule_otherwise_are_said_to_differ():
    (found,) = findings(CASES["river-up-first"], Room(RULEBOOKS["wsop-cash"]), EN)
    assert [way.books for way in found.other_ways] == [("Robert’s Rules",), ("Poker TDA Rules",)]
    (found,) = findings(CASES["cap"], Room(), EN)
    assert "Poker TDA Rules (our default)" in found.other_ways[0].books


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("boxed", "boxed-card"),
        ("exposed", "exposed-hole-card"),
        ("STRING BETS", "string-raise"),
        ("misdeal", "misdeal"),
        ("misd", "misdeal"),
        ("expsed card", "exposed-hole-card"),
        ("dealer flipped the river", "exposed-last-card"),
        ("he threw in one chip", "one-chip"),
        ("how many raises", "cap"),
        ("he said call then raised", "words"),
        ("all in for less than the bet", "short-all-in"),
        ("odd chips", "ties"),
        ("1-5 spread", "spread-limit"),
        ("a card fell on the floor", "card-off-the-table"),
        ("called too little", "short-call"),
        ("carte retournée", "exposed-hole-card"),
        ("CARTES RETOURNEES", "exposed-hole-card"),
        ("j’ai retourné la rivière", "exposed-last-card"),
        ("il a misé hors tour", "out-of-turn"),
        ("combien de relances", "cap"),
        ("il s'est couché sans mise", "fold-with-no-bet"),
    ],
)
def test_what_people_type_finds_its_topic_first(typed, topic):
    assert search(typed)[0].id == topic


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_topic_is_found_first_by_its_title(language):
    _ = translator(language)
    assert [topic.id for topic in TOPICS.values() if search(_(topic.title))[0] is not topic] == []


@pytest.mark.parametrize("typed", ["", "the", "sandwich", "?!", "\x00"])
def test_words_that_mean_nothing_here_find_nothing(typed):
    assert search(typed) == []
