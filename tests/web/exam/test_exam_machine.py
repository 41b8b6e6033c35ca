"""An exam under any order of events: every view shows one score, and no acknowledged answer is lost."""

from dataclasses import dataclass, field
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.web.actors import Run, Teacher, accepted, by_skill_total, id_in, saying, score_on

NAMES, POSITIONS = ("Ann", "Bob"), (1, 2, 3)
# Steps name no precondition, so that a short run is not spent on draws that are thrown away.
names, positions, twice = st.sampled_from(NAMES), st.sampled_from(POSITIONS), st.booleans()


@dataclass
class Attempt:
    """What should be true of one trainee's attempt. Time is in whole minutes."""

    run: Run
    left: int
    reopened: bool = False
    answers: dict = field(default_factory=dict)
    overrides: dict = field(default_factory=dict)

    @property
    def over(self):
        return self.left <= 0

    def score(self, voided):
        counted = set(POSITIONS) - voided
        return sum((self.answers | self.overrides).get(position, False) for position in counted), len(counted)


def send(form, twice):
    replies = [form.send(follow=False) for _ in range(1 + twice)]
    assert len({(reply.status_code, reply.location) for reply in replies}) == 1
    return replies[-1]


class Exam(RuleBasedStateMachine):
    def __init__(self, teacher, quiz, title, later):
        super().__init__()
        teacher.new_class(title)
        self.teacher, self.later, self.exam = teacher, later, teacher.assign(quiz, minutes=30)
        self.trainees = {name: teacher.trainee(name) for name in NAMES}
        self.pages = {name: teacher.page_of(name) for name in NAMES}
        self.attempts, self.voided, self.paused, self.limit, self.pass_mark = {}, set(), False, 30, 60
        teacher.do(self.exam, change="release")

    def under_way(self):
        return [attempt for attempt in self.attempts.values() if not attempt.over]

    def send_ending(self, form, ended, twice):
        reply = send(form, twice)
        if ended:
            assert reply.status_code == 409 and saying(reply, f"This ends {len(ended)} attempt")
            reply = send(self.teacher.form(reply, "End it now" if len(ended) == 1 else "End them now"), twice)
        accepted(reply)

    @initialize(twice=twice)
    def ann_starts(self, twice):
        self.start("Ann", twice)

    @rule(name=names, twice=twice)
    def start(self, name, twice):
        if name not in self.attempts and not self.paused:
            trainee = self.trainees[name]
            reply = accepted(send(trainee.form("/class", "Start"), twice))
            self.attempts[name] = Attempt(Run(trainee, reply.location), self.limit)

    @rule(name=names, position=positions, right=st.booleans(), draft=st.booleans(), twice=twice)
    def answer(self, name, position, right, draft, twice):
        attempt = self.attempts.get(name, self.attempts["Ann"])
        run = attempt.run
        fields = run.choice(position, "+" if right else "-") | ({"draft": ["1"]} if draft else {})
        if attempt.over or self.paused:
            assert run.send(position, fields).status_code == 409
            return
        form = run.user.form(run.open(position))
        form.fields |= fields
        assert send(form, twice).status_code == 303
        if attempt.answers.get(position) != right:
            attempt.overrides.pop(position, None)
        attempt.answers[position] = right

    @rule(name=names, twice=twice)
    def hand_in(self, name, twice):
        if (attempt := self.attempts.get(name)) and not attempt.over and not self.paused:
            accepted(send(attempt.run.user.form(f"{attempt.run.address}/overview"), twice))
            attempt.left = 0

    @rule(twice=twice)
    def pause_or_resume(self, twice):
        accepted(send(self.teacher.form(self.exam, "Resume" if self.paused else "Pause"), twice))
        self.paused = not self.paused

    @rule(minutes=st.sampled_from([5, 20]), twice=twice)
    def extend(self, minutes, twice):
        accepted(send(self.teacher.form(self.exam, "Extend").fill(extension=minutes), twice))
        self.limit += minutes
        for attempt in self.under_way():
            attempt.left += minutes

    @rule(position=positions, twice=twice)
    def void_or_count_again(self, position, twice):
        accepted(send(self.teacher.voids(self.exam)[position - 1], twice))
        self.voided ^= {position}

    @rule(name=names, position=positions, right=st.booleans(), twice=twice)
    def override(self, name, position, right, twice):
        attempt = self.attempts.get(name, self.attempts["Ann"])
        form = self.teacher.form(f"{attempt.run.review}/{position}", "Save")
        accepted(send(form.fill(mark="right" if right else "wrong", note="Agreed"), twice))
        attempt.overrides[position] = right

    @rule(name=names, twice=twice)
    def reopen(self, name, twice):
        if (attempt := self.attempts.get(name)) and attempt.over:
            accepted(send(self.teacher.form(attempt.run.review, to="/reopen").fill(minutes=10), twice))
            attempt.left, attempt.reopened = 10, True

    @rule(change=st.sampled_from([-20, 0, 10]), pass_mark=st.sampled_from([30, 60, 100]), twice=twice)
    def amend(self, change, pass_mark, twice):
        form = self.teacher.terms(self.exam)
        change = max(change, 1 - int(form["minutes"]))
        moved = [attempt for attempt in self.under_way() if not attempt.reopened]
        ended = [attempt for attempt in moved if attempt.left + change <= 0]
        self.send_ending(form.fill(minutes=int(form["minutes"]) + change, pass_mark=pass_mark), ended, twice)
        self.limit, self.pass_mark = self.limit + change, pass_mark
        for attempt in moved:
            attempt.left += change

    @rule(name=st.none() | names, twice=twice)
    def collect(self, name, twice):
        ended = [one for whose, one in self.attempts.items() if name in (None, whose) and not one.over]
        if ended:
            form = self.teacher.collect_all(self.exam)
            form.fields |= {"trainee": [id_in(self.pages[name])]} if name else {}
            self.send_ending(form, ended, twice)
            for attempt in ended:
                attempt.left = 0

    @rule(minutes=st.sampled_from([4, 13, 45]))
    def time_passes(self, minutes):
        self.later(minutes=minutes)
        for attempt in [] if self.paused else self.under_way():
            attempt.left -= minutes

    @invariant()
    def each_clock_is_right(self):
        for attempt in self.attempts.values():
            clock = attempt.run.clock()
            assert clock["running"] == (not attempt.over and not self.paused)
            assert attempt.over or attempt.left - 1 < clock["seconds"] / 60 <= attempt.left

    @invariant()
    def no_acknowledged_answer_is_lost(self):
        for name, attempt in self.attempts.items():
            (stored,) = self.teacher.get(f"{self.pages[name]}/data").json["rounds"]
            assert {answer["position"]: answer["correct"] for answer in stored["answers"]} == attempt.answers

    @invariant()
    def every_view_shows_one_score(self):
        for name, attempt in self.attempts.items():
            review, (marks, total) = self.teacher.get(attempt.run.review), attempt.score(self.voided)
            assert score_on(review) == (marks, total)
            if not attempt.over:
                continue
            assert by_skill_total(review) == (marks, total)
            expected, exported = ["Nothing to mark"], self.teacher.grades()[name]
            if total:
                percent = 100 * marks // total
                expected = [f"{percent}%", "Pass" if percent >= self.pass_mark else "Not passed"]
                assert exported[:3] == (str(percent), str(marks), str(total))
            assert exported[3] == expected[-1]
            gradebook = saying(self.teacher.get(f"{self.teacher.classroom}/gradebook"), name)
            for view in (gradebook, saying(self.teacher.get(self.exam), name), self.trainees[name].reads("/class")):
                assert all(f" {words}" in view for words in expected), view


def run_exams(app, later, **limits):
    teacher, numbers = Teacher(app), count(1)
    quiz = teacher.new_set(len(POSITIONS))
    run_state_machine_as_test(
        lambda: Exam(teacher, quiz, f"Class {next(numbers)}.", later),
        settings=settings(derandomize=True, suppress_health_check=list(HealthCheck), **limits),
    )


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_few_exams_keep_one_score_and_every_answer(app, later):
    run_exams(app, later, max_examples=4, stateful_step_count=12, phases=[Phase.generate])


@pytest.mark.slow
def test_many_long_exams_keep_one_score_and_every_answer(app, later):
    run_exams(app, later, max_examples=25, stateful_step_count=30, report_multiple_bugs=False)
