"""The home page, and starting today's practice, a chosen drill or a sprint."""

from dataclasses import replace

from flask import Blueprint, flash, render_template, request, session
from flask.typing import ResponseReturnValue

from ...drills.selection import USUAL_GAMES, better_mix, left_out
from ...drills.words.errors import explain_error
from ...engine.cards import ACE, Card
from ...school.progress import workouts
from ...school.runs import practising
from ...school.runs.modes import SPRINT
from ...school.runs.starting import DRILL_LENGTHS, deal_drill
from ..core.context import db, rng, visitor, visitor_or_new_guest
from ..core.language import translator
from ..core.rulebooks import RulebookForm, choose_rulebook, usual_selection
from ..core.use_cases import redirect_to, use_case
from .forms import DrillForm, TrapForm
from .starting import open_run, start_run

blueprint = Blueprint("home", __name__)

_FAN = (Card(2, 0), Card(7, 1), Card(10, 3), Card(13, 2), Card(ACE, 3))


@blueprint.get("/")
def index() -> str:
    return render_template("practice/home.html", fan=_FAN, usual=usual_selection())


@blueprint.post("/")
@use_case(own_work=True)
def today() -> ResponseReturnValue:
    """Take up today's practice where it was left, or start it. A newcomer is placed first, unless they skip that."""
    person, usual, place = visitor(), usual_selection(), not request.values.get("skip")
    run = workouts.unfinished_daily_run(db(), person, usual, place=place) if person else None
    if run:
        # So that a guest who only ever resumes does not expire.
        visitor_or_new_guest()
    elif place and not (person and workouts.is_placed(db(), person)):
        run = start_run(lambda: workouts.deal_placement(usual, rng()))
    else:
        run = start_run(lambda: workouts.deal_today(usual))
    if not place:
        workouts.skip_placement(db(), run.person)
    return redirect_to("practice.question", token=run.token, position=practising.open_position(db(), run) or 1)


@blueprint.get("/choose")
def choose(mix: DrillForm | None = None) -> str:
    form = DrillForm.of(usual_selection(), DRILL_LENGTHS[0])
    # What was last drilled in this browser. The rulebook is the person's.
    for name, texts in session.get("choice", {}).items():
        form[name].raw_data = None if name == "rules" else texts
    return render_template("practice/choose.html", form=form.shown(), mix=mix, usual_games=USUAL_GAMES)


@blueprint.post("/choose")
@use_case(choose, own_work=True)
def start_chosen() -> ResponseReturnValue:
    form = DrillForm(rules=usual_selection().rules).read()
    selection, length = form.selection(), form.length.data
    if (mix := better_mix(selection)) and not request.values.get("anyway"):
        return choose(DrillForm.of(mix, length))
    run = start_run(lambda: deal_drill(selection, length, rng()))
    if not run.person.classroom:
        choose_rulebook(run.person, selection.rules)
    session["choice"] = {field.name: field.write(field.data) for field in form if field is not form.rules}
    for refusal in left_out(selection):
        flash(explain_error(refusal, translator()))
    return open_run(run)


@blueprint.post("/drill-trap")
@use_case(own_work=True)
def drill_trap() -> ResponseReturnValue:
    selection = replace(usual_selection(), rules=RulebookForm.asked_for().rules.data)
    wanted = workouts.for_trap(selection, TrapForm().read().trap.data)
    return open_run(start_run(lambda: deal_drill(wanted, workouts.MORE_LIKE_THIS, rng())))


@blueprint.get("/sprint")
def sprint() -> str:
    best = workouts.best_sprint(db(), person) if (person := visitor()) else 0
    return render_template("practice/sprint.html", best=best, skills=workouts.SPRINT_SKILLS, mode=SPRINT)


@blueprint.post("/sprint")
@use_case(own_work=True)
def start_sprint() -> ResponseReturnValue:
    return open_run(start_run(lambda: workouts.deal_sprint(usual_selection())))
