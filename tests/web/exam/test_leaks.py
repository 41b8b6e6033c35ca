"""No response, error pages included, draws a position that is not open."""

import re

import pytest

from tests.web.actors import Teacher, User, plain
from tests.web.box.sitting import AtTable
from tests.web.client import text


def draws_a_table(page):
    return 'class="felt' in page.text


def shown(page):
    return page.status_code, page.request.path, plain(re.search(r"<main.*</main>", page.text, re.S)[0])


def sendings(run, position):
    """Nothing, nonsense and the key, each confirmed and as a draft."""
    return [fields | draft for fields in ({}, {"answer": "?"}, run.choice(position)) for draft in ({}, {"draft": "1"})]


def exam_of_hands(teacher):
    exam = teacher.assign(teacher.set_of_hands(), minutes=30)
    return exam, teacher.trainee().start(exam)


@pytest.fixture(params=["exam", "audition", "homework", "hand"])
def run(app, request):
    """Each kind of run that has whole hands."""
    if request.param == "audition":
        return User(app).audition()
    if request.param == "hand":
        return User(app).begin("/deal", game="stud", rules="roberts", pace="normal", hand_kind="showdown")
    teacher = Teacher(app)
    return teacher.trainee().start(
        teacher.assign(teacher.set_of_hands(), kind="exam" if request.param == "exam" else "practice")
    )


def test_nothing_that_is_sent_to_a_hands_decision_draws_it_or_answers_it(app):
    teacher = Teacher(app)
    _, run = exam_of_hands(teacher)
    expected = shown(run.open(1))
    assert expected[1] == f"/box/{run.token}/1"
    for position in (1, 3, run.hands()[0][-1]):
        assert shown(run.open(position)) == expected
        for fields in sendings(run, position):
            assert shown(run.send(position, fields, follow=True)) == expected, fields
    assert teacher.data_of("Ann")["rounds"][0]["answers"] == []


@pytest.mark.parametrize("stop", ["pause", "time", "hand in"])
def test_a_stopped_exam_draws_no_table_and_takes_no_answer(app, later, stop):
    teacher = Teacher(app)
    exam, run = exam_of_hands(teacher)
    assert draws_a_table(run.open(1))
    {"pause": lambda: teacher.do(exam, change="pause"), "time": lambda: later(hours=1), "hand in": run.hand_in}[stop]()
    for position in (1, 3):
        pages = [run.open(position), *(run.send(position, fields, follow=True) for fields in sendings(run, position))]
        pages += [run.user.get(box := f"/box/{run.token}/1"), run.user.post(box, {"turn": 0, "move": "stop"})]
        assert not any(map(draws_a_table, pages))
    assert teacher.data_of("Ann")["rounds"][0]["answers"] == []


def test_no_other_address_shows_an_exams_hand_before_its_release(app):
    teacher = Teacher(app)
    exam, run = exam_of_hands(teacher)
    ann, token = run.user, run.token
    addresses = [f"/{area}/{token}/1" for area in ("attempts", "rounds", "hands", "mistakes")]
    for step in (lambda: None, run.hand_in):
        step()
        replies = [ann.get(address) for address in [*addresses, f"/hands/{token}/1/phh"]]
        replies += [ann.post(address, fields) for address in addresses for fields in ({}, {"how": "retry"})]
        assert [reply.status_code for reply in replies[:5]] == [403, 404, 403, 405, 403]
        assert [reply.status_code for reply in replies[5:]] == [403, 403, 404, 404, 405, 405, 404, 404]
        assert not any(map(draws_a_table, replies))
    teacher.do(exam, change="release")
    assert draws_a_table(ann.get(f"/attempts/{token}/1")) and draws_a_table(ann.get(f"/hands/{token}/1"))


@pytest.mark.slow
def test_back_passes_over_finished_hands_and_says_why_it_cannot_open_them(app):
    teacher = Teacher(app)
    drill_set = teacher.new_set(1)
    teacher.do(f"{drill_set}/hands", hands=2, hand_kind="showdown", game="stud")
    run = (ann := teacher.trainee()).start(teacher.assign(drill_set))
    _, first, second = run.hands()
    AtTable(ann, run.open(first[0])).deal()
    assert ann.get(f"{run.address}/{first[-1]}?back=1").request.path == f"{run.address}/1"
    assert run.open(first[-1]).request.path == f"/box/{run.token}/{second[0]}"

    only_hands = ann.start(teacher.assign(teacher.set_of_hands(1)))
    AtTable(ann, only_hands.open(1)).deal()
    page = ann.get(f"{only_hands.address}/1?back=1")
    assert page.request.path.endswith("/overview") and "cannot be opened again" in text(page)
