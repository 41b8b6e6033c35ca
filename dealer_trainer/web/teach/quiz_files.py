"""Many questions at once: sending them, checking what was read, and keeping them."""

from dataclasses import dataclass, replace
from datetime import timedelta

import msgspec
from flask import Response, flash, request

from ...drills.house.facts import HouseFacts
from ...drills.words.errors import explain_error
from ...formats import quiz
from ...school.sets import house_questions
from ...school.storage import uploads
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, Refusal, redirect_to
from ..request import N_, _, access, db, translator
from .house_forms import KeepQuizForm, QuizForm
from .house_questions import add_to_set, own_questions

blueprint = FormBlueprint("quiz_files", __name__, url_prefix="/teach/questions/many")

KEPT_FOR = timedelta(days=1)


@dataclass(frozen=True)
class _Read:
    """What was read from a quiz, as it is kept for its preview."""

    questions: list[tuple[int, quiz.WrittenQuestion]]
    # Each a line's number, its start, and why it was not read.
    unread: list[tuple[int, str, str]]
    by_rows: bool
    # What was pasted, to be mended and sent again.
    text: str


@blueprint.get("")
def page() -> Page:
    access.instructor()
    return Page("teach/questions/many.html", form=QuizForm())


@blueprint.use_case("", page, QuizForm)
def send() -> Response:
    owner = access.instructor()
    form = QuizForm().read()
    if form.file.data is not None and form.text.data.strip():
        raise Refusal(N_("Send the pasted text or a file, not both at once."))
    with unlocked(db()):
        found = quiz.read_pasted_quiz(form.text.data) if form.file.data is None else quiz.read_quiz(form.file.data)
    unread = [(one.line, one.text, explain_error(one.cause, translator())) for one in found.unread]
    read = _Read(list(found.questions), unread, found.by_rows, form.text.data)
    token = uploads.keep(db(), msgspec.to_builtins(read), KEPT_FOR, owner_id=owner.id)
    return redirect_to(".check", upload=token, set=request.args.get("set"))


@blueprint.get("/<upload>")
def check(upload: str) -> Response:
    if not (read := _kept(upload)):
        flash(_("Those questions were sent over a day ago. Send them again."))
        return redirect_to(".page")
    own = own_questions()
    kept = {one.facts.wording: one.facts for one in own}
    rows = []
    for line, written in read.questions:
        facts = HouseFacts.of(written)
        rows.append((line, facts, kept.get(facts.wording)))
        kept.setdefault(facts.wording, facts)
    return Page(
        "teach/questions/preview.html",
        read=read,
        rows=rows,
        form=KeepQuizForm(),
        again=QuizForm(text=read.text),
        topics=house_questions.by_topic(own),
    )


@blueprint.use_case("/<upload>", check, KeepQuizForm)
def keep(upload: str) -> Response:
    read = _kept(upload)
    form = KeepQuizForm().read()
    if not read or not read.questions:
        return redirect_to(".check", upload=upload)
    written = [HouseFacts.of(replace(one, topic=one.topic or form.topic.data)) for _line, one in read.questions]
    before = len(own_questions())
    questions = house_questions.keep(db(), access.instructor().id, written)
    flash(_.ngettext("%(num)s question saved.", "%(num)s questions saved.", len(own_questions()) - before))
    return add_to_set(form.set, questions) or redirect_to("house_questions.index")


def _kept(upload: str) -> _Read | None:
    content = uploads.find(db(), upload, owner_id=access.instructor().id)
    return msgspec.convert(content, _Read) if content else None
