"""What happened? The search that the desk opens on, and the page of rulings for each topic."""

from dataclasses import replace

from flask import Blueprint, abort, request

from ...cardroom.common_stakes import SPREAD_WITH_AN_END
from ...cardroom.room import Room, RoomTable
from ...drills.floor.findings import findings, games_without_fixed_limit
from ...drills.floor.search import LONGEST_QUERY, search
from ...drills.floor.topics import GROUPS, TOPICS, topics_in
from ...drills.words.names import GAME_NAMES
from ...engine import SpreadLimit, Stakes
from ..forms import Page
from ..request import N_, access, translator
from ..room.visitors_room import RulebookForm, room_asked_for, rulebook_key, usual_room

blueprint = Blueprint("floor", __name__, url_prefix="/desk")
blueprint.before_request(access.desk)


@blueprint.get("")
def index() -> Page:
    query = request.args.get("q", "").strip()[:LONGEST_QUERY]
    return Page(
        "desk/floor.html",
        query=query,
        longest_query=LONGEST_QUERY,
        found=search(query),
        groups={name: topics_in(group) for group, name in GROUPS.items()},
        carried=_carried(_room()),
    )


@blueprint.get("/topics/<topic_id>")
def topic(topic_id: str) -> Page:
    shown = TOPICS.get(topic_id) or abort(404, N_("There is no such topic."))
    room = _room()
    # Someone whose room has no spread may still look it up.
    is_elsewhere = shown.is_about_spread_limit and not room.deals(SpreadLimit)
    ruled_in = replace(room, tables=(RoomTable(SPREAD_WITH_AN_END),)) if is_elsewhere else room
    is_for_fixed_limit = any(case.structure is Stakes for case in shown.cases)
    return Page(
        "desk/topic.html",
        topic=shown,
        form=RulebookForm.asked_for(),
        room=room,
        is_elsewhere=is_elsewhere,
        names_structures=room.deals(SpreadLimit) and not shown.is_about_spread_limit,
        only_spread=games_without_fixed_limit(room) if is_for_fixed_limit else [],
        cases=[(case, findings(case, ruled_in, translator())) for case in shown.cases],
        nearest=[TOPICS[other] for other in shown.see],
        carried=_carried(room),
    )


def _room() -> Room:
    """Return the visitor's room, with the book and the game that the address names."""
    room = room_asked_for()
    game = request.args.get("game", "")
    return room.with_games(game) if game in GAME_NAMES else room


def _carried(room: Room) -> dict[str, str]:
    """Return what links must carry to stay in this room."""
    usual = usual_room()
    carried = {}
    if room.rules != usual.rules:
        carried["rules"] = rulebook_key(room.rules)
    if room.games != usual.games:
        carried["game"] = room.game.id
    return carried
