"""Every route and who may use it, with a school in which each has something to show."""

from flask import url_for

from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.school.accounts import guests as people
from dealer_trainer.school.accounts import instructors
from dealer_trainer.school.classes import enrolments as enrolment
from dealer_trainer.school.classes import house_rules
from dealer_trainer.school.runs import starting as rounds
from dealer_trainer.school.sets import drill_sets as sets
from dealer_trainer.school.storage import items
from dealer_trainer.school.storage.tables import HouseRulebook
from tests.builders import dealt
from tests.school_builders import drill_set, school, sit

ANYONE = """
    progress.today progress.sprint progress.start_sprint progress.drill_trap progress.mistakes progress.own
    lessons.index lessons.lesson account.sign_up_page account.sign_up
    static home.index home.choose home.start_chosen rules.index rules.game practice.linked
    showing.public showing.start_public account.code_page account.enter_code account.join_page account.join
    account.sign_in_page account.sign_in_trainee account.instructor_sign_in account.sign_in_instructor
    account.invitation account.accept_invitation account.sign_out hands.choose hands.start
"""
# Closed to "trainee", whose exam is under way.
DESK = """
    desk.index desk.spot desk.spot_file desk.history_form desk.open_history desk.history desk.history_file
    desk.use_history
"""
SIGNED_IN = "account.own_page account.change_password account.own_data"
ANY_TRAINEE = "my_class.index account.carry_over_page account.carry_over account.erase"
ITS_CLASS = "my_class.start"
ITS_TRAINEE = """
    practice.question practice.answer practice.summary practice.again
    progress.work_on
    exam.resume exam.question exam.answer exam.overview exam.submit exam.clock
"""
ITS_TRAINEE_AND_INSTRUCTOR = "review.index review.question hands.replay hands.file"
ANY_INSTRUCTOR = """
    teach.index teach.invite classes.new classes.create sets.new sets.create sets.upload house_rules.upload
    desk.add_spot
"""
ITS_INSTRUCTOR = """
    classes.index classes.pick_address classes.set_joining classes.settings classes.save classes.share classes.unshare
    trainees.index trainees.preview_roster trainees.add_roster trainees.slips trainees.unblock trainees.one
    trainees.rename trainees.change trainees.data trainees.erase
    sets.index sets.add_section sets.save sets.change_entry sets.shuffle sets.copy sets.set_public sets.delete sets.file
    sets.add_hands showing.replay showing.hand_file showing.present showing.paper house_rules.edit house_rules.save
    house_rules.file house_rules.delete
    assignments.new assignments.create assignments.index assignments.deal assignments.control assignments.terms
    assignments.amend assignments.allow assignments.void assignments.withdraw review.override review.reopen
    progress.pupil classes.set_targets gradebook.weak_set
    gradebook.index gradebook.export gradebook.heat_map gradebook.questions gradebook.sheets
"""

TRAINEES = {"trainee", "classmate", "other trainee"}
INSTRUCTORS = {"instructor", "other instructor"}
ROLES = {"stranger", "guest", *TRAINEES, *INSTRUCTORS}
ALLOWED = {
    endpoint: roles
    for endpoints, roles in (
        (ANYONE, ROLES),
        (DESK, ROLES - {"trainee"}),
        (SIGNED_IN, TRAINEES | INSTRUCTORS),
        (ANY_TRAINEE, TRAINEES),
        (ITS_CLASS, {"trainee", "classmate"}),
        (ITS_TRAINEE, {"trainee"}),
        (ITS_TRAINEE_AND_INSTRUCTOR, {"trainee", "instructor"}),
        (ANY_INSTRUCTOR, INSTRUCTORS),
        (ITS_INSTRUCTOR, {"instructor"}),
    )
    for endpoint in endpoints.split()
}


class Site:
    """`label` is given to everything that has a name or a title."""

    def __init__(self, app, db, label="Zoé"):
        made = school(db, names=(label, "Sam"), teacher=label, title=label, attempts=2, minutes=90)
        other = school(db, names=("Kim",), teacher="Other", count=1)
        trainee, house = made.trainees[0], HouseRulebook(owner_id=made.owner.id)
        finished = sit(db, made.assignment, trainee, "+-+")
        running = sit(db, made.assignment, trainee, "+", submit=False)
        made.assignment.released, made.classroom.name, made.quiz.title = True, label, label
        house_rules.save(db, house, RULEBOOKS["tda"].amended(label, {"raises": 2}))
        enrolment.add_roster(db, made.classroom, [f"{label} 2"])
        sets.set_public(db, public := drill_set(db, made.owner, 1, title=label), True)
        linked = items.linked_item(dealt(1)[0])
        practice = rounds.start_round(db, trainee, [linked])
        self.app = app
        self.people = {
            "stranger": None,
            "guest": people.add_guest(db),
            "trainee": trainee,
            "classmate": made.trainees[1],
            "other trainee": other.trainees[0],
            "instructor": made.owner,
            "other instructor": other.owner,
        }
        self.values = {
            "class_id": made.classroom.id,
            "trainee_id": trainee.id,
            "instructor_id": made.owner.id,
            "assignment_id": made.assignment.id,
            "set_id": made.quiz.id,
            "entry_id": sets.entries(db, made.quiz)[0].id,
            "house_id": house.id,
            "code": made.classroom.code,
            "position": 1,
            "game_id": "stud8",
            "extension": "csv",
            "mode": "deal",
            "spot": "starts",
            "skill_id": "split-pot",
            "change": "restore",
            "filename": "icon.svg",
        }
        self.by_area = {
            "practice": {"token": practice.token, "link": linked.link},
            "exam": {"token": running.token},
            "review": {"token": finished.token},
            "hands": {"token": finished.token},
            "progress": {"token": finished.token},
            "showing": {"link": public.link},
            "account": {"token": instructors.invite(db)},
        }

    def requests(self):
        """The method, address and allowed roles of every route. What only looks comes before what changes."""
        found = []
        for rule in self.app.url_map.iter_rules():
            values = self.values | self.by_area.get(rule.endpoint.partition(".")[0], {})
            with self.app.test_request_context():
                address = url_for(rule.endpoint, **{name: values[name] for name in rule.arguments})
            allowed = ALLOWED[rule.endpoint]
            if allowed == {"instructor"} and not rule.arguments:
                allowed = INSTRUCTORS
            found += [(method, address, allowed) for method in rule.methods - {"HEAD", "OPTIONS"}]
        return sorted(found, key=lambda one: (one[0], one[1].endswith("delete"), one[1]))
