"""Correcting the key of one of the house's questions: first whose marks would move, and then the regrade."""

from dataclasses import replace

from flask import Response, flash, request

from ...school.assignments import regrading
from ...school.assignments.regrading import Correction
from ...school.classes import classrooms
from ...school.storage.tables import HouseQuestion, Item
from ..forms import FormBlueprint, Page, redirect_to, shown_again_on
from ..request import _, access, db
from .house_forms import KeyForm

blueprint = FormBlueprint("house_keys", __name__, url_prefix="/teach/questions/key/<int:item_id>")


def _blank(item_id: int) -> Page:
    item, _question = access.house_item(item_id)
    return _page(item, KeyForm(item.question().situation), None)


@blueprint.get("")
@shown_again_on(_blank, KeyForm)
def page(item_id: int) -> Page:
    item, question = access.house_item(item_id)
    asked = item.question().situation
    if "as_saved" in request.args and asked.wording == question.facts.wording:
        form = KeyForm(replace(asked, explanation=question.facts.explanation), question.facts.right)
    elif "explanation" in request.args:
        form = KeyForm(asked).read()
    else:
        return _blank(item_id)
    return _page(item, form, _correction(item, question, form))


@blueprint.use_case("", _blank, KeyForm)
def correct(item_id: int) -> Response:
    item, question = access.house_item(item_id)
    correction = _correction(item, question, KeyForm(item.question().situation).read())
    moved = regrading.correct_key(db(), correction, access.instructor(), _("The key was corrected."))
    flash(
        _.ngettext(
            "The key is corrected, and %(num)s score has moved.",
            "The key is corrected, and %(num)s scores have moved.",
            moved,
        )
    )
    if assignment_id := request.args.get("assignment", type=int):
        return redirect_to("gradebook.questions", assignment_id=assignment_id)
    return redirect_to("house_questions.index", topic=question.facts.topic)


def _correction(item: Item, question: HouseQuestion, form: KeyForm) -> Correction:
    return Correction(question, item.question().situation, tuple(sorted(form.right.data)), form.explanation.data)


def _page(item: Item, form: KeyForm, correction: Correction | None) -> Page:
    moved = regrading.marks_that_move(db(), correction) if correction else []
    taught = set(db().scalars(classrooms.ids_taught_by(access.instructor())))
    # Only the class work of their own classes is theirs to see by name.
    named = [one for one in moved if (place := one.before.run.enrolment) and place.classroom_id in taught]
    return Page(
        "teach/questions/key.html",
        asked=item.question().situation,
        form=form,
        correction=correction,
        named=named,
        unnamed=len(moved) - len(named),
        assignment_id=request.args.get("assignment", type=int),
    )
