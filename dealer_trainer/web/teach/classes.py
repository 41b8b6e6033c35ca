"""An instructor's class: its board, its settings, who shares it, and its end."""

from flask import Response, flash, request

from ...formats.names import name_key
from ...school.accounts import instructors
from ...school.classes import classrooms, enrolments
from ...school.courses import class_ending, timetable
from ...school.live import hosting
from ...school.progress import target_times
from ...school.reports import board_rows
from ...school.reports.board import board_of
from ...school.storage.transactions import transaction
from ..courses.plan import deal_and_go, dealt_course
from ..forms import FormBlueprint, Outcome, Page, Refusal, read_choice, redirect_to
from ..forms.fields import plain
from ..request import N_, _, access, db, translator
from ..room.visitors_room import usual_room
from ..server import network
from .class_forms import AddressForm, ClassForm, DeleteClassForm, NewClassForm, ShareForm, TargetsForm

blueprint = FormBlueprint("classes", __name__, url_prefix="/teach/classes")


@blueprint.get("/new")
def new() -> Page:
    access.instructor()
    return Page("teach/classes/new.html", form=NewClassForm(usual_room()))


@blueprint.use_case("/new", new, NewClassForm)
def create() -> Outcome:
    instructor = access.instructor()
    form = NewClassForm(usual_room()).read()
    created = classrooms.create(db(), instructor, form.settings(usual_room()))
    if form.course.data:
        timetable.give(db(), created, form.new_course(), form.timetable())
    return deal_and_go(created, redirect_to(".index", class_id=created.id))


@blueprint.get("/<int:class_id>")
def index(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    course = dealt_course(classroom)
    address = network.class_address(classroom)
    trainees = enrolments.trainees(db(), classroom)
    board = board_of(db(), classroom, trainees, translator(), whole="all" in request.args)
    page = Page(
        "teach/classes/index.html",
        classroom=classroom,
        address=address,
        addressing=AddressForm(address=address),
        joined=sum(not trainee.slip for trainee in trainees),
        board=board,
        course=course,
        day=course and (timetable.current_day(course, classroom.today) or course.days[0]),
        is_over=course and timetable.is_over(course, classroom.today),
        exams=timetable.exams_in_hand(course, classroom.today),
        sets_run=hosting.sets_run(db(), classroom),
        others=timetable.outside_course(db(), classroom, course),
    )
    # Last, because a transaction has every row that was loaded read again.
    if board.fresh:
        with transaction(db()):
            board_rows.remember(db(), board.fresh)
    return page


@blueprint.use_case("/<int:class_id>/address", index, AddressForm)
def pick_address(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    classroom.address = AddressForm().read().address.data
    return redirect_to(".index", class_id=class_id)


@blueprint.use_case("/<int:class_id>/joining")
def set_joining(class_id: int) -> Response:
    access.classroom(class_id).joining_open = request.values.get("open") == "yes"
    return redirect_to(".index", class_id=class_id)


@blueprint.get("/<int:class_id>/settings")
def settings(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    sharing = ShareForm()
    teachers = classrooms.teachers(db(), classroom)
    sharing.instructor.options = plain(one.name for one in instructors.all_instructors(db()) if one not in teachers)
    return Page(
        "teach/classes/settings.html",
        classroom=classroom,
        form=ClassForm.of(classroom),
        targets=TargetsForm(classroom),
        teachers=teachers,
        days=class_ending.RESTORABLE_FOR.days,
        sharing=sharing,
        holdings=class_ending.holdings(db(), classroom),
        deleting=DeleteClassForm(),
    )


@blueprint.use_case("/<int:class_id>/settings", settings, ClassForm)
def save(class_id: int) -> Outcome:
    classroom = access.classroom(class_id)
    old_zone = classroom.zone
    classrooms.update(classroom, ClassForm.of(classroom).read().settings(classroom.room))
    timetable.follow_time_zone(db(), classroom, old_zone)
    flash(_("Saved."))
    return deal_and_go(classroom, redirect_to(".index", class_id=class_id))


@blueprint.use_case("/<int:class_id>/targets", settings, TargetsForm)
def set_targets(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    target_times.set_targets(classroom, TargetsForm(classroom).read().targets())
    flash(_("Saved."))
    return redirect_to(".settings", class_id=class_id)


@blueprint.use_case("/<int:class_id>/speed", settings)
def set_speed(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    speed = read_choice("speed", N_("Target times"), target_times.SPEEDS)
    target_times.set_targets(classroom, target_times.times_at(speed))
    flash(_("Saved."))
    return redirect_to(".settings", class_id=class_id)


@blueprint.use_case("/<int:class_id>/share", settings)
def share(class_id: int) -> Response:
    classrooms.share(db(), access.classroom(class_id), instructors.named(db(), request.values.get("instructor", "")))
    return redirect_to(".settings", class_id=class_id)


@blueprint.use_case("/<int:class_id>/unshare/<int:instructor_id>", settings)
def unshare(class_id: int, instructor_id: int) -> Response:
    classrooms.unshare(db(), access.classroom(class_id), instructor_id, access.instructor())
    if instructor_id == access.instructor().id:
        return redirect_to("teach.index")
    return redirect_to(".settings", class_id=class_id)


@blueprint.use_case("/<int:class_id>/archive")
def archive(class_id: int) -> Response:
    class_ending.set_archived(db(), access.classroom(class_id), request.form.get("archived") == "yes")
    return redirect_to(".index", class_id=class_id)


@blueprint.use_case("/<int:class_id>/delete", settings, DeleteClassForm)
def delete(class_id: int) -> Response:
    classroom = access.own_classroom(class_id)
    if name_key(DeleteClassForm().read().confirm.data) != name_key(classroom.name):
        raise Refusal(N_("Nothing was deleted: type the class’s name to confirm.")).about("confirm")
    class_ending.delete_class(db(), classroom)
    notice = N_("The class and all its results are deleted. You can restore them for %(days)s days.")
    flash(_(notice, days=class_ending.RESTORABLE_FOR.days))
    return redirect_to("teach.index", _anchor="deleted")
