"""My room: the rulebook, games, stakes, chips and rake that a person's lessons and practice follow."""

from flask import Response, abort, flash, request

from ...cardroom.room import Room
from ...formats.room_files import read_room, write_room
from ..forms import FormBlueprint, Page, redirect_to
from ..request import N_, _, context, download, visitor
from ..room.room_form import RoomFileForm, RoomForm, ran_out_of_rows, render_room
from ..room.visitors_room import choose_room, usual_room

blueprint = FormBlueprint("own_room", __name__, url_prefix="/room")

_WAYS_BACK = {"learn": "path.index", "deal": "hands.options", "audition": "hands.audition", "plan": "my_plan.goal"}


@blueprint.get("")
def page() -> Page:
    return render_room("account/room.html", usual_room())


@blueprint.use_case("", page, RoomForm, own_work=True)
def save() -> Response:
    _check_no_class()
    before = usual_room()
    after = RoomForm(before).read().room()
    _keep(after)
    if ran_out_of_rows(before, after):
        return redirect_to(".page", **{"from": request.args.get("from")})
    return redirect_to(_WAYS_BACK.get(request.args.get("from", ""), "drills.index"))


@blueprint.get("/file")
def file() -> Response:
    room = usual_room()
    return download(write_room(room), room.rules.name or _("My room"), "toml")


@blueprint.use_case("/file", page, RoomFileForm, own_work=True)
def upload() -> Response:
    _check_no_class()
    _keep(read_room(RoomFileForm().read().file.data or b""))
    return redirect_to(".page")


def _check_no_class() -> None:
    if (person := visitor()) and person.classroom:
        abort(403, N_("Your practice follows your class’s room."))


def _keep(room: Room) -> None:
    choose_room(context.learner_or_new_guest(), room)
    flash(_("Saved."))
