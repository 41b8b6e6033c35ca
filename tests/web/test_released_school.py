"""A released school opens whole: what its people saw before an upgrade, they see after it."""

import csv
import re
import shutil
from io import BytesIO, StringIO

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from dealer_trainer.cli import main
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.school.progress.past_answers import learner_of, recent
from dealer_trainer.school.storage.tables import Person
from tests.web import released_school
from tests.web.box.sitting import AtTable, deal_all
from tests.web.client import link, text
from tests.web.released_school import (
    CLASS,
    CODE,
    FACTS,
    FINISHED,
    MIDTERM,
    PASSWORD,
    PEOPLE,
    QUIZ,
    RUNNING,
    SAMPLE,
    SPEED_TEST,
    cards_on,
    is_refused,
    says,
)

pytestmark = pytest.mark.slow

school, open_school = released_school.school, released_school.open_school

TICKING = ("extra minutes", "reopened", "mid-hand", "audition")
SIGNED_OUT = ("removed", "reset")
# Those of the release that grow. One that has since been renamed is passed over.
TABLES = """
    allowance amendment answer assignment classroom deal drill_set entry failure house_rulebook invitation item person
    round slot teaching
"""


def shows(page, *phrases):
    assert page.status_code == 200, text(page)
    assert [phrase for phrase in phrases if not says(page, phrase)] == [], text(page)


def signed_in_as(browser, who):
    shows(page := browser.get("/account"), PEOPLE[who]["name"])
    assert page.request.path == "/account"


def sign_in(browser, who, code=CODE, password=PASSWORD):
    return browser.post("/sign-in", {"code": code, "name": PEOPLE[who]["name"], "password": password})


def clock(school, run):
    return school.browser(RUNNING[run]["who"]).get(RUNNING[run]["address"] + "/clock").json


def has_time_left(school, run, more=0):
    expected = RUNNING[run]["seconds"] + more - school.elapsed()
    found = clock(school, run)
    assert (found["running"], found["seconds"]) == (True, pytest.approx(expected, abs=2)), run


def review_of(run):
    return RUNNING[run]["address"].replace("/exams/", "/attempts/")


def grades_are_whole(school):
    header, *lines = FACTS["grades"]
    exported = school.browser("instructor").get(f"{CLASS}/grades.csv").data.decode("utf-8-sig")
    found = csv.DictReader(StringIO(exported))
    assert [[line[column] for column in header] for line in found] == lines


def part_of(found, recorded):
    """`found` without the keys that have been added since."""
    if isinstance(recorded, dict):
        return {key: part_of(found[key], value) for key, value in recorded.items()}
    if isinstance(recorded, list):
        return [part_of(*pair) for pair in zip(found, recorded, strict=True)]
    return found


def test_cookies_sign_in_those_whom_they_did_and_nobody_else(school):
    for who in school.cookies:
        browser = school.browser(who)
        if "name" in PEOPLE[who] and who not in SIGNED_OUT:
            signed_in_as(browser, who)
        else:
            assert is_refused(browser.client.get("/account")), who


def test_passwords_work_but_for_the_removed_and_the_reset(school):
    sign_in(phone := school.browser(), "trainee")
    signed_in_as(phone, "trainee")
    sign_in(phone := school.browser(), "own account", code="")
    signed_in_as(phone, "own account")
    shows(school.browser().post("/teach/sign-in", {"name": "Idris Pell", "password": PASSWORD}), "Spring Evenings")
    assert [sign_in(school.browser(), who).status_code for who in SIGNED_OUT] == [422, 422]
    school.browser("instructor").post(f"/teach/trainees/{PEOPLE['removed']['id']}/restore")
    shows(sign_in(school.browser(), "removed"), "First quiz", "25%")


