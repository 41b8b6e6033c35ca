"""Someone's own plan: the three questions that it starts from, the placement, and the days ahead."""

from datetime import timedelta

from flask import Response, flash

from ...school.accounts.people import today_of
from ...school.progress import own_plan, placements
from ...school.progress.lesson_places import path_of
from ...school.progress.plan_layout import BACKGROUNDS
from ...school.runs.modes import PLACEMENT
from ...school.storage.tables import Goal
from ..forms import Form, FormBlueprint, Page, Refusal, redirect_to
from ..forms.fields import Choice, Day, Games, named
from ..request import N_, _, context, db, visitor
from ..room.visitors_room import RulebookChoice, choose_room, usual_room, usual_selection
from ..table.so_far import visitors_today
from ..table.starting import go_on_with, store_run, unfinished_or_new

blueprint = FormBlueprint("my_plan", __name__)

FURTHEST = timedelta(days=366)


class GoalForm(Form):
    edits = True

    background = Choice(N_("What do you deal now?"), named({key: one.name for key, one in BACKGROUNDS.items()}))
    ready_by = Day(N_("When do you need to be ready?"), N_("Leave it empty if you have no date."))
    rules = RulebookChoice()
    game = Games()

    def __init__(self) -> None:
        person, room = visitor(), usual_room()
        has_lessons = bool(path_of(db(), person, room).places) and not (person and person.placed_in)
        goal = (person and person.goal) or Goal("new" if has_lessons else "holdem")
        is_past = person and goal.ready_by and goal.ready_by < today_of(person)
        ready_by = None if is_past else goal.ready_by
        super().__init__(background=goal.background, ready_by=ready_by, rules=room.rules, game=room.games)
        self.game.keep_to(room)
        if person and person.classroom:
            del self.rules, self.game


@blueprint.get("/plan")
def days() -> Response:
    today = visitors_today()
    if today is None:
        return redirect_to(".goal")
    if today.course:
        return redirect_to("my_class.index")
    return Page("practice/plan.html", today=today)


@blueprint.get("/plan/goal")
def goal() -> Page:
    return Page("practice/goal.html", form=GoalForm(), today=visitors_today())


@blueprint.use_case("/plan/goal", goal, GoalForm, own_work=True)
def set_goal() -> Response:
    form = GoalForm().read()
    person = context.learner_or_new_guest()
    today, ready_by = today_of(person), form.ready_by.data
    if ready_by and ready_by < today:
        raise Refusal(N_("That date has passed. Choose a later one, or leave it empty.")).about("ready_by")
    if ready_by and ready_by > today + FURTHEST:
        raise Refusal(N_("Choose a date within a year, or leave it empty.")).about("ready_by")
    is_first = person.goal is None or not BACKGROUNDS[person.goal.background].has_dealt
    person.goal = Goal(form.background.data, ready_by)
    if not person.classroom:
        choose_room(person, usual_room().under(form.rules.data).with_games(*form.game.data))
    own_plan.plan_afresh(db(), person, usual_selection())
    if is_first and BACKGROUNDS[person.goal.background].has_dealt and person.placed_in is None:
        return go_on_with(store_run(placements.deal(usual_selection())))
    return redirect_to(".days")


@blueprint.use_case("/placement", own_work=True)
def placement() -> Response:
    return go_on_with(unfinished_or_new(PLACEMENT, placements.deal))


@blueprint.use_case("/placement/skip", own_work=True)
def skip_placement() -> Response:
    person = context.learner_or_new_guest()
    placements.skip(db(), person)
    own_plan.plan_afresh(db(), person, usual_selection())
    flash(_("Every lesson is skipped. You can undo that in Learn."))
    return redirect_to("home.index")


@blueprint.use_case("/placement/undo", own_work=True)
def undo_placement() -> Response:
    if person := visitor():
        placements.unskip(person)
        own_plan.plan_afresh(db(), person, usual_selection())
    flash(_("Every lesson is back on your path."))
    return redirect_to("path.index")
