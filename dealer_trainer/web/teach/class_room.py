"""A class's room, which its trainees' lessons and practice follow."""

from flask import Response, flash

from ...cardroom.room import Room
from ...formats.room_files import read_room, write_room
from ...school.courses import timetable
from ...school.storage.tables import Classroom
from ..courses.plan import deal_and_go
from ..forms import FormBlueprint, Outcome, Page, redirect_to
from ..request import _, access, db, download
from ..room.room_form import RoomFileForm, RoomForm, render_room

blueprint = FormBlueprint("class_room", __name__, url_prefix="/teach/classes/<int:class_id>/room")


@blueprint.get("")
def page(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    return render_room("teach/classes/room.html", classroom.room, classroom=classroom)


@blueprint.use_case("", page, RoomForm)
def save(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    return _keep(classroom, RoomForm(classroom.room).read().room())


@blueprint.get("/file")
def file(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    return download(write_room(classroom.room), classroom.name, "toml")


@blueprint.use_case("/file", page, RoomFileForm)
def upload(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    return _keep(classroom, read_room(RoomFileForm().read().file.data or b""))


def _keep(classroom: Classroom, room: Room) -> Outcome:
    if room.tables != classroom.room.tables:
        timetable.add_spread_lesson(timetable.course_of(db(), classroom), room)
    classroom.room = room
    flash(_("Saved."))
    return deal_and_go(classroom, redirect_to(".page", class_id=classroom.id))
