"""A class's room, which its trainees' lessons and practice follow."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from ...cardroom.room import Room
from ...formats.room_files import read_room, write_room
from ...i18n import N_
from ...school.storage.tables import Classroom
from ..courses.plan import deal_once_committed
from ..forms.use_cases import redirect_to, use_case
from ..request import access
from ..request.downloads import download
from ..request.language import translator
from ..room.room_form import RoomFileForm, RoomForm, render_room

blueprint = Blueprint("class_room", __name__, url_prefix="/teach/classes/<int:class_id>/room")


@blueprint.get("")
def page(class_id: int) -> str:
    classroom = access.classroom(class_id)
    return render_room("teach/classes/room.html", classroom.room, classroom=classroom)


@blueprint.post("")
@use_case(page)
def save(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    return _keep(classroom, RoomForm(classroom.room).read().room())


@blueprint.get("/file")
def file(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    return download(write_room(classroom.room), classroom.name, "toml")


@blueprint.post("/file")
@use_case(page)
def upload(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    return _keep(classroom, read_room(RoomFileForm().read().file.data or b""))


def _keep(classroom: Classroom, room: Room) -> ResponseReturnValue:
    classroom.room = room
    deal_once_committed(classroom)
    flash(translator()(N_("Saved.")))
    return redirect_to(".page", class_id=classroom.id)
