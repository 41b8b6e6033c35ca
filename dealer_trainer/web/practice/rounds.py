"""Practice rounds: a question, its feedback, the summary, and the list of all of them."""

from urllib.parse import urlencode

from flask import Response, flash, request, url_for

from ...drills.answers.wager import WagerControls
from ...drills.hints import Help
from ...drills.skills import trap_to_work_on
from ...lessons.syllabus import lessons_for
from ...school.progress import own_plan, placements, workouts
from ...school.progress.again import deal_another
from ...school.progress.lesson_places import path_of
from ...school.runs import clock, finding, marks, practising, scorecards, slots
from ...school.runs.modes import IN_THE_BOX, PLACEMENT, PLACEMENTS, RETRY, SPRINT, mode_of
from ...school.storage import items
from ...school.storage.tables import Run, Slot
from ..forms import FormBlueprint, Page, own_transaction, redirect_to, see_other
from ..request import _, access, db, page_number, rng, translator, visitor
from ..room.visitors_room import usual_room, usual_selection
from ..table.question_page import controls_within, help_asked_for, read_answer, render_question, time_on_screen
from ..table.so_far import after_run, learner_for_page, visitors_today
from ..table.starting import box_address, open_run, start_run
from .practice_reasons import why_chosen
from .round_summary import to_work_on

blueprint = FormBlueprint("practice", __name__, url_prefix="/rounds")

_NO_ANSWER = ("csrf_token", "form_token", "shown")


@blueprint.get("")
def history() -> Page:
    person = visitor()
    page = page_number()
    runs = finding.history(db(), person, page) if person else []
    return Page(
        "practice/history.html",
        results=marks.results(db(), runs[: finding.RUNS_A_PAGE]),
        page=page,
        more=len(runs) > finding.RUNS_A_PAGE,
    )


@blueprint.get("/<token>/<int:position>")
def question(token: str, position: int) -> Response:
    run = access.own_run(token, exam=False)
    onward = practising.open_position(db(), run)
    slot = slots.slot_at(db(), run, position)
    if slot and slot.item.whole and onward in slot.span:
        return see_other(box_address(run, slot.span[0]))
    if position == onward:
        with own_transaction():
            if slots.slot_at(db(), run, position) is None:
                workouts.deal_slot(db(), run, position, usual_selection(), rng())
            if slot := slots.slot_at(db(), run, position):
                practising.show(slot)
        # The coach ends a round once nothing more is needed.
        onward = onward if slot else None
        slot = slots.slot_at(db(), run, position)
    if slot is None or not (slot.answer or position == onward):
        return _go_to(run, onward)
    return _question_page(run, slot, onward)


@blueprint.use_case("/<token>/<int:position>", question, own_work=True)
def answer(token: str, position: int) -> Response:
    run = access.own_run(token, exam=False)
    slot = access.slot(run, position)
    onward = practising.open_position(db(), run)
    asked_for = help_asked_for()
    if slot.item.whole:
        return _go_to(run, position)
    if slot.answer:
        if not asked_for and read_answer(slot.question) != slot.answer.given:
            flash(_("You had already answered this question. Your first answer stands."))
        return _go_to(run, position)
    if position != onward:
        return _go_to(run, onward)
    if asked_for:
        practising.give_help(db(), run, slot, asked_for)
        if asked_for is not Help.SHOWN:
            return see_other(f"{_address(run, position)}?{_typed_so_far()}")
    right = not asked_for and practising.record(db(), run, slot, read_answer(slot.question), time_on_screen())
    if mode_of(run) is PLACEMENT:
        placements.place(db(), run)
        own_plan.plan_afresh(db(), run.person, usual_selection())
    return _go_to(run, position + 1 if right and mode_of(run).hurries else position)


@blueprint.use_case("/<token>/<int:position>/link", own_work=True)
def make_link(token: str, position: int) -> Response:
    run = access.own_run(token, exam=False)
    return redirect_to("links.question", link=items.link_to(run, access.slot(run, position).item))