@pytest.mark.parametrize("who", ["unused slip", "reset"])
def test_a_slip_works_once(school, who):
    slip = f"/join/{PEOPLE[who]['slip']}"
    shows(school.browser().post(slip, {"password": "a new password"}), "Spring Evenings")
    assert school.browser().post(slip, {"password": "someone else’s"}).status_code == 422
    assert school.browser().get(slip).request.path == "/sign-in"
    sign_in(phone := school.browser(), who, password="a new password")
    signed_in_as(phone, who)


def test_a_sign_in_block_holds_until_it_is_cleared(school):
    assert sign_in(school.browser(), "blocked").status_code == 429
    school.browser("colleague").post(f"{CLASS}/unblock")
    shows(sign_in(school.browser(), "blocked"), "Spring Evenings")


def test_an_invitation_works_once(school):
    shows(school.browser().post(FACTS["invitation"], {"name": "Jorun Ash", "password": PASSWORD}), "New class")
    assert school.browser().get(FACTS["invitation"]).status_code == 404


def test_a_pending_offer_carries_the_guests_practice_over(school):
    phone = school.browser("newcomer")
    assert phone.get(FACTS["carried"]).status_code == 404
    phone.post("/carry-over", {"keep": "yes", "guest": "17"})
    assert phone.get(FACTS["carried"]).request.path == FACTS["carried"] + "/3"
    assert text(phone.get("/mistakes")).count("✗ Wrong") == 1


def test_a_class_keeps_its_people_its_book_and_its_times(school):
    for teacher in map(school.browser, ("instructor", "colleague")):
        settings = teacher.get(f"{CLASS}/settings")
        shows(settings, "Marguerite Voss", "Idris Pell", "Lantern Room", 'value="17.5"', 'value="41"')
        shows(teacher.get(MIDTERM), CODE, "30 minutes", "70%", "1:04", "Europe/Paris", "+15 min")
    roster = school.browser("instructor").get(f"{CLASS}/trainees")
    assert re.search("Fenna Quill.*Zoé Marchand.*Removed.*Emeric Vale", text(roster))
    book = school.browser("instructor").get("/teach/rulebooks/1/file").text
    assert book == 'base = "roberts"\nname = "Lantern Room"\nraises = 2\n'
    shows(school.browser("trainee").get("/"), "Lantern Room")
    shows(school.browser("other trainee").get("/class"), "Harbour Mornings")


def test_every_clock_stands_where_it_stood_and_runs_out(school, later):
    for run in TICKING:
        has_time_left(school, run)
    timed_out = FINISHED["timed out"]["review"].replace("/attempts/", "/exams/")
    shows(school.browser("timed out").get(timed_out), "Time is up")
    later(minutes=21)
    assert [run for run in TICKING if clock(school, run)["running"]] == ["extra minutes"]
    assert clock(school, "paused")["seconds"] == RUNNING["paused"]["seconds"]


def test_clocks_follow_an_extension_and_a_new_pause(school, later):
    teacher = school.browser("instructor")
    teacher.post(MIDTERM, {"change": "extend", "extension": "5"})
    for run in ("extra minutes", "reopened", "mid-hand"):
        has_time_left(school, run, more=300)
    paused = school.elapsed()
    teacher.post(MIDTERM, {"change": "pause"})
    later(hours=1)
    teacher.post(MIDTERM, {"change": "resume"})
    for run in ("extra minutes", "reopened", "mid-hand"):
        has_time_left(school, run, more=300 + school.elapsed() - paused)


def test_a_paused_exam_resumes_with_its_time_though_its_due_date_has_passed(school):
    assert not clock(school, "paused")["running"]
    assert cards_on(school.browser("trainee").get(RUNNING["paused"]["address"])) == []
    school.browser("instructor").post(SPEED_TEST, {"change": "resume"})
    has_time_left(school, "paused", more=school.elapsed())


