"""Today's practice, the sprint, a trainee's mistakes, and the progress page."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from ...drills.selection import Selection
from ...drills.skills import TRAPS
from ...i18n import N_
from ...school.accounts import guests as people
from ...school.classes import classrooms as classes
from ...school.progress import coach, readiness, records, workouts
from ...school.progress.learner import Learner
from ...school.runs import starting as rounds
from ...school.storage.tables import Person, Round
from ..core import access
from ..core.context import db, rng, visitor, visitor_or_new_guest
from ..core.forms import field, read_choice, redirect_to
from ..core.language import words
from ..core.rulebooks import read_rulebook_choice, usual_selection
from .charts import day_charts

blueprint = Blueprint("progress", __name__)


@blueprint.post("/")
def today() -> ResponseReturnValue:
    return _begin(workouts.start_today(db(), visitor_or_new_guest(), usual_selection(), rng(), place=not field("skip")))


@blueprint.get("/sprint")
def sprint() -> str:
    person = visitor()
    best = workouts.best_sprint(db(), person) if person else 0
    return render_template(
        "practice/sprint.html", best=best, skills=workouts.SPRINT_SKILLS, penalty=rounds.SPRINT_PENALTY.seconds
    )


@blueprint.post("/sprint")
def start_sprint() -> ResponseReturnValue:
    return _begin(workouts.start_sprint(db(), visitor_or_new_guest(), usual_selection()))


@blueprint.post("/drill-trap")
def drill_trap() -> ResponseReturnValue:
    trap, usual = read_choice("trap", TRAPS, words()(N_("Trap"))), usual_selection()
    selection = Selection(games=usual.games, rules=read_rulebook_choice() if field("rules") else usual.rules)
    return _begin(
        rounds.deal_round(
            db(), visitor_or_new_guest(), workouts.for_trap(selection, trap), workouts.MORE_LIKE_THIS, rng()
        )
    )


@blueprint.get("/mistakes")
def mistakes() -> str:
    person, page = visitor(), min(max(request.args.get("page", 1, type=int), 1), 100_000)
    found = records.mistakes(db(), person, page) if person else []
    return render_template(
        "practice/mistakes.html",
        mistakes=found[: records.MISTAKES_A_PAGE],
        more=len(found) > records.MISTAKES_A_PAGE,
        page=page,
        learner=records.learner_of(db(), person) if person else Learner(),
        zone=people.zone_of(person),
    )


@blueprint.post("/mistakes/<token>/<int:position>")
def work_on(token: str, position: int) -> ResponseReturnValue:
    person = visitor()
    answer = (person and records.visible_answer(db(), person, token, position)) or abort(404)
    if field("how") == "retry":
        return _begin(workouts.retry(db(), visitor_or_new_guest(), answer))
    return _begin(workouts.more_like(db(), visitor_or_new_guest(), answer, rng()))


@blueprint.get("/progress")
def own() -> str:
    return _progress_page(visitor(), usual_selection(), own=True)


@blueprint.get("/teach/trainees/<int:trainee_id>/progress")
def pupil(trainee_id: int) -> str:
    trainee = access.pupil(trainee_id)
    return _progress_page(trainee, classes.practice_selection(access.classroom(trainee.classroom_id or 0)), own=False)


def _begin(round_: Round) -> ResponseReturnValue:
    return redirect_to("practice.question", token=round_.token, position=1)


def _progress_page(person: Person | None, selection: Selection, *, own: bool) -> str:
    learner = records.learner_of(db(), person) if person else Learner()
    recent, zone = records.recent(db(), person) if person else [], people.zone_of(person)
    return render_template(
        "practice/progress.html",
        person=person,
        own=own,
        learner=learner,
        weakest=learner.weakest(coach.book_key(selection.rules)),
        standing={skill.id: readiness.readiness(recent, skill.id, zone) for skill in coach.graded_skills(selection)},
        grid=readiness.figures_by(recent, lambda seen: (seen.skill, seen.game)),
        games=list(dict.fromkeys([*selection.games, *(seen.game for seen in recent)])),
        charts=day_charts(readiness.figures_by(recent, lambda seen: (seen.skill, seen.at.astimezone(zone).date()))),
        rule=readiness,
        guest_days=people.IDLE_GUEST_LIFE.days,
    )
