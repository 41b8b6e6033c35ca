"""An instructor's class: its page, its settings, and who shares it."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...i18n import N_
from ...school.accounts import instructors
from ...school.assignments import terms
from ...school.classes import classrooms, enrolments
from ..core import access, network
from ..core.context import db
from ..core.fields import plain
from ..core.language import translator
from ..core.rooms import usual_room
from ..core.use_cases import redirect_to, use_case
from .class_forms import AddressForm, ClassForm, NewClassForm, ShareForm, TargetsForm

blueprint = Blueprint("classes", __name__, url_prefix="/teach/classes")


@blueprint.get("/new")
def new() -> str:
    access.instructor()
    return render_template("teach/classes/new.html", form=NewClassForm(usual_room()).shown())


@blueprint.post("/new")
@use_case(new)
def create() -> ResponseReturnValue:
    created = classrooms.create(db(), access.instructor(), NewClassForm(usual_room()).read().settings())
    return redirect_to(".index", class_id=created.id)


@blueprint.get("/<int:class_id>")
def index(class_id: int) -> str:
    classroom = access.classroom(class_id)
    address = network.class_address(classroom)
    return render_template(
        "teach/classes/index.html",
        classroom=classroom,
        address=address,
        addressing=AddressForm(address=address).shown(),
        obstacle=network.obstacle(classroom),
        joined=sum(not trainee.slip for trainee in enrolments.trainees(db(), classroom)),
        assignments=terms.given_to(db(), classroom),
    )


@blueprint.post("/<int:class_id>/address")
@use_case(index)
def pick_address(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    classroom.address = AddressForm().read().address.data
    return redirect_to(".index", class_id=class_id)


@blueprint.post("/<int:class_id>/joining")
@use_case()
def set_joining(class_id: int) -> ResponseReturnValue:
    access.classroom(class_id).joining_open = request.values.get("open") == "yes"
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/<int:class_id>/settings")
def settings(class_id: int) -> str:
    classroom, sharing = access.classroom(class_id), ShareForm()
    teachers = classrooms.teachers(db(), classroom)
    sharing.instructor.options = plain(one.name for one in instructors.all_instructors(db()) if one not in teachers)
    return render_template(
        "teach/classes/settings.html",
        classroom=classroom,
        form=ClassForm(classroom).shown(),
        targets=TargetsForm(classroom).shown(),
        teachers=teachers,
        sharing=sharing,
    )


@blueprint.post("/<int:class_id>/settings")
@use_case(settings)
def save(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    classrooms.update(classroom, ClassForm(classroom).read().settings())
    flash(translator()(N_("Saved.")))
    return redirect_to(".index", class_id=class_id)


@blueprint.post("/<int:class_id>/targets")
@use_case(settings)
def set_targets(class_id: int) -> ResponseReturnValue:
    classroom = access.classroom(class_id)
    classrooms.set_targets(classroom, TargetsForm(classroom).read().targets())
    flash(translator()(N_("Saved.")))
    return redirect_to(".settings", class_id=class_id)


@blueprint.post("/<int:class_id>/share")
@use_case(settings)
def share(class_id: int) -> ResponseReturnValue:
    classrooms.share(db(), access.classroom(class_id), instructors.named(db(), request.values.get("instructor", "")))
    return redirect_to(".settings", class_id=class_id)


@blueprint.post("/<int:class_id>/unshare/<int:instructor_id>")
@use_case(settings)
def unshare(class_id: int, instructor_id: int) -> ResponseReturnValue:
    classrooms.unshare(db(), access.classroom(class_id), instructor_id)
    if instructor_id == access.instructor().id:
        return redirect_to("teach.index")
    return redirect_to(".settings", class_id=class_id)
