"""Hints and Show me: where they are, and what a helped answer counts for."""

import re

import pytest
from sqlalchemy import true

from dealer_trainer.drills.hints import hint
from dealer_trainer.drills.skills import SKILLS, TRAPS
from dealer_trainer.i18n import translator
from dealer_trainer.school.reports.heat_map import heat_map
from tests.builders import dealt, form_for
from tests.web.actors import Teacher, User, accepted, questions_of, under
from tests.web.client import link, text


@pytest.fixture
def ann(app):
    return User(app, "Ann")


def suit_order(count=1):
    return dealt(count, traps=("suit-order",), games=("stud",))


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.slow
def test_a_hint_gives_the_rule_then_dims_the_table_and_neither_is_on_the_page_before(ann, skill):
    (question,) = dealt(1, skills=(skill,), level=3)
    address, rule = f"{ann.round([question])}/1", hint(question, translator("en"))
    assert rule not in ann.reads(address) and "is-dim" not in ann.get(address).text
    first = ann.form(address, "Hint").send()
    assert rule in text(first) and "is-dim" not in first.text
    second = ann.form(first, "Another hint").send()
    assert "is-dim" in second.text and 'id="verdict"' not in second.text
    assert "is-dim" in ann.get(address).text and "greyed" in text(second) and "greyed" not in text(first)
    shown = ann.form(second, "Show me").send()
    assert question.skill.explain(question.situation, translator("en")).ruling in text(shown)
    assert "Score 0" in text(shown) and "✓ Right" not in text(shown)


def test_a_hint_keeps_what_was_typed_and_a_second_tap_asks_for_no_more(ann):
    (question,) = dealt(1, traps=("cap-missed",))
    form = ann.form(f"{ann.round([question])}/1", "Hint").fill(call="35")
    pages = [form.send(), form.send()]
    assert all('value="35"' in page.text and "Another hint" in text(page) for page in pages)


@pytest.mark.parametrize("right", [True, False])
def test_a_helped_answer_is_neither_right_nor_a_misconception(ann, right):
    (question,) = suit_order()
    address = ann.round([question])
    accepted(ann.form(f"{address}/1", "Hint").send())
    told = ann.post(f"{address}/1", form_for(question, question.key if right else question.traps["suit-order"]))
    assert ("Right, with a hint" in text(told)) == right and "Score 0" in text(told)
    assert "0 of 1 right 1 answered with help" in ann.reads(address)
    assert "No trap stands out" in ann.reads("/progress") and "With help" in ann.reads("/mistakes")
    assert TRAPS["suit-order"].remedy in ann.reads("/mistakes")
    ann.post(f"{ann.round([question])}/1", form_for(question, question.key))
    assert "1 of 2 right without help" in ann.reads("/progress")


def test_a_helped_question_comes_back_within_the_round(ann):
    ann.do("/placement/skip")
    accepted(ann.form(f"{ann.round(suit_order())}/1", "Show me").send())
    run = ann.begin("/").answer("+" * 5)
    position = [one.aim for one in questions_of(ann.app, run.token)].index("suit-order") + 1
    assert "you needed help with “Suits in the wrong order”" in ann.reads(f"{run.address}/{position}")


@pytest.mark.parametrize(("helped", "status"), [(False, "Bring-in ✓ Ready"), (True, "0 of 10 right without help")])
@pytest.mark.slow
def test_helped_answers_never_make_anyone_ready(ann, later, helped, status):
    for _day in range(2):
        run = ann.drill()
        for position in range(1, 11):
            if helped:
                accepted(ann.form(f"{run.address}/{position}", "Hint").send())
            run.answer("+", first=position)
        later(days=1)
    assert status in ann.reads("/progress")


def test_exams_auditions_and_sprints_hold_no_hint_and_give_none(app):
    teacher = Teacher(app)
    ann = teacher.trainee()
    for run in (ann.begin("/sprint"), ann.audition(), ann.start(teacher.assign())):
        for page in (ann.get(f"{run.address}/1?help=2&helped=2"), ann.post(f"{run.address}/1", {"help": "3"})):
            question = questions_of(app, run.token)[0]
            assert hint(question, translator("en")) not in text(page)
            assert not any(sign in page.text for sign in ('name="help"', "is-dim", 'id="verdict"', "data-meaning"))


@pytest.mark.both_databases
def test_help_in_homework_earns_no_mark_and_is_left_out_of_the_heat_map(app, db):
    teacher = Teacher(app)
    ann, homework = teacher.trainee(), teacher.assign(kind="practice")
    run = ann.start(homework)
    accepted(ann.form(f"{run.address}/1", "Show me").send())
    assert f"1 of {len(run.questions)} so far" in ann.reads("/class")
    run.answer("+" * (len(run.questions) - 1), first=2)
    assert teacher.score(run)[:2] == (len(run.questions) - 1, len(run.questions))
    assert "With help" in teacher.reads(run.review)
    tally = heat_map(db, true()).whole["bring-in"]
    assert (tally.met, tally.missed) == (len(run.questions) - 1, 0)


def test_a_question_link_has_hints_too(ann):
    (question,) = suit_order()
    address = link(ann.get(f"{ann.round([question])}/1"), "/q/")
    assert hint(question, translator("en")) in ann.reads(f"{address}?answered=1&help=1")
    assert "Right, with a hint" in ann.reads(f"{address}?answered=1&helped=1&answer={question.key}")


def test_the_lesson_is_offered_when_a_trap_catches_them_twice(ann):
    asked = suit_order(2)
    address = ann.round(asked)
    pages = [ann.post(f"{address}/{n}", form_for(one, one.traps["suit-order"])) for n, one in enumerate(asked, 1)]
    assert ["Take its lesson" in text(page) for page in pages] == [False, True]
    assert "the lowest suit brings in" in ann.reads(link(pages[1], "/lessons/"))


def test_a_summary_says_what_moved_and_one_thing_to_work_on_with_one_main_button(ann):
    asked = [*dealt(2, skills=("winner",)), *suit_order(2), *dealt(1, traps=("kicker-missed",))]
    address = ann.round(asked)
    for position, one in enumerate(asked, 1):
        ann.post(f"{address}/{position}", form_for(one, one.key if position < 3 else one.traps[one.aim]))
    summary = ann.get(address)
    assert re.search("Winner .*Not tried → Started", under(summary, "What moved"))
    assert "Suits in the wrong order" in (advice := under(summary, "One thing to work on")) and "kicker" not in advice
    assert summary.text.partition("<main")[2].partition("</main>")[0].count('class="button') == 1


@pytest.mark.parametrize("kind", ["practice", "exam"])
def test_a_far_off_deadline_is_a_day_and_an_hour(app, kind):
    teacher = Teacher(app)
    run = teacher.trainee().start(teacher.assign(kind=kind, due="2999-03-25T18:00"))
    assert "Due Mar 25, 2999 at 18:00" in text(run.open(1))
