"""The Practise page, and starting a skill's drill, a mix, a trap's drill or a sprint."""

from dataclasses import replace

from flask import Response, flash, request

from ...drills.selection import Selection, better_mix, left_out
from ...drills.skills import SKILL_GROUPS, SKILLS, TRAPS
from ...drills.words.errors import explain_error
from ...school.progress import again, house_review, workouts
from ...school.progress.readiness import skills_by_game
from ...school.runs import finding, starting
from ...school.runs.modes import MIX, SPRINT
from ...school.sets.follow_ups import can_be_dealt
from ..forms import FormBlueprint, Page, read_choice
from ..request import N_, db, rng, translator, visitor
from ..room.visitors_room import RulebookForm, choose_rulebook, usual_room, usual_selection
from ..table.so_far import learner_for_page, visitors_readiness, visitors_today
from ..table.starting import open_run, start_run
from .forms import DrillForm

blueprint = FormBlueprint("drills", __name__)


@blueprint.get("/practise")
def index() -> Page:
    person = visitor()
    usual = usual_selection()
    learner = learner_for_page(person)
    readiness = visitors_readiness() if learner.answers else {}
    return Page(
        "practice/practise.html",
        groups=SKILL_GROUPS,
        offered=[skill for skill in SKILLS if _can_be_drilled(replace(usual, skills=(skill,), level=1))],
        skills=skills_by_game(readiness),
        house_topics=house_review.by_topic(house_review.on_offer(db(), person)),
        today=visitors_today(learner),
        has_practice=bool(person and workouts.has_practice(db(), person, usual, learner)),
    )


@blueprint.use_case("/practise", index, own_work=True)
def start_skill() -> Response:
    skill = read_choice("skill", N_("Skill"), SKILLS)
    selection = workouts.for_skill(db(), visitor(), usual_selection(), skill)
    return open_run(start_run(lambda: starting.deal_drill(selection, starting.DRILL_LENGTHS[0], rng())))


@blueprint.use_case("/practise/house", index, own_work=True)
def review_house_questions() -> Response:
    return open_run(start_run(lambda: house_review.deal_round(db(), visitor(), request.form.get("topic"), rng())))


@blueprint.get("/practise/mix")
def mix() -> Page:
    person = visitor()
    usual = usual_selection()
    if person and (last := finding.latest(db(), person, MIX)):
        form = DrillForm.of(again.in_todays_room(last, usual), last.length)
    else:
        form = DrillForm.of(usual, starting.DRILL_LENGTHS[0])
    return Page("practice/mix.html", form=form, mix=None)


@blueprint.use_case("/practise/mix", mix, DrillForm, own_work=True)
def start_mix() -> Response:
    form = DrillForm(rules=usual_room().rules).read()
    selection = form.selection(usual_room())
    if (better := better_mix(selection)) and not request.values.get("anyway"):
        return Page("practice/mix.html", form=form, mix=DrillForm.of(better, form.length.data))
    run = start_run(lambda: starting.deal_drill(selection, form.length.data, rng(), MIX))
    if not request.values.get("this-once"):
        choose_rulebook(run.person, selection.room.rules)
        run.usual = usual_selection()
    for refusal in left_out(selection):
        flash(explain_error(refusal, translator()))
    return open_run(run)


@blueprint.use_case("/drill-trap", own_work=True)
def drill_trap() -> Response:
    selection = usual_selection().under(RulebookForm.asked_for().rules.data)
    wanted = workouts.for_trap(db(), visitor(), selection, read_choice("trap", N_("Trap"), TRAPS))
    return open_run(start_run(lambda: starting.deal_drill(wanted, workouts.MORE_LIKE_THIS, rng())))


@blueprint.get("/sprint")
def sprint() -> Page:
    best = workouts.best_sprint(db(), person) if (person := visitor()) else 0
    return Page("practice/sprint.html", best=best, skills=workouts.SPRINT_SKILLS, mode=SPRINT)


@blueprint.use_case("/sprint", own_work=True)
def start_sprint() -> Response:
    return open_run(start_run(lambda: workouts.deal_sprint(usual_selection())))


def _can_be_drilled(selection: Selection) -> bool:
    """Whether a skill has questions under this book, and their answer is not always the same."""
    return can_be_dealt(selection) and better_mix(selection) is None
