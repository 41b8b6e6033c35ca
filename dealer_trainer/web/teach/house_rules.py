"""Editing house rulebooks, and moving them in and out as TOML."""

from dataclasses import replace
from pathlib import PurePath

from flask import Response, flash

from ...cardroom.room import Room
from ...engine import DEFAULT_RULEBOOK
from ...formats.names import LONGEST_NAME
from ...formats.room_files import read_room, write_room
from ...school.classes import house_rules
from ...school.storage.tables import HouseRulebook
from ..forms import FormBlueprint, Page, redirect_to
from ..request import _, access, db, download
from ..room.room_form import RoomFileForm
from .class_forms import HouseRulebookForm

blueprint = FormBlueprint("house_rules", __name__, url_prefix="/teach/rulebooks")


@blueprint.get("/new")
@blueprint.get("/<int:house_id>")
def edit(house_id: int | None = None) -> Page:
    house = _house(house_id)
    return Page("teach/house_rules.html", house=house, form=HouseRulebookForm(house.rules), uploading=RoomFileForm())


@blueprint.post("/new")
@blueprint.use_case("/<int:house_id>", edit, HouseRulebookForm)
def save(house_id: int | None = None) -> Response:
    house = _house(house_id)
    house_rules.save(db(), house, HouseRulebookForm(house.rules).read().rulebook())
    flash(_("The rulebook is saved. Choose it in a class’s or a set’s settings to use it there."))
    return redirect_to("teach.index")


@blueprint.use_case("/upload", edit, RoomFileForm)
def upload() -> Response:
    house = _house(None)
    file = RoomFileForm().read().file
    rules = (room := read_room(file.data or b"")).rules
    if room != Room(rules):
        flash(_("This file also has games, tables, chips or a rake. To use them, open it in a class’s room."))
    house_rules.save(db(), house, replace(rules, name=rules.name or PurePath(file.filename).stem[:LONGEST_NAME]))
    return redirect_to(".edit", house_id=house.id)


@blueprint.get("/<int:house_id>/file")
def file(house_id: int) -> Response:
    rules = access.house_rulebook(house_id).rules
    return download(write_room(Room(rules)), rules.name, "toml")


@blueprint.use_case("/<int:house_id>/delete")
def delete(house_id: int) -> Response:
    db().delete(access.house_rulebook(house_id))
    return redirect_to("teach.index")


def _house(house_id: int | None) -> HouseRulebook:
    if house_id is None:
        return HouseRulebook(owner_id=access.instructor().id, rules=DEFAULT_RULEBOOK)
    return access.house_rulebook(house_id)
