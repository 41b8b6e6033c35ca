"""A deleted class: restoring it, and erasing it, now or when its time is up."""

from flask import Response, flash

from ...formats.names import name_key
from ...school.courses import class_ending
from ..forms import FormBlueprint, OnceCommitted, Outcome, Page, Refusal, redirect_to
from ..request import N_, _, access, db
from . import eraser
from .class_forms import DeleteClassForm

blueprint = FormBlueprint("deleted_classes", __name__, url_prefix="/teach/classes/<int:class_id>")
blueprint.before_app_request(eraser.look_now_and_then)


@blueprint.get("/deleted")
def page(class_id: int) -> Response:
    classroom = access.restorable_classroom(class_id)
    if not classroom.deleted_at:
        return redirect_to("classes.index", class_id=class_id)
    return Page(
        "teach/classes/deleted.html",
        classroom=classroom,
        holdings=class_ending.holdings(db(), classroom),
        erasing=DeleteClassForm(),
    )


@blueprint.use_case("/restore")
def restore(class_id: int) -> Response:
    class_ending.restore_class(db(), access.restorable_classroom(class_id))
    flash(_("The class is back, with all its results."))
    return redirect_to("classes.index", class_id=class_id)


@blueprint.use_case("/erase", page, DeleteClassForm)
def erase(class_id: int) -> Outcome:
    classroom = access.restorable_classroom(class_id)
    if not classroom.deleted_at:
        flash(_("Nothing was erased: this class is not deleted."))
        return redirect_to("classes.index", class_id=class_id)
    if name_key(DeleteClassForm().read().confirm.data) != name_key(classroom.name):
        raise Refusal(N_("Nothing was erased: type the class’s name to confirm.")).about("confirm")
    class_ending.give_up(classroom)
    flash(_("The class can no longer be restored."))
    return OnceCommitted(redirect_to("teach.index", _anchor="deleted"), eraser.catch_up)