@pytest.mark.parametrize("name", RUNNING)
def test_what_was_under_way_resumes_at_its_cards_and_can_be_finished(school, name):
    run, teacher = RUNNING[name], school.browser("instructor")
    phone, address = school.browser(run["who"]), run["address"]
    if name == "paused":
        teacher.post(SPEED_TEST, {"change": "resume"})
    page = phone.get(address)
    if page.request.path.startswith("/box/"):
        # A whole hand goes on in the box, which plays up to the same decision.
        table = AtTable(phone, page)
        assert table.stretch.steps == [run["at"] - table.position] and set(run["cards"]) <= set(cards_on(page))
        deal_all(phone, page)
    else:
        assert (page.request.path, cards_on(page)) == (f"{address}/{run['at']}", run["cards"])
        for position, form in enumerate(run["right answers"], run["at"]):
            if (page := phone.get(f"{address}/{position}")).request.path.startswith("/box/"):
                deal_all(phone, page)
            elif page.request.path == f"{address}/{position}":
                shows(phone.post(page.request.path, form))
    if address.startswith("/exams/"):
        phone.post(f"{address}/overview")
        assert not clock(school, name)["running"]
        shows((phone if name == "audition" else teacher).get(review_of(name)), *run["final score"])
    else:
        shows(phone.get(address), *run["final score"])


def test_a_daily_round_a_dealt_hand_and_a_retry_resume_too(school):
    for run in FACTS["other modes"].values():
        page = school.browser("other trainee").get(run["address"])
        if page.request.path.startswith("/box/"):
            assert set(run["cards"]) <= set(cards_on(page))
            shows(deal_all(school.browser("other trainee"), page), "Scorecard")
        else:
            assert (page.request.path, cards_on(page)) == (f"{run['address']}/{run['at']}", run["cards"])


def marks_on(review):
    """By position, the mark beside each link to a question. A whole hand lists its misses with a cross alone."""
    rows = re.findall(rf'href="{review.request.path}/(\d+)"(.*?)</(?:tr|li)>', review.text, re.S)
    found = {int(at): re.findall(r"✗|\b(?:Right|Wrong|Voided|No answer)\b", row)[-1] for at, row in rows}
    return {at: "Wrong" if mark == "✗" else mark for at, mark in found.items()}


def test_finished_attempts_keep_their_scores_times_and_marks(school):
    for attempt in FINISHED.values():
        shows(page := school.browser("colleague").get(attempt["review"]), *attempt["score"])
        assert marks_on(page) == dict(enumerate(attempt["marks"], 1))
    shows(school.browser("trainee").get("/class"), "75%", "Review attempt 2")
    shows(school.browser("trainee").get(FINISHED["retake"]["review"]), *FINISHED["retake"]["score"])
    assert school.browser("classmate").get(FINISHED["handed in"]["review"]).status_code == 403


def test_amendments_are_kept_and_a_void_can_be_undone(school):
    teacher, handed_in = school.browser("instructor"), FINISHED["handed in"]
    shows(teacher.get(handed_in["review"]), "Idris Pell", "question 3 marked right", "Called it aloud correctly")
    shows(teacher.get(review_of("reopened")), "Marguerite Voss", "reopened at 1/", "Under way")
    teacher.post(f"{MIDTERM}/void/{FACTS['sets']['midterm']['entries'][1]}", {"void": "no"})
    right, out_of = handed_in["marks"].count("Right"), len(handed_in["marks"])
    shows(teacher.get(handed_in["review"]), f"{right}/{out_of}")


def test_exports_hold_what_they_held(school):
    grades_are_whole(school)
    teacher = school.browser("instructor")
    sheet = load_workbook(BytesIO(teacher.get(f"{CLASS}/grades.xlsx").data)).active
    assert [cell.value for cell in sheet[2][:5]] == ["Anouk Tell", "Enrolled", 75, 3, 4]
    for who, recorded in FACTS["exports"].items():
        if who == "own account":
            found = school.browser(who).get("/account/data").json
        else:
            found = teacher.get(f"/teach/trainees/{PEOPLE[who]['id']}/data").json
        assert part_of(found, recorded) == recorded, who


