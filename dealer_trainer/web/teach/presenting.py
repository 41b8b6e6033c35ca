"""A set on paper, and its hands to replay."""

from flask import Blueprint, Response, make_response, request, url_for

from ...school.sets import deals
from ...school.storage.tables import Item
from ...school.storage.transactions import transaction
from ..forms import Page
from ..request import access, db, rng, translator
from ..table.hand_files import item_download
from ..table.replay_page import render_item_replay
from .paper import content_policy, render_paper
from .set_forms import PaperForm

blueprint = Blueprint("presenting", __name__, url_prefix="/teach/sets/<int:set_id>")


@blueprint.get("/paper")
def paper(set_id: int) -> Response:
    drill_set = access.readable_set(set_id)
    count = PaperForm().read().versions.data if request.args.get("versions") else 1
    with transaction(db()):
        title = drill_set.title
        dealt = deals.paper_versions(db(), drill_set, count, rng())
    versions = {letter: [asked for item in items for asked in item.questions] for letter, items in dealt.items()}
    key = bool(request.args.get("key"))
    back = url_for("sets.index", set_id=set_id)
    codes = dealt["A"][0].printed_codes if dealt["A"] else None
    response = make_response(render_paper(title, versions, translator(), key=key, back=back, printed_codes=codes))
    response.headers["Content-Security-Policy"] = f"{content_policy()}; frame-ancestors 'none'"
    return response


@blueprint.get("/entries/<int:entry_id>/replay")
def replay(set_id: int, entry_id: int) -> Page:
    file = url_for(".hand_file", set_id=set_id, entry_id=entry_id)
    return render_item_replay(_item(set_id, entry_id), file, url_for("sets.index", set_id=set_id))


@blueprint.get("/entries/<int:entry_id>/phh")
def hand_file(set_id: int, entry_id: int) -> Response:
    return item_download(_item(set_id, entry_id))


def _item(set_id: int, entry_id: int) -> Item:
    return access.entry(access.readable_set(set_id).id, entry_id).item
