"""A set outside a class: on a projector, on paper, or open by link."""

from flask import Blueprint, abort, make_response, render_template, url_for
from flask.typing import ResponseReturnValue

from ...drills.question import from_snapshot
from ...engine.play import history
from ...i18n import N_
from ...school.runs import starting as rounds
from ...school.sets import deals
from ...school.sets import drill_sets as sets
from ...school.storage import items
from ...school.storage.tables import DrillSet, Round
from ..core import access
from ..core.context import db, rng, visitor_or_new_guest
from ..core.forms import field, read_optional_number, redirect_to
from ..core.language import words
from ..core.question_page import render_question
from ..core.replay_page import phh_download, render_replay
from .paper import render_paper, style_hash

blueprint = Blueprint("showing", __name__)


@blueprint.get("/teach/sets/<int:set_id>/present/<int:position>")
def present(set_id: int, position: int) -> str:
    drill_set = access.readable_set(set_id)
    steps = [step for entry in sets.entries(db(), drill_set, with_items=True) for step in entry.item.steps]
    if not 1 <= position <= len(steps):
        abort(404, N_("This set has no such question."))
    return render_question(
        "teach/projector.html",
        from_snapshot(steps[position - 1]),
        solved=bool(field("reveal")),
        drill_set=drill_set,
        position=position,
        count=len(steps),
    )


@blueprint.get("/teach/sets/<int:set_id>/paper")
def paper(set_id: int) -> ResponseReturnValue:
    drill_set = access.readable_set(set_id)
    count = read_optional_number("versions", words()(N_("Versions")), 1, len(deals.PAPER_VERSIONS)) or 1
    versions = {
        letter: [
            question
            for _entry, item in deals.dealt(db(), drill_set, deals.paper_variant(letter), rng())
            for question in items.questions_in(item)
        ]
        for letter in deals.PAPER_VERSIONS[:count]
    }
    response = make_response(render_paper(drill_set.title, versions, words(), key=bool(field("key"))))
    response.headers["Content-Security-Policy"] = (
        f"default-src 'none'; style-src {style_hash()}; frame-ancestors 'none'"
    )
    return response


@blueprint.get("/teach/sets/<int:set_id>/entries/<int:entry_id>/replay")
def replay(set_id: int, entry_id: int) -> str:
    entry = access.entry(access.readable_set(set_id).id, entry_id)
    return render_replay(
        "table/replay.html",
        history(items.hand_in(entry.item)),
        lambda at: url_for(".replay", set_id=set_id, entry_id=entry_id, at=at),
        file=url_for(".hand_file", set_id=set_id, entry_id=entry_id),
        leave=url_for("sets.index", set_id=set_id),
    )


@blueprint.get("/teach/sets/<int:set_id>/entries/<int:entry_id>/phh")
def hand_file(set_id: int, entry_id: int) -> ResponseReturnValue:
    return phh_download(items.hand_in(access.entry(access.readable_set(set_id).id, entry_id).item))


@blueprint.get("/s/<link>")
def public(link: str) -> str:
    drill_set = _public(link)
    return render_template("practice/public_set.html", drill_set=drill_set, size=sets.size(db(), drill_set))


@blueprint.post("/s/<link>")
def start_public(link: str) -> ResponseReturnValue:
    drill_set = _public(link)
    contents = deals.dealt(db(), drill_set, None, rng())
    started = rounds.start_set(db(), Round(person_id=visitor_or_new_guest().id), drill_set, contents)
    return redirect_to("practice.question", token=started.token, position=1)


def _public(link: str) -> DrillSet:
    return sets.find_public(db(), link) or abort(404, N_("No set is open at this link. It may have been closed."))