@blueprint.get("/<token>")
def summary(token: str) -> Response:
    run = access.own_run(token, exam=False)
    if onward := practising.open_position(db(), run):
        return _go_to(run, onward)
    if mode_of(run) is PLACEMENT and (today := visitors_today()):
        needed = lessons_for(usual_room())
        left = [lesson for lesson in needed if not today.path.is_behind_them(lesson)]
        return Page("practice/placed.html", today=today, needed=needed, left=left)
    marked = marks.marks_in(db(), run)
    after = after_run(run)
    return Page(
        "box/scorecard.html" if mode_of(run) in IN_THE_BOX else "practice/summary.html",
        run=run,
        card=scorecards.scorecard(db(), run, marked),
        result=marks.result(db(), run),
        marks=marked,
        to_work_on=to_work_on(marked, after.moved.put_right),
        misses=[mark.slot.answer for mark in marked if mark.counts and mark.slot.answer and not mark.right],
        timed_out=clock.ran_out_of_time(run),
        best=workouts.best_sprint(db(), run.person, but=run) if mode_of(run) is SPRINT else 0,
        after=after,
        ended_early=workouts.ended_early(db(), run),
    )


@blueprint.use_case("/<token>", summary, own_work=True)
def again(token: str) -> Response:
    last = access.own_run(token, exam=False)
    unprompted = "unprompted" in request.form
    return open_run(start_run(lambda: deal_another(db(), last, usual_selection(), rng(), unprompted=unprompted)))


def _typed_so_far() -> str:
    """The part of an answer that was filled in before a hint, as a query that fills it in again."""
    typed = [(name, value) for name, value in request.form.items(multi=True) if value and name not in _NO_ANSWER]
    return urlencode(typed) if len(urlencode(typed)) < 1000 else "help=1"


def _caught_twice(run: Run, slot: Slot) -> bool:
    """Whether this answer's trap has caught the trainee before, and has not been put right since."""
    if not slot.answer or not (trap := trap_to_work_on(slot.answer.traps_matched, slot.question.aim)):
        return False
    if trap.id not in slot.answer.traps_matched or mode_of(run) in PLACEMENTS:
        return False
    topic = learner_for_page(run.person).topic(trap.id, slot.answer.rulebook)
    return topic.missed >= 2 and topic.trouble == "missed"


def _controls(run: Run, slot: Slot) -> object:
    """The controls for a coached question, kept to what has been taught. None to use the question's own."""
    if slot.answer or not mode_of(run).coached:
        return None
    question = slot.question
    # Only a wager's can differ, which spares the other questions a second reading of the learner.
    if not isinstance(question.controls(translator()), WagerControls):
        return None
    taught = path_of(db(), run.person, usual_room()).taught(learner_for_page(run.person))
    return controls_within(question, taught) if taught.allows(question) else None


def _go_to(run: Run, position: int | None) -> Response:
    return see_other(_address(run, position))


def _address(run: Run, position: int | None) -> str:
    if position is None:
        return url_for(".summary", token=run.token)
    return url_for(".question", token=run.token, position=position)


def _question_page(run: Run, slot: Slot, onward: int | None) -> Page:
    marked = marks.marks_in(db(), run)
    result = marks.result(db(), run)
    from_mistakes = "mistakes" in request.args or mode_of(run) is RETRY
    return render_question(
        "practice/question.html",
        slot.question,
        given=slot.answer.given if slot.answer else None,
        helps=mode_of(run).helps,
        helped=Help(slot.help),
        controls=_controls(run, slot),
        caught_twice=_caught_twice(run, slot),
        placing=mode_of(run) is PLACEMENT,
        run=run,
        mark=marked[slot.position - 1],
        link=slot.item.link,
        may_be_linked=items.may_be_linked(run, slot.item),
        score=result.score,
        streak=marks.streak(marked),
        seconds=result.seconds + (0 if slot.answer else practising.time_open(slot).total_seconds()),
        left=None if onward is None else clock.seconds_left(run),
        next_url=url_for("progress.mistakes") if from_mistakes else _address(run, onward),
        last=onward is None and not from_mistakes,
        why=why_chosen(slot.reason) if slot.reason and slot.answer else None,
        replay=url_for("hands.replay", token=run.token, position=slot.position) if slot.answer else None,
    )
