"""What happened? The search that the desk opens on, and the page of rulings for each topic."""

from flask import Blueprint, abort, request

from ...cardroom.room import Room
from ...drills.floor.findings import findings
from ...drills.floor.search import LONGEST_QUERY, search
from ...drills.floor.topics import GROUPS, TOPICS, topics_in
from ...drills.words.names import GAME_NAMES
from ..forms import Page
from ..request import N_, access, translator
from ..room.visitors_room import RulebookForm, rulebook_key, usual_room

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
        carried=_carried(_room_asked_for(RulebookForm.asked_for())),
    )


@blueprint.get("/topics/<topic_id>")
def topic(topic_id: str) -> Page:
    shown = TOPICS.get(topic_id) or abort(404, N_("There is no such topic."))
    form = RulebookForm.asked_for()
    room = _room_asked_for(form)
    return Page(
        "desk/topic.html",
        topic=shown,
        form=form,
        room=room,
        cases=[(case, findings(case, room, translator())) for case in shown.cases],
        nearest=[TOPICS[other] for other in shown.see],
        carried=_carried(room),
    )


def _room_asked_for(form: RulebookForm) -> Room:
    """Return the visitor's room, with the book and the game that the address names."""
    room = usual_room().under(form.rules.data)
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
