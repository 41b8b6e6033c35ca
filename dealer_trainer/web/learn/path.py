"""The path: its units, opening a lesson where it was left, and the end of one."""

from flask import Blueprint, Response, abort

from ...lessons.path import LESSONS, UNIT_OF, Lesson
from ...lessons.step_words import terms_in
from ...lessons.syllabus import lessons_for
from ...school.progress.lesson_places import PathProgress, path_of
from ..forms import Page, redirect_to
from ..request import N_, db, rng, translator, visitor
from ..room.visitors_room import room_asked_for, usual_room
from ..table.so_far import visitors_today
from .carried import carried, stop_if_signed_out

blueprint = Blueprint("path", __name__, url_prefix="/learn")
blueprint.before_request(stop_if_signed_out)

DEALS = 10**6


@blueprint.get("")
def index() -> Page:
    path = visitors_path()
    skipped = set(path.skipped).intersection(lessons_for(usual_room()))
    return Page("learn/path.html", path=path, next_lesson=path.next_lesson(), skipped=skipped)


@blueprint.get("/<lesson_id>")
def lesson(lesson_id: str) -> Response:
    path, opened = visitors_path(), find_lesson(lesson_id)
    if not opened.steps_in(path.room):
        return redirect_to(".index")
    step = path.step_to_take(opened)
    # A question is dealt afresh, since its answer may have been shown.
    is_resumed = path.is_under_way(opened) and step.do not in ("try", "ask")
    place = path.places[opened.id] if is_resumed else None
    return redirect_to(
        "steps.step",
        lesson_id=opened.id,
        number=step.number,
        deal=place.deal if place else rng().randrange(DEALS),
        **carried(),
    )


@blueprint.get("/<lesson_id>/done")
def done(lesson_id: str) -> Page:
    path, ended, _ = visitors_path(), find_lesson(lesson_id), translator()
    unit, fine_points = UNIT_OF[ended.id], ended.steps_in(path.room, fine=True)
    return Page(
        "learn/done.html",
        path=path,
        lesson=ended,
        unit=unit,
        unit_is_done=all(map(path.is_done, unit.lessons_in(path.room))),
        words=terms_in(ended.steps_in(path.room), path.room, _.language, only_new=True),
        fine_point=next((step for step in fine_points if step not in path.finished(ended, fine=True)), None),
        next_lesson=(following := path.next_lesson(after=ended)),
        next_unit=following and UNIT_OF[following.id],
        carried=carried(),
        today=today if (today := visitors_today()) and today.holds(ended) else None,
    )


def find_lesson(lesson_id: str) -> Lesson:
    return LESSONS.get(lesson_id) or abort(404, N_("There is no such lesson."))


def visitors_path() -> PathProgress:
    return path_of(db(), visitor(), room_asked_for())
