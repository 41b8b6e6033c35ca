"""An instructor's class: its page, its settings, and who shares it."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.selection import USUAL_GAMES
from ...drills.skills import SKILLS
from ...errors import Refusal
from ...formats.rulebooks import rulebook_from
from ...i18n import N_
from ...school.accounts import instructors
from ...school.assignments import terms as assignments
from ...school.classes import classrooms as classes
from ...school.classes import enrolments as enrolment
from ..core import access, network
from ..core.context import db
from ..core.forms import field, form_on, read_choice, read_seconds, redirect_to
from ..core.language import words
from ..core.rulebooks import read_rulebook_choice, usual_selection

blueprint = Blueprint("classes", __name__, url_prefix="/teach/classes")


@blueprint.get("/new")
def new() -> str:
    access.instructor()
    return render_template(
        "teach/classes/new.html", rules=usual_selection().rules, games=USUAL_GAMES, zones=classes.time_zones()
    )


@blueprint.post("/new")
@form_on(new)
def create() -> ResponseReturnValue:
    instructor, games = access.instructor(), request.form.getlist("game")
    created = classes.create(db(), instructor, field("title"), read_rulebook_choice(), games, field("zone"))
    return redirect_to(".index", class_id=created.id)


@blueprint.get("/<int:class_id>")
def index(class_id: int) -> str:
    classroom = access.classroom(class_id)
    return render_template(
        "teach/classes/index.html",
        classroom=classroom,
        address=network.class_address(classroom),
        addresses=network.addresses(),
        obstacle=network.obstacle(classroom),
        trainees=enrolment.trainees(db(), classroom),
        assignments=assignments.given_to(db(), class_id)[::-1],
    )


@blueprint.post("/<int:class_id>/address")
@form_on(index)
def pick_address(class_id: int) -> ResponseReturnValue:
    access.classroom(class_id).address = read_choice("address", network.addresses(), words()(N_("Address")))
    db().commit()
    return redirect_to(".index", class_id=class_id)


@blueprint.post("/<int:class_id>/joining")
def set_joining(class_id: int) -> ResponseReturnValue:
    access.classroom(class_id).joining_open = field("open") == "yes"
    db().commit()
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/<int:class_id>/settings")
def settings(class_id: int) -> str:
    classroom = access.classroom(class_id)
    teachers = classes.teachers(db(), classroom)
    return render_template(
        "teach/classes/settings.html",
        classroom=classroom,
        rules=rulebook_from(classroom.rules),
        zones=classes.time_zones(),
        teachers=teachers,
        others=[one for one in instructors.all_instructors(db()) if one not in teachers],
    )


@blueprint.post("/<int:class_id>/settings")
@form_on(settings)
def save(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    rules = read_rulebook_choice(rulebook_from(classroom.rules))
    classes.update(db(), classroom, field("title"), rules, request.form.getlist("game"), field("zone"))
    flash(words()(N_("Saved.")))
    return redirect_to(".index", class_id=class_id)


@blueprint.post("/<int:class_id>/targets")
@form_on(settings)
def set_targets(class_id: int) -> ResponseReturnValue:
    classroom, _ = access.classroom(class_id), words()
    targets = {
        skill.id: [read_seconds(f"{skill.id}-{part}", _(skill.name), ours) for part, ours in enumerate(skill.target)]
        for skill in SKILLS.values()
    }
    if not all(map(any, targets.values())):
        raise Refusal(N_("A target time must be more than zero."))
    classroom.targets = {skill: target for skill, target in targets.items() if tuple(target) != SKILLS[skill].target}
    db().commit()
    flash(_("Saved."))
    return redirect_to(".settings", class_id=class_id)


@blueprint.post("/<int:class_id>/share")
@form_on(settings)
def share(class_id: int) -> ResponseReturnValue:
    classes.share(db(), access.classroom(class_id), instructors.named(db(), field("instructor")))
    return redirect_to(".settings", class_id=class_id)


@blueprint.post("/<int:class_id>/unshare/<int:instructor_id>")
@form_on(settings)
def unshare(class_id: int, instructor_id: int) -> ResponseReturnValue:
    classes.unshare(db(), access.classroom(class_id), instructor_id)
    return (
        redirect_to("teach.index")
        if instructor_id == access.instructor().id
        else redirect_to(".settings", class_id=class_id)
    )
