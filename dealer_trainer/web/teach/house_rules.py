"""Editing house rulebooks, and moving them in and out as TOML."""

from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.words.books import SETTING_NAMES, setting_rule
from ...engine.rulebooks import DEFAULT_RULEBOOK, RULEBOOKS, SETTINGS
from ...formats.names import LONGEST_NAME
from ...formats.rulebooks import read_rulebook, rulebook_from, write_rulebook
from ...i18n import N_
from ...school.classes import house_rules
from ...school.storage.tables import HouseRulebook
from ..core import access
from ..core.context import db
from ..core.downloads import download
from ..core.forms import field, form_on, read_upload, redirect_to
from ..core.language import words

blueprint = Blueprint("house_rules", __name__, url_prefix="/teach/rulebooks")


@blueprint.get("/new")
@blueprint.get("/<int:house_id>")
def edit(house_id: int | None = None) -> str:
    house, _ = _house(house_id), words()
    return render_template(
        "teach/house_rules.html",
        house=house,
        rules=rulebook_from(house.rules) if house.id else DEFAULT_RULEBOOK,
        bases=RULEBOOKS,
        names=SETTING_NAMES,
        choices={
            setting: {str(value).lower(): setting_rule(setting, value, _) for value in values}
            for setting, values in SETTINGS.items()
        },
    )


@blueprint.post("/new")
@blueprint.post("/<int:house_id>")
@form_on(edit)
def save(house_id: int | None = None) -> ResponseReturnValue:
    house = _house(house_id)
    changed = {setting: field(setting) for setting in SETTINGS if field(setting)}
    house_rules.save(db(), house, rulebook_from({"base": field("base"), "name": field("name"), **changed}))
    flash(words()(N_("The rulebook is saved. Choose it in a class’s or a set’s settings to use it there.")))
    return redirect_to("teach.index")


@blueprint.post("/upload")
@form_on(edit)
def upload() -> ResponseReturnValue:
    house, rules = _house(None), read_rulebook(read_upload())
    name = rules.name or PurePath(request.files["file"].filename or "").stem[:LONGEST_NAME]
    house_rules.save(db(), house, replace(rules, name=name))
    return redirect_to(".edit", house_id=house.id)


@blueprint.get("/<int:house_id>/file")
def file(house_id: int) -> ResponseReturnValue:
    rules = rulebook_from(access.house_rulebook(house_id).rules)
    return download(write_rulebook(rules), rules.name, "toml")


@blueprint.post("/<int:house_id>/delete")
def delete(house_id: int) -> ResponseReturnValue:
    db().delete(access.house_rulebook(house_id))
    db().commit()
    return redirect_to("teach.index")


def _house(house_id: int | None) -> HouseRulebook:
    return HouseRulebook(owner_id=access.instructor().id) if house_id is None else access.house_rulebook(house_id)
