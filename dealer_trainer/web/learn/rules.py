"""A rules page for each game, written for the chosen rulebook."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...cardroom.books import book_of
from ...cardroom.room import Room
from ...drills.floor import spread_limit
from ...drills.floor.case import Case, Ruling
from ...drills.floor.pots import who_shows_first
from ...drills.floor.topics import TOPICS, FloorTopic
from ...drills.words import books
from ...drills.words.names import OPENING_SOURCES, qualifier_rule
from ...drills.words.spread import SPREAD_RAISES
from ...drills.words.stakes import SPREAD_SOURCE, stakes_line
from ...drills.words.unsettled import POINTS, SPREAD_POINTS
from ...engine import GAMES, RULEBOOKS, SETTINGS, SpreadLimit, Stakes
from ...engine.opening import highest_brings_in
from ...engine.unsettled import silent_on_common_card
from ...i18n import N_
from ...school.runs.sitting import why_desk_is_closed
from ..request import db, translator, visitor
from ..room.visitors_room import RulebookForm, room_asked_for

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


@blueprint.get("/", strict_slashes=False)
def index() -> ResponseReturnValue:
    return redirect(url_for(".game", game_id="stud"))


@blueprint.get("/<game_id>")
def game(game_id: str) -> ResponseReturnValue:
    room = room_for_game(game_id)
    _ = translator()
    rules = room.rules
    # The rulings on mistakes are an exam's answers word for word, so they close with the desk.
    desk_closed = why_desk_is_closed(db(), visitor())
    left_out = _never_arise_in(room)
    return render_template(
        "learn/rules.html",
        form=RulebookForm.asked_for(),
        differences={_(books.SETTING_NAMES[one]): _by_value(one) for one in SETTINGS if one not in left_out},
        silent_on_common_card=silent_on_common_card(rules),
        unsettled=[words for point, words in POINTS.items() if point not in left_out],
        book=book_of(rules),
        note=books.BOOK_NOTES.get(rules.id),
        opening_source=OPENING_SOURCES.get(game_id),
        who_shows_first=who_shows_first(rules, _),
        desk_closed=desk_closed,
        mistakes={} if desk_closed else _mistakes(room),
        **rules_in(room),
    )


def room_for_game(game_id: str) -> Room:
    """Return the visitor's room, narrowed to the game and the book that the address names."""
    if game_id not in GAMES:
        abort(404, N_("There is no such game."))
    return room_asked_for().with_games(game_id)


def rules_in(room: Room) -> dict[str, object]:
    """Return what the rules page and the pocket card both say of a room's one game."""
    _ = translator()
    game = room.game
    rules = room.rules
    spreads = spread_limit.spreads_in(room)
    spread_rules = [spread_limit.bet_rule(room, _), _(SPREAD_RAISES), _(spread_limit.BRING_IN)]
    if game.double_bet:
        spread_rules.append(_(spread_limit.OPEN_PAIR))
    return {
        "game": game,
        "rules": rules,
        "highest": highest_brings_in(game, rules),
        "rule": {setting: books.rule_in_game(setting, game, rules, _) for setting in rules.settings},
        "qualifier_rule": qualifier_rule(game, _),
        "has_fixed_limit": room.deals(Stakes),
        "spreads": [stakes_line(stakes, _) for stakes in spreads],
        "spread_rules": spread_rules,
        "spread_all_in": spread_limit.SHORT_ALL_IN,
        "spread_source": SPREAD_SOURCE,
    }


def _mistakes(room: Room) -> dict[FloorTopic, list[tuple[Case, Ruling]]]:
    """Return the desk's rulings on what goes wrong in a room's one game, leaving out what it has no source for."""
    ruled: dict[FloorTopic, list[tuple[Case, Ruling]]] = {}
    for topic in TOPICS.values():
        for case in topic.cases if topic.is_a_mistake else ():
            if case.is_played_in(room) and (ruling := case.rule(room, translator())):
                ruled.setdefault(topic, []).append((case, ruling))
    return ruled


def _never_arise_in(room: Room) -> set[str]:
    """Return the settings and the open points that have no bearing on a room's one game."""
    game = room.game
    needs = {
        ("open_pair", "folded-open-pair"): game.double_bet and room.deals(Stakes),
        ("all-in-between-sizes",): room.deals(Stakes),
        SPREAD_POINTS: room.deals(SpreadLimit),
        ("razz_bring_in",): game.is_low_only,
        ("short_deck", "common_card_counts", "made-board", "one-spare-card", "common-card"): game.last_street == 7,
        ("tie-both-ways", "two-odd-chips"): game.is_split,
    }
    return {name for names, is_met in needs.items() if not is_met for name in names}


def _by_value(setting: str) -> dict[str, list[str]]:
    """Each way that the five books rule on a setting, with the books that do."""
    ways: dict[str, list[str]] = {}
    for book in RULEBOOKS.values():
        ways.setdefault(books.setting_rule(setting, book.settings[setting], translator()), []).append(
            books.book_name(book, translator())
        )
    return ways
