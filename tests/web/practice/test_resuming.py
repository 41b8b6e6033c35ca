"""Every unfinished run can be resumed, and every finished one found."""

import re

import pytest

from tests.web.actors import User, plain
from tests.web.box.sitting import AtTable


@pytest.fixture
def kim(app):
    return User(app, "Kim").sign_up()


def links(page):
    return re.findall(r'<a\b[^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.S)


def resumes_at(user):
    """Where the home page's link leads, if there is one."""
    found = [address for address, label in links(user.get("/")) if plain(label) == "Resume"]
    return user.get(found[0]).request.path if found else None


@pytest.mark.parametrize("answered", [0, 2])
def test_an_unfinished_placement_is_resumed_from_home_and_from_learn(app, answered):
    run = User(app).begin("/placement").answer("+" * answered)
    assert resumes_at(run.user) == f"{run.address}/{answered + 1}"
    assert run.user.form("/learn", to="/placement").send().request.path == f"{run.address}/{answered + 1}"


@pytest.mark.slow
def test_todays_practice_resumes_on_another_device_and_past_a_drill_and_deals_anew_once_finished(kim):
    run = kim.practise().answer("+")
    kim.drill()
    assert kim.elsewhere().post("/").request.path == f"{run.address}/2"
    run.answer("+" * 19, first=2)
    assert kim.begin("/").token != run.token


def test_resume_round_leads_to_the_latest_unfinished_round_on_any_device(kim):
    assert resumes_at(kim) is None
    older, newer = kim.drill().answer("+"), kim.drill().answer("++")
    assert resumes_at(kim.elsewhere()) == f"{newer.address}/3"
    newer.answer("+" * 8, first=3)
    assert resumes_at(kim) == f"{older.address}/2"
    older.answer("+" * 9, first=2)
    assert resumes_at(kim) is None


def test_a_retry_does_not_take_the_place_of_the_round_to_resume(app):
    run = User(app).drill().answer("-")
    run.open(2)
    retry = run.user.begin(f"/mistakes/{run.token}/1", how="retry")
    retry.open(1)
    assert resumes_at(run.user) == f"{run.address}/2"
    retry.answer("+").open(1)
    assert resumes_at(run.user) == f"{run.address}/2"


def test_resume_round_leads_to_an_auditions_next_hand_however_long_it_is_left(app, later):
    run = User(app).audition()
    AtTable(run.user, run.open(1)).deal()
    later(hours=2)
    assert resumes_at(run.user) == f"/box/{run.token}/{run.hands()[1][0]}"


@pytest.mark.slow
def test_my_rounds_links_every_round_and_audition_finished_or_not_and_nobody_elses(app, kim):
    drill, audition, hand = (
        kim.drill().answer("+"),
        kim.audition(),
        {"game": "stud", "rules": "roberts", "way": "hand", "hands": "3"},
    )
    done, handed_in = kim.drill().answer("+" * 10), kim.audition().hand_in()
    leads_to = {run: f"/box/{run.token}/1" for run in (audition, kim.begin("/deal", hand_kind="any", **hand))}
    leads_to |= {
        (first := kim.begin("/")): f"{first.address}/1",
        drill: f"{drill.address}/2",
        done: done.address,
        handed_in: handed_in.review,
    }
    theirs, other = User(app).drill(), kim.elsewhere()
    page = other.get("/rounds")
    assert page.status_code == 200 and "My rounds" in page.text and theirs.token not in page.text
    for run, expected in leads_to.items():
        assert expected in [other.get(address).request.path for address, _ in links(page) if run.token in address]
    assert any('href="/rounds"' in other.get(address).text for address in ("/", "/progress"))
