"""A class's room, which its trainees' lessons and practice follow."""

from flask import Blueprint, flash
from flask.typing import ResponseReturnValue

from ...cardroom.room import Room
from ...formats.room_files import read_room, write_room
from ...school.storage.tables import Classroom
from ..courses.plan import deal_and_go
from ..forms.use_cases import Outcome, Refused, redirect_to, use_case
from ..request import access
from ..request.downloads import download
from ..request.language import _
from ..room.room_form import RoomFileForm, RoomForm, render_room

blueprint = Blueprint("class_room", __name__, url_prefix="/teach/classes/<int:class_id>/room")


@blueprint.get("")
def page(class_id: int, refused: Refused | None = None) -> str:
    classroom = access.classroom(class_id)
    return render_room("teach/classes/room.html", classroom.room, refused, classroom=classroom)


@blueprint.post("")
@use_case(page, RoomForm)
def save(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    return _keep(classroom, RoomForm(classroom.room).read().room())


@blueprint.get("/file")
def file(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    return download(write_room(classroom.room), classroom.name, "toml")


@blueprint.post("/file")
@use_case(page, RoomFileForm)
def upload(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    return _keep(classroom, read_room(RoomFileForm().read().file.data or b""))


def _keep(classroom: Classroom, room: Room) -> Outcome:
    classroom.room = room
    flash(_("Saved."))
    return deal_and_go(classroom, redirect_to(".page", class_id=classroom.id))
