"""Building drill sets."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Response, flash, request

from ...drills.feedback import feedback
from ...drills.selection import better_mix
from ...formats.room_files import check_structures
from ...school.classes import classrooms
from ...school.sets import dealing, deals, drill_sets, entries, freezing, house_exams, house_questions, set_files
from ...school.storage.tables import Classroom, DrillSet, Entry
from ...school.storage.transactions import unlocked
from ..courses.forms import JsonFileForm
from ..forms import FormBlueprint, Page, read_choice, read_number, redirect_to
from ..request import N_, _, access, db, download, page_number, rng, translator
from ..server import network
from .set_forms import HandsForm, NewSetForm, PaperForm, SectionForm, SetForm, SetTitleForm

blueprint = FormBlueprint("sets", __name__, url_prefix="/teach/sets")

ENTRIES_A_PAGE = 20


@blueprint.get("/new")
def new() -> Page:
    return Page("teach/sets/new.html", form=NewSetForm(), uploading=JsonFileForm())


@blueprint.use_case("/new", new, NewSetForm)
def create() -> Response:
    owner = access.instructor()
    form = NewSetForm().read()
    name = form.starter.data
    room = form.applied_to(form.room.data)
    title = form.title.data.strip() or (form.starter.options[name].label if name else _("New set"))
    with unlocked(db()):
        contents = dealing.starter(name, room, rng(), form.count.data) if name else []
    return _show(drill_sets.create(db(), owner, title, room, contents))


@blueprint.use_case("/upload", new, JsonFileForm)
def upload() -> Response:
    owner = access.instructor()
    form = JsonFileForm().read()
    with unlocked(db()):
        title, room, contents = set_files.read_set(form.file.data or b"")
        warn_of_disputes(contents)
    return _show(drill_sets.create(db(), owner, title, room, contents))


@blueprint.get("/<int:set_id>")
def index(set_id: int) -> Page:
    drill_set = access.readable_set(set_id)
    instructor = access.instructor()
    listed = entries.in_order(db(), drill_set)
    frozen = freezing.is_frozen(db(), drill_set)
    pages = range(1, _page_of(len(listed)) + 1)
    page = page_number(len(pages))
    shown = [(entry, entry.item.question(-1)) for entry in listed if _page_of(entry.place) == page]
    words = translator()
    return Page(
        "teach/sets/index.html",
        drill_set=drill_set,
        own=drill_sets.may_edit(instructor, drill_set),
        frozen=frozen,
        classes=classrooms.taught_by(db(), instructor)[:3],
        size=len(listed),
        books=list(dict.fromkeys(entry.item.rules for entry in listed if not entry.item.house_facts))
        or [drill_set.rules],
        own_questions=house_questions.ids_written_by(db(), instructor),
        in_exams=house_exams.places_held(db(), set_id),
        newer_room=_class_with_a_newer_room(drill_set),
        outdated=len(entries.under_other_books(drill_set, listed)),
        page=page,
        pages=pages,
        previews=[(entry, asked, asked.view(words), feedback(asked, asked.key, words)) for entry, asked in shown],
        address=network.addresses()[0],
        form=(SetTitleForm(title=drill_set.title) if frozen else SetForm.of(drill_set)),
        section=SectionForm(drill_set.room),
        hands=HandsForm(drill_set.room),
        paper=PaperForm(),
    )


@blueprint.use_case("/<int:set_id>", index, SectionForm)
def add_section(set_id: int) -> Response:
    drill_set = access.own_set(set_id)
    form = SectionForm(drill_set.room).read()
    selection = form.selection(drill_set.room)
    with unlocked(db()):
        added = dealing.section(selection, form.count.data, rng())
    entries.append(db(), drill_set, added)
    flash(_.ngettext("%(num)s question added.", "%(num)s questions added.", len(added)))
    if better_mix(selection):
        flash(_("With this selection the answer never changes."))
    return redirect_to(".index", set_id=set_id, page=_page_of(added[0].place))


@blueprint.use_case("/<int:set_id>/hands", index, HandsForm)
def add_hands(set_id: int) -> Response:
    drill_set = access.own_set(set_id)
    form = HandsForm(drill_set.room).read()
    with unlocked(db()):
        added = dealing.hands(drill_set.room.with_games(*form.game.data), form.hand_kind.data, form.hands.data, rng())
    entries.append(db(), drill_set, added)
    return redirect_to(".index", set_id=set_id, page=_page_of(added[0].place))


@blueprint.use_case("/<int:set_id>/settings", index, SetTitleForm)
def save(set_id: int) -> Response:
    drill_set = access.own_set(set_id)
    # A frozen set's page sends the title alone.
    form = (SetForm.of(drill_set) if "rules" in request.form else SetTitleForm(title=drill_set.title)).read()
    room = form.applied_to(drill_set.room) if isinstance(form, SetForm) else drill_set.room
    drill_sets.update(db(), drill_set, form.title.data, room)
    flash(_("Saved."))
    return _show(drill_set)


@blueprint.use_case("/<int:set_id>/tables", index)
def take_tables(set_id: int) -> Response:
    drill_set = access.own_set(set_id)
    if classroom := _class_with_a_newer_room(drill_set):
        room = replace(classroom.room.money, rules=drill_set.rules, only_stakes=None, players=drill_set.players)
        check_structures(room)
        drill_sets.update(db(), drill_set, drill_set.title, room)
        flash(_("Questions that are added or replaced from now on are dealt at those tables."))
    return _show(drill_set)


@blueprint.use_case("/<int:set_id>/deal-again", index)
def deal_again(set_id: int) -> Response:
    drill_set = access.own_set(set_id)
    outdated = entries.under_other_books(drill_set, entries.in_order(db(), drill_set))
    entries.replace(db(), drill_set, outdated, rng())
    flash(_.ngettext("%(num)s question dealt again.", "%(num)s questions dealt again.", len(outdated)))
    return _show(drill_set)


@blueprint.use_case("/<int:set_id>/entries/<int:entry_id>", index)
def change_entry(set_id: int, entry_id: int) -> Response:
    """Do what the button that was pressed says, and lead back to the entry's place."""
    drill_set = access.own_set(set_id)
    entry = access.entry(set_id, entry_id)
    place = entry.place
    match read_choice("change", N_("Question"), ("replace", "remove", "pick", "move")):
        case "replace":
            entries.replace(db(), drill_set, [entry], rng())
        case "remove":
            entries.remove(db(), drill_set, entry)
        case "pick":
            entries.set_picked(db(), drill_set, entry, request.form.get("picked") == "yes")
        case "move":
            entries.move(db(), drill_set, entry, read_number("place", N_("Move to"), entries.size(db(), drill_set)))
            place = entry.place
    return redirect_to(".index", set_id=set_id, **place_of(place))


