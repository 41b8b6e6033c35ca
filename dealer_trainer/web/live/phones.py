"""A live round on a trainee's phone. No page here has a key or a verdict until the reveal."""

from flask import Response, abort, flash, request

from ...drills.feedback import answer_in_words
from ...school.classes.codes import typed_code
from ...school.live import answering, hosting, tallies
from ..forms import FormBlueprint, Page, Refused, own_transaction, redirect_to
from ..request import GONE, _, access, context, db, translator, unsent, visitor
from ..table.question_page import read_answer, render_question, time_on_screen

blueprint = FormBlueprint("phones", __name__, url_prefix="/class/live/<int:live_id>")


@blueprint.get("")
def page(live_id: int, refused: Refused | None = None) -> Page:
    if code := typed_code(request.args.get("code", "")):
        _let_in(code)
    live, trainee = access.own_live_round(live_id)
    if live.ended:
        return Page("live/waiting.html", live=live, score=tallies.score(db(), live, trainee))
    if (place := answering.place_in(db(), live, trainee)) is None:
        with own_transaction():
            place = answering.join(db(), live, trainee)
    if not live.position:
        return Page("live/waiting.html", live=live)
    item = hosting.item_on_screen(db(), live)
    asked = item.question()
    given = answering.answer_given(db(), place, item)
    if live.revealed:
        return render_question("live/phone.html", asked, given=given, solved=given is None, live=live, left=None)
    changing = "change" in request.args or refused
    return render_question(
        "live/phone.html",
        asked,
        shared_as=(item.id, 0),
        live=live,
        left=hosting.seconds_left(live),
        sent=None if changing or given is None else answer_in_words(asked, given, translator()),
    )


@blueprint.use_case("", page, own_work=True)
def answer(live_id: int) -> Response:
    live, trainee = access.own_live_round(live_id)
    if live.is_asking and request.form.get("position", type=int) == live.position:
        asked = hosting.item_on_screen(db(), live).question()
        if unsent.is_newest_choice(f"live round {live.id} {trainee.id}"):
            answering.answer(answering.join(db(), live, trainee), live, asked, read_answer(asked), time_on_screen())
    else:
        flash(_("That answer came after the reveal, so it does not count."))
    return redirect_to(".page", live_id=live_id)


@blueprint.get("/version")
def version(live_id: int) -> dict[str, object]:
    return {"version": answering.version_for(db(), live_id, context.sign_in_token() or "") or abort(404, GONE)}


def _let_in(code: str) -> None:
    """Lead whoever scanned the projector, which gives the class's code, to sign in or join, and then back here."""
    person = visitor()
    if person is None or person.role == "guest":
        access.send_to("sign_in.trainee_page", code)
    if person.role == "trainee" and all(place.classroom.code != code for place in person.current_enrolments):
        access.send_to("joining.join_page", code)
