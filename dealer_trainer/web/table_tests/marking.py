"""Marking a table test as the trainee deals, and the trainee's view of it once it is released."""

from flask import Response, flash, request
from flask.typing import ResponseReturnValue

from ...school.storage.tables import TableTest
from ...school.storage.texts import LONGEST_NOTE
from ...school.table_tests import checklists, marking
from ..forms import Form, FormBlueprint, OnceCommitted, Outcome, Page, Refused, read_number, redirect_to
from ..forms.fields import Choice, Option, Text, plain
from ..forms.use_cases import DIRECT
from ..request import N_, _, access, db, translator, unsent

blueprint = FormBlueprint("table_tests", __name__)


class MarksForm(Form):
    """Fields mark-N and note-N for each line. One that is not sent stays as it is."""

    edits = True

    def __init__(self, test: TableTest) -> None:
        marks = {f"mark-{line.place}": line.mark for line in test.lines}
        super().__init__(**marks, **{f"note-{line.place}": line.note for line in test.lines})


for _place in range(1, checklists.MOST_LINES + 1):
    setattr(MarksForm, f"mark-{_place}", Choice(N_("Mark"), lambda: {"": Option(None, "–"), **plain(marking.MARKS)}))
    setattr(MarksForm, f"note-{_place}", Text(N_("Note"), render_kw={"maxlength": LONGEST_NOTE}))


@blueprint.use_case("/teach/table-tests")
def start() -> Response:
    access.instructor()
    trainee = access.pupil(read_number("trainee", N_("Trainee"), 10**9 - 1))
    test = marking.start(db(), trainee, checklists.checklist_of(trainee.classroom, translator()), access.instructor())
    return redirect_to(".page", test_id=test.id)


@blueprint.get("/teach/table-tests/<int:test_id>")
def page(test_id: int) -> Page:
    test = access.table_test(test_id)
    return Page("table_tests/marking.html", test=test, form=MarksForm(test), score=_score(test))


def _refused(test_id: int, refused: Refused) -> ResponseReturnValue:
    return {"cause": refused.message} if DIRECT in request.headers else page(test_id)


@blueprint.use_case("/teach/table-tests/<int:test_id>", _refused, MarksForm)
def save(test_id: int) -> Outcome:
    test = access.table_test(test_id)
    form = MarksForm(test).read()
    sent = [field for field in form if field.name in request.form]
    chosen = [field.name for field in sent if DIRECT in request.headers or field.data != field.object_data]
    newest = [name for name in chosen if unsent.is_newest_choice(f"table test {test.id} {name}")]
    for line in test.lines:
        if (name := f"mark-{line.place}") in newest:
            line.mark = form[name].data
        if (name := f"note-{line.place}") in newest:
            marking.set_note(line, form[name].data)
    marking.set_released(test, {"yes": True, "no": False}.get(request.form.get("released", ""), test.released))
    if DIRECT in request.headers:
        overtaken = {"overtaken": True} if newest != chosen else {}
        return OnceCommitted(redirect_to(".page", test_id=test_id), lambda: {"score": _score(test), **overtaken})
    if test.released and "released" in request.form:
        flash(_("%(name)s can now see their table test.", name=test.enrolment.name))
        return redirect_to("classes.index", class_id=test.enrolment.classroom_id)
    return redirect_to(".page", test_id=test_id)


@blueprint.use_case("/teach/table-tests/<int:test_id>/delete")
def delete(test_id: int) -> Response:
    test = access.table_test(test_id)
    db().delete(test)
    return redirect_to("trainees.one", trainee_id=test.enrolment_id)


@blueprint.get("/class/table-tests/<int:test_id>")
def own(test_id: int) -> Page:
    test = access.own_table_test(test_id)
    return Page("table_tests/own.html", test=test, score=_score(test), best=marking.MARKS[-1])


def _score(test: TableTest) -> str:
    percent = marking.percent(test)
    marked = sum(bool(line.mark) for line in test.lines)
    if percent is None:
        return _("No marks yet")
    if marked == len(test.lines):
        return _("%(score)s%%", score=percent)
    return _("%(score)s%% (%(marked)s of %(count)s marked)", score=percent, marked=marked, count=len(test.lines))
