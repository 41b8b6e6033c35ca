"""The progress page, and a trainee's mistakes."""

from zoneinfo import ZoneInfo

from flask import Response, abort, request

from ...drills.skills import SKILL_GROUPS
from ...formats.rulebooks import book_key
from ...school.accounts import guests, people
from ...school.courses.timetable import lessons_so_far
from ...school.progress import past_answers, target_times, workouts
from ...school.progress.figures import figures_by
from ...school.progress.learner import Learner
from ...school.progress.readiness import BOX, Evidence, skills_by_game
from ...school.progress.verdicts import Wording
from ...school.runs import finding, marks
from ...school.runs.modes import AUDITION
from ...school.sets.follow_ups import taught_so_far
from ...school.storage.tables import Enrolment, Item, Person
from ..forms import FormBlueprint, Page, read_choice, redirect_to
from ..request import GONE, N_, access, context, db, page_number, rng, translator, visitor
from ..room.visitors_room import usual_room, usual_selection
from ..table.so_far import learner_for_page
from ..table.starting import open_run, start_run
from .charts import audition_chart, speed_chart

blueprint = FormBlueprint("progress", __name__)


@blueprint.get("/progress")
def own() -> Page:
    person = visitor()
    places = {place.classroom_id: place for place in person.current_enrolments} if person else {}
    chosen = places.get(request.args.get("class", 0, type=int))
    return _progress_page(person, chosen or (person.enrolment if person else None))


@blueprint.use_case("/progress/targets", own, own_work=True)
def set_targets() -> Response:
    speed = read_choice("speed", N_("Target times"), target_times.SPEEDS)
    person = context.learner_or_new_guest()
    if person.classroom:
        abort(403, N_("Your target times are your class’s."))
    target_times.set_targets(person, target_times.times_at(speed))
    return redirect_to(".own", _anchor="speed")


@blueprint.get("/teach/trainees/<int:trainee_id>/progress")
def pupil(trainee_id: int) -> Page:
    trainee = access.pupil(trainee_id)
    return _progress_page(trainee.person, trainee, for_instructor=True)


@blueprint.get("/mistakes")
def mistakes() -> Page:
    person = visitor()
    page = page_number()
    found = past_answers.mistakes(db(), person, page) if person else []
    return Page(
        "practice/mistakes.html",
        mistakes=found[: past_answers.MISTAKES_A_PAGE],
        more=len(found) > past_answers.MISTAKES_A_PAGE,
        page=page,
        learner=past_answers.learner_of(db(), person) if person else Learner(),
    )


@blueprint.use_case("/mistakes/<token>/<int:position>", own_work=True)
def work_on(token: str, position: int) -> Response:
    person, usual = visitor() or abort(404, GONE), usual_selection()
    answer = past_answers.counted_answer(db(), person, token, position) or abort(404, GONE)
    item = db().get_one(Item, answer.item_id)
    asked = item.question(answer.step)
    if request.values.get("how") == "retry" or asked.skill.is_written:
        return open_run(start_run(lambda: workouts.deal_retry(item, answer.step)))
    return open_run(start_run(lambda: workouts.deal_more_like(db(), person, usual, asked, answer.traps_matched, rng())))


def _progress_page(person: Person | None, place: Enrolment | None, *, for_instructor: bool = False) -> Page:
    """Draw someone's progress. With a `place`, it is judged as that class's board judges it, on the same answers."""
    whose = place or person
    room = place.classroom.room if place else usual_room()
    recent = past_answers.recent(db(), whose) if whose else []
    readiness = past_answers.readiness_of(db(), whose, room, recent) if whose else Evidence([], room).judge()
    wording = Wording(taught_so_far(room, lessons_so_far(db(), place.classroom if place else None)), translator())
    learner = past_answers.learner_of(db(), place) if place and for_instructor else learner_for_page(person)
    weakest = learner.weakest(book_key(room.rules))
    zone = ZoneInfo(place.person.time_zone or place.classroom.time_zone) if place else people.zone_of(person)
    unaided = [seen for seen in recent if not seen.helped]
    auditions = marks.results(db(), finding.in_mode(db(), person, AUDITION)[::-1]) if person else []
    return Page(
        "practice/progress.html",
        person=person,
        place=place,
        for_instructor=for_instructor,
        readiness=readiness,
        verdicts={game: wording.verdict(game, one) for game, one in readiness.items()},
        groups=[*SKILL_GROUPS.values(), [BOX]],
        skills=skills_by_game(readiness),
        has_history=bool(learner.answers) and not recent,
        weakest=[(trap, topic, past_answers.last_caught_by(db(), whose, trap.id)) for trap, topic in weakest if whose],
        speed=speed_chart(figures_by(unaided, lambda seen: seen.at.astimezone(zone).date())),
        by_skill=figures_by(unaided, lambda seen: seen.skill),
        auditions=audition_chart(auditions, zone),
        rules=room.rules,
        guest_days=guests.IDLE_GUEST_LIFE.days,
    )