@blueprint.use_case("/<int:set_id>/shuffle", index)
def shuffle(set_id: int) -> Response:
    entries.shuffle(db(), access.own_set(set_id), rng())
    return redirect_to(".index", set_id=set_id)


@blueprint.use_case("/<int:set_id>/copy")
def copy(set_id: int) -> Response:
    drill_set = access.readable_set(set_id)
    title = _("Copy of %(title)s", title=drill_set.title)
    return _show(drill_sets.copy(db(), drill_set, access.instructor(), title))


@blueprint.use_case("/<int:set_id>/public")
def set_public(set_id: int) -> Response:
    drill_sets.set_public(access.own_set(set_id), request.values.get("public") == "yes")
    return redirect_to(".index", set_id=set_id)


@blueprint.use_case("/<int:set_id>/delete", index)
def delete(set_id: int) -> Response:
    drill_sets.delete(db(), access.own_set(set_id))
    return redirect_to("teach.index")


@blueprint.get("/<int:set_id>/file")
def file(set_id: int) -> Response:
    drill_set = access.readable_set(set_id)
    return download(set_files.write_set(drill_set, deals.with_paper_deals(db(), drill_set)), drill_set.title, "json")


def warn_of_disputes(contents: Sequence[Entry]) -> None:
    if places := entries.disputed(contents):
        message = N_("The engine disputes the stored answer of these questions: %(places)s. Replace or void them.")
        # The notice travels in a cookie, which a long one would overflow.
        flash(_(message, places=_.all_of(places) if len(places) <= 20 else ", ".join(map(str, [*places[:20], "…"]))))


def place_of(place: int) -> dict[str, object]:
    """The part of a set's address that leads to one of its places."""
    return {"page": _page_of(place), "_anchor": f"q{place}"}


def _class_with_a_newer_room(drill_set: DrillSet) -> Classroom | None:
    """The instructor's newest class, if it lists tables, and a set still follows a room that none of theirs is now."""
    classes = [one for one in classrooms.taught_by(db(), access.instructor()) if not one.archived]
    is_current = any(one.room.money == drill_set.money for one in classes)
    if is_current or drill_set.stakes or drill_set.of_course:
        return None
    return next((one for one in classes[:1] if one.room.tables), None)


def _page_of(place: int) -> int:
    return max(place - 1, 0) // ENTRIES_A_PAGE + 1


def _show(drill_set: DrillSet) -> Response:
    return redirect_to(".index", set_id=drill_set.id)
