"""Building drill sets."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.feedback import feedback
from ...drills.selection import USUAL_GAMES, better_mix
from ...drills.whole_hand import HAND_KINDS
from ...formats.amounts import stakes_data
from ...i18n import N_
from ...school.classes import classrooms as classes
from ...school.sets import drill_sets as sets
from ...school.sets import set_files
from ...school.sets.starters import STARTERS, starter
from ...school.storage import items
from ...school.storage.tables import DrillSet
from ..core import access, network
from ..core.context import db, rng
from ..core.downloads import download
from ..core.forms import field, form_on, read_choice, read_number, read_upload, redirect_to
from ..core.language import words
from ..core.rulebooks import usual_selection
from .set_forms import read_section, read_setup

blueprint = Blueprint("sets", __name__, url_prefix="/teach/sets")

PAGE = 20
DISPUTED = N_("The engine disputes the stored answer of these questions: %(places)s. Replace or void them.")


@blueprint.get("/new")
def new() -> str:
    access.instructor()
    return render_template("teach/sets/new.html", rules=usual_selection().rules, starters=STARTERS)


@blueprint.post("/new")
@form_on(new)
def create() -> ResponseReturnValue:
    owner, setup = access.instructor(), read_setup()
    name = read_choice("starter", ["", *STARTERS], words()(N_("Start from")))
    title = field("title").strip() or (words()(STARTERS[name]) if name else "")
    return _show(sets.create(db(), owner, title, setup, starter(name, setup, rng()) if name else ()))


@blueprint.post("/upload")
@form_on(new)
def upload() -> ResponseReturnValue:
    owner = access.instructor()
    drill_set = sets.create(db(), owner, *set_files.read_set(read_upload()))
    if places := sets.disputed(db(), drill_set):
        flash(words()(DISPUTED, places=words().all_of(places)))
    return _show(drill_set)


@blueprint.get("/<int:set_id>")
def index(set_id: int) -> str:
    drill_set, _ = access.readable_set(set_id), words()
    setup, size = sets.setup_of(drill_set), sets.size(db(), drill_set)
    pages = range(1, max(size - 1, 0) // PAGE + 2)
    page = min(max(request.args.get("page", 1, type=int), 1), pages[-1])
    shown = sets.entries(db(), drill_set, with_items=True, first=(page - 1) * PAGE + 1, count=PAGE)
    questions = [items.questions_in(entry.item)[-1] for entry in shown]
    return render_template(
        "teach/sets/index.html",
        drill_set=drill_set,
        own=drill_set.owner_id == access.instructor().id,
        classes=classes.taught_by(db(), access.instructor())[:3],
        setup=setup,
        stakes=stakes_data(setup.stakes) if setup.stakes else {},
        size=size,
        page=page,
        pages=pages,
        previews=[
            (entry, asked, asked.view(_), feedback(asked, asked.key, _))
            for entry, asked in zip(shown, questions, strict=True)
        ],
        games=USUAL_GAMES,
        wishes=HAND_KINDS,
        questions_in=items.questions_in,
        most=sets.MOST_IN_SECTION,
        address=network.addresses()[0],
    )


@blueprint.post("/<int:set_id>")
@form_on(index)
def add_section(set_id: int) -> ResponseReturnValue:
    drill_set, selection = access.own_set(set_id), read_section()
    count, setup = read_number("count", words()(N_("Questions")), 1, sets.MOST_IN_SECTION), sets.setup_of(drill_set)
    added = sets.section(setup, selection, count, rng())
    sets.append(db(), drill_set, added)
    flash(words().ngettext("%(num)s question added.", "%(num)s questions added.", count))
    if better_mix(sets.at_table(selection, setup)):
        flash(words()(N_("With this selection the answer never changes.")))
    return redirect_to(".index", set_id=set_id, page=(added[0].place - 1) // PAGE + 1)


@blueprint.post("/<int:set_id>/hands")
@form_on(index)
def add_hands(set_id: int) -> ResponseReturnValue:
    drill_set, _ = access.own_set(set_id), words()
    wish, count = read_choice("wish", HAND_KINDS, _("Hand")), read_number("hands", _("Hands"), 1, sets.MOST_HANDS)
    added = sets.hands(sets.setup_of(drill_set), request.form.getlist("game"), wish, count, rng())
    sets.append(db(), drill_set, added)
    return redirect_to(".index", set_id=set_id, page=(added[0].place - 1) // PAGE + 1)


@blueprint.post("/<int:set_id>/settings")
@form_on(index)
def save(set_id: int) -> ResponseReturnValue:
    drill_set = access.own_set(set_id)
    setup = sets.setup_of(drill_set)
    sets.update(db(), drill_set, field("title"), setup if drill_set.attempted else read_setup(setup.rules))
    flash(words()(N_("Saved.")))
    return _show(drill_set)


@blueprint.post("/<int:set_id>/entries/<int:entry_id>")
@form_on(index)
def change_entry(set_id: int, entry_id: int) -> ResponseReturnValue:
    drill_set, entry = access.own_set(set_id), access.entry(set_id, entry_id)
    place = entry.place
    match read_choice("change", ("replace", "remove", "pick", "move"), words()(N_("Question"))):
        case "replace":
            sets.replace_entry(db(), drill_set, entry, rng())
        case "remove":
            sets.remove_entry(db(), drill_set, entry)
        case "pick":
            sets.toggle_picked(db(), drill_set, entry)
        case "move":
            place = read_number("place", words()(N_("Move to")), 1, sets.size(db(), drill_set))
            sets.move_entry(db(), drill_set, entry, place)
    return redirect_to(".index", set_id=set_id, page=(place - 1) // PAGE + 1, _anchor=f"q{place}")


@blueprint.post("/<int:set_id>/shuffle")
@form_on(index)
def shuffle(set_id: int) -> ResponseReturnValue:
    sets.shuffle(db(), drill_set := access.own_set(set_id), rng())
    return _show(drill_set)


@blueprint.post("/<int:set_id>/copy")
def copy(set_id: int) -> ResponseReturnValue:
    drill_set = access.readable_set(set_id)
    title = words()(N_("Copy of %(title)s"), title=drill_set.title)
    return _show(sets.copy(db(), drill_set, access.instructor(), title))


@blueprint.post("/<int:set_id>/public")
def set_public(set_id: int) -> ResponseReturnValue:
    sets.set_public(db(), drill_set := access.own_set(set_id), field("public") == "yes")
    return _show(drill_set)


@blueprint.post("/<int:set_id>/delete")
@form_on(index)
def delete(set_id: int) -> ResponseReturnValue:
    sets.delete_set(db(), access.own_set(set_id))
    return redirect_to("teach.index")


@blueprint.get("/<int:set_id>/file")
def file(set_id: int) -> ResponseReturnValue:
    drill_set = access.readable_set(set_id)
    return download(
        set_files.write_set(drill_set, sets.entries(db(), drill_set, with_items=True)), drill_set.title, "json"
    )


def _show(drill_set: DrillSet) -> ResponseReturnValue:
    return redirect_to(".index", set_id=drill_set.id)
