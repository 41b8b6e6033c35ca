"""The home page: two ways in for a newcomer, and today for anyone else."""

from dataclasses import replace

from flask import Response, flash, request

from ...engine import ACE, Card
from ...school.progress import own_plan, workouts
from ...school.progress.next_steps import next_steps
from ...school.progress.past_answers import learner_of
from ...school.progress.readiness import ReadyStage
from ...school.progress.today import Part, Today
from ...school.runs import finding
from ...school.runs.modes import PLACEMENT, TODAY
from ...school.storage.tables import Goal, Person, Run
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, redirect_to, see_other
from ..request import _, context, db, rng, visitor
from ..room.visitors_room import usual_selection
from ..table.so_far import learner_for_page, visitors_readiness, visitors_today
from ..table.starting import go_on_with, store_run, unfinished_or_new
from ..templating import run_address
from .week import week_around

blueprint = FormBlueprint("home", __name__)

_FAN = (Card(2, 0), Card(7, 1), Card(10, 3), Card(13, 2), Card(ACE, 3))


@blueprint.get("/")
def index() -> Page:
    person = visitor()
    learner = learner_for_page(person)
    readiness = visitors_readiness() if learner.answers else {}
    today = visitors_today(learner)
    return Page(
        "practice/home.html",
        fan=_FAN,
        today=today,
        week=week_around(today) if today and not today.course else [],
        steps=next_steps(db(), person, usual_selection(), today) if person else [],
        readiness=readiness,
        is_ready={game.stage for game in readiness.values()} == {ReadyStage.READY},
    )


@blueprint.use_case("/", own_work=True)
def practise() -> Response:
    """A round on what they most need, apart from their plan. With nothing to practise yet, they make one first."""
    person = visitor()
    if person and workouts.has_practice(db(), person, usual_selection(), learner_of(db(), person)):
        return go_on_with(unfinished_or_new(TODAY, workouts.deal_today))
    if person and finding.latest(db(), person, PLACEMENT):
        flash(_("Practice goes over what you have learned. Take a lesson first."))
        return redirect_to(".index")
    return redirect_to("my_plan.goal")


@blueprint.use_case("/today", own_work=True)
def go_on() -> Response:
    """Lead to the next part of today. The page that asked may be out of date, so it does not say which."""
    person = context.learner_or_new_guest() if "new" in request.form else visitor()
    if person is None:
        return redirect_to(".index")
    if "new" in request.form:
        person.goal = person.goal or Goal()
    if left := request.form.get("leave"):
        own_plan.leave_for_later(db(), person, left)
    today = visitors_today()
    if today and today.may_go_on and "more" in request.form:
        today = visitors_today(one_more=True)
    if today is None or (part := today.next_part) is None or part.standing:
        return redirect_to(".index")
    if part.lesson:
        if not today.course or part.lesson in today.plan.day.lessons:
            own_plan.begin(db(), person, today.plan)
        return redirect_to("path.lesson", lesson_id=part.lesson.id)
    return see_other(run_address(part.run or _start(person, today, part)))


def _start(person: Person, today: Today, part: Part) -> Run:
    usual = usual_selection()
    if part.kind == "practice":
        new = workouts.deal_today(usual, planned=True)
        day = own_plan.begin(db(), person, today.plan)
        day.practice = store_run(new)
        day.practice.length = part.count
        return day.practice
    with unlocked(db()):
        new = own_plan.deal_hands(db(), person, today.plan.day, usual, rng())
    # Another tab may have dealt them meanwhile, or planned the day again.
    day = own_plan.begun_today(db(), person) or own_plan.begin(db(), person, replace(today.plan, begun=None))
    day.box = day.box or store_run(new)
    return day.box
