"""A small school in which every route has something to show, for the tests that visit them all."""

from dataclasses import asdict
from datetime import timedelta

from flask import url_for

from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.formats.roster import read_pasted
from dealer_trainer.school.accounts import guests
from dealer_trainer.school.classes import house_rules, rosters
from dealer_trainer.school.courses import library
from dealer_trainer.school.reports import completion
from dealer_trainer.school.runs.slots import slot_at
from dealer_trainer.school.sets import drill_sets, entries, house_questions
from dealer_trainer.school.storage import uploads
from dealer_trainer.school.storage.tables import HouseRulebook
from dealer_trainer.school.storage.transactions import transaction
from tests.builders import WRITTEN, committed, dealt, drill, house_facts
from tests.school_builders import (
    drill_set,
    hands_to_deal,
    invitation_token,
    live_round,
    plan,
    school,
    short_course,
    sit,
    table_test,
)

# By blueprint, or by endpoint. The rest are the instructor's; so is the desk, which is closed to the trainee.
LEARN = ("path", "steps", "rules", "reference", "own_room")
FOR_STRANGERS = ("home", *LEARN, "drills", "links", "joining", "sign_in", "static", "hands", "health")
FOR_TRAINEES = ("account", "carry_over", "my_class", "exam", "review.index", "review.question", "practice", "progress")
EXCEPTIONS = {
    "progress.pupil": "instructor",
    "drills.review_house_questions": "trainee",
    "hands.replay": "trainee",
    "hands.file": "trainee",
    "box.page": "trainee",
    "box.move": "trainee",
    "phones.page": "trainee",
    "phones.answer": "trainee",
    "phones.version": "trainee",
    "table_tests.own": "trainee",
    "records.confirm": "stranger",
}


class Site:
    def __init__(self, app, db):
        made = school(db, attempts=2, minutes=90)
        trainee, house = made.trainees[0], HouseRulebook(owner_id=made.owner.id)
        finished = sit(db, made.assignment, trainee, "+-+")
        running = sit(db, made.assignment, trainee, "+", submit=False)
        public, practice = drill_set(db, made.owner, 1), drill(db, trainee.person, dealt(1))
        whole_hand = hands_to_deal(db, trainee.person)
        course = plan(db, made, short_course())
        own_course = committed(db, library.keep, made.owner, short_course(), "Mine")
        live = live_round(db, made.classroom, made.quiz, steps=1)
        test = table_test(db, trainee, made.owner, note="Well done")
        with transaction(db):
            made.assignment.released = True
            made.assignment.closes_desk = False
            house_rules.save(db, house, RULEBOOKS["tda"].amended("Ours", {"raises": 2}))
            rosters.add_roster(db, made.classroom, [rosters.Listed("Kim")])
            upload = rosters.keep_preview(db, made.classroom, read_pasted("Name;Shift\nAnn Lee;Day\nKim;Day"))
            drill_sets.set_public(public, True)
            record = completion.issue(db, made.trainees[1], "Our school", ["stud"], anyway=True)
            guest = guests.add_guest(db)
            (question,) = house_questions.keep(db, made.owner.id, [house_facts()])
            entries.append_house_questions(db, public, [question])
            made.classroom.review_topics = (question.facts.topic,)
            read = {"questions": [(1, asdict(WRITTEN))], "unread": [(9, "Why", "No.")], "by_rows": False, "text": "1."}
            quiz = uploads.keep(db, read, timedelta(days=1), owner_id=made.owner.id)
        self.app = app
        self.people = {"stranger": None, "guest": guest, "trainee": trainee, "instructor": made.owner}
        self.values = {
            "class_id": made.classroom.id,
            "trainee_id": trainee.id,
            "instructor_id": made.owner.id,
            "assignment_id": made.assignment.id,
            "set_id": made.quiz.id,
            "entry_id": entries.in_order(db, made.quiz)[0].id,
            "house_id": house.id,
            "question_id": question.id,
            "item_id": entries.in_order(db, public)[-1].item_id,
            "code": made.classroom.code,
            "token": finished.token,
            "position": 1,
            "course_id": own_course.id,
            "day_id": course.days[0].id,
            "name": "crossover",
            "live_id": live.id,
            "test_id": test.id,
            "upload": upload,
            "game_id": "stud8",
            "extension": "csv",
            "matched_by": "email",
            "change": "restore",
            "spot": "starts",
            "topic_id": "exposed-last-card",
            "lesson_id": "bring-in",
            "number": 2,
            "skill_id": "split-pot",
            "filename": "icon.svg",
        }
        self.own_values = {
            "practice": {"token": practice.token},
            "box": {"token": whole_hand.token},
            "exam": {"token": running.token},
            "links.question": {"link": slot_at(db, practice, 1).item.link},
            "records.confirm": {"token": record.token},
            "quiz_files": {"upload": quiz},
            "links": {"link": public.link},
            **dict.fromkeys(("sign_in", "teach"), {"token": invitation_token(db)}),  # noqa: RUF024
        }

    def requests(self):
        """The method and address of every route, with a role that may use it."""
        found = []
        for rule in self.app.url_map.iter_rules():
            names = {rule.endpoint, area := rule.endpoint.partition(".")[0]}
            values = self.values | self.own_values.get(area, {}) | self.own_values.get(rule.endpoint, {})
            with self.app.test_request_context():
                address = url_for(rule.endpoint, **{name: values[name] for name in rule.arguments})
            role = "stranger" if area in FOR_STRANGERS else "trainee" if names & {*FOR_TRAINEES} else "instructor"
            found += [
                (method, address, EXCEPTIONS.get(rule.endpoint, role)) for method in rule.methods & {"GET", "POST"}
            ]
        return sorted(found)