def test_printed_versions_keep_their_cards_and_their_key(school):
    teacher, paper = school.browser("instructor"), FACTS["sets"]["basics"]["address"] + "/paper?versions=3"
    assert cards_on(teacher.get(paper)) == [card for cards in FACTS["paper"]["cards"].values() for card in cards]
    shows(teacher.get(f"{paper}&key=1"), *FACTS["paper"]["key"])


def _as_worded_now(trap, count):
    missed, met = re.findall(r"\d+", count)
    trap = trap.replace("Only the best single card read", "One good card taken for the best board")
    return f"{trap} {missed} {'miss' if missed == '1' else 'misses'} in {met}"


def test_an_own_account_keeps_its_book_and_its_progress(school):
    phone, progress = school.browser("own account"), FACTS["progress"]
    shows(phone.get("/"), "Poker TDA Rules", RUNNING["own round"]["address"])
    shows(phone.get("/progress"), *(_as_worded_now(*trap) for trap in progress["traps"][::2]))
    # The release ranked this one too high, by sharing another's blame with a basic trap. Its count stands.
    with school.app.extensions["sessions"]() as db:
        person = db.get(Person, PEOPLE["own account"]["id"])
        suit_order, answers = learner_of(db, person).topic("suit-order", "tda"), recent(db, person)
    # The release gave each skill's answers at level 3. Progress now gives them all.
    for skill, released in zip(("bring-in", "first-to-act"), progress["skills"], strict=True):
        its = [seen for seen in answers if seen.skill == skill]
        hardest = [seen.correct for seen in its if seen.level == 3][-10:]
        assert released == f"{SKILLS[skill].name} {sum(hardest)}/{len(hardest)}"
        shows(phone.get("/progress"), f"{SKILLS[skill].name} {sum(seen.correct for seen in its)}/{len(its)}")
    assert f"fallen into {suit_order.missed} of {suit_order.met} times" == dict(progress["traps"])["Suit order"]
    assert text(phone.get("/mistakes")).count("✗ Wrong") == progress["mistakes"]
    shows(phone.get("/sprint"), progress["sprint"])


def test_every_table_takes_new_rows(school):
    before, teacher, phone = school.rows(), school.browser("instructor"), school.browser()

    def made(browser, address, **form):
        shows(page := browser.post(address, form))
        return page

    made(teacher, "/teach/invite")
    made(teacher, "/teach/rulebooks/new", name="Annex", base="tda")
    made(teacher, "/teach/classes/new", title="Summer", rules="tda", game="razz", zone="UTC")
    drill_set = made(teacher, "/teach/sets/new", title="Late", starter="", rules="tda").request.path
    made(teacher, drill_set, skill="bring-in", game="razz", level="1", count="1")
    made(phone, f"/join/{CODE}", name="Jorun Ash", password=PASSWORD)
    terms = {"kind": "exam", "deals": "own", "attempts": "1", "keep": "best", "pass_mark": "80"}
    exam = made(teacher, f"{CLASS}/assign", set=drill_set.rpartition("/")[2], **terms).request.path
    made(teacher, f"{exam}/allowance", trainee=PEOPLE["trainee"]["id"], extra_minutes="5", extra_attempts="1")
    question = made(phone, f"/class/start/{exam.rpartition('/')[2]}").request.path
    made(phone, question, answer="1")
    made(phone, question.removesuffix("1") + "overview")
    made(teacher, link(teacher.get(exam), "/attempts/") + "/1", mark="right", note="Fair")
    shows(teacher.get(exam), "100%")
    shows(teacher.get(QUIZ), "Jorun Ash")
    assert sign_in(school.browser(), "trainee", password="not this one").status_code == 422

    after = school.rows()
    assert [name for name in TABLES.split() if name in after and len(after[name]) <= len(before[name])] == []


def test_the_sample_restores_as_a_backup_over_a_newer_database(tmp_path, sqlite_template, open_school):
    shutil.copy(sqlite_template, tmp_path)
    result = CliRunner().invoke(main, ["restore", str(SAMPLE), "--data", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    with open_school() as restored:
        has_time_left(restored, "extra minutes")
        grades_are_whole(restored)
