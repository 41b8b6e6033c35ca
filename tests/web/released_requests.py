"""Every address and method that the site serves, with a valid form, and what must come of it.

Each row starts from the school of `released_school`, as it was frozen.
"""

from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from hashlib import sha256
from io import BytesIO
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

from sqlalchemy import update

from dealer_trainer.drills.house.facts import HouseFacts
from dealer_trainer.formats.quiz import WrittenQuestion
from dealer_trainer.formats.roster import read_pasted
from dealer_trainer.school.classes import rosters
from dealer_trainer.school.courses import library
from dealer_trainer.school.courses.activities import new_activity
from dealer_trainer.school.reports import completion
from dealer_trainer.school.sets import house_questions
from dealer_trainer.school.storage import uploads
from dealer_trainer.school.storage.tables import Assignment, Classroom, Course, DrillSet, Enrolment, LivePlace, Person
from dealer_trainer.school.storage.transactions import transaction
from tests.builders import committed
from tests.school_builders import course_day, live_round, plan, table_test
from tests.web.released_school import (
    CLASS,
    CODE,
    COOKIE,
    FACTS,
    FINISHED,
    HOMEWORK,
    MIDTERM,
    NEXT_WEEK,
    PASSWORD,
    PEOPLE,
    QUIZ,
    RUNNING,
    SAMPLE,
    SPEED_TEST,
)

# "colleague" shares the class, but owns neither its sets nor its rulebook. "own account" has no class.
OWNER = ("instructor",)
TEACHERS = (*OWNER, "colleague")
INSTRUCTORS = (*TEACHERS, "other instructor")
TRAINEE = ("trainee",)
PUPILS = (*TRAINEE, "classmate")
TRAINEES = (*PUPILS, "other trainee", "own account")
MEMBERS = (*TRAINEES, *INSTRUCTORS)
ANYONE = ("stranger", "guest", *MEMBERS)
# The trainee has an exam under way.
AT_DESK = tuple(role for role in ANYONE if role != "trainee")

# What the sender makes up, such as a title. The tests of hostile text send something else in its place.
TYPED = "Quince Street"
KEPT_ROSTER = "a-kept-roster"
KEPT_QUIZ = "a-kept-quiz"
HOUSE_ITEM = 9000


@dataclass(frozen=True)
class Row:
    method: str
    address: str
    # Who may send it. Every other role is refused.
    allowed: tuple[str, ...]
    # A phrase on the page that it leads to.
    says: str = ""
    # A pair of bytes and a name is a file.
    form: dict = field(default_factory=dict)
    # Which of the sample's people sends it, if not the first who may.
    by: str = ""
    # Another page, which must gain a phrase, or lose one; with neither, it must change.
    on: str = ""
    gains: str = ""
    loses: str = ""
    # Who looks at that page, if not the sender.
    seen_by: str = ""
    # A row to send first, without which this one would have nothing to do.
    after: "Row | None" = None
    # In place of `says`, where that differs.
    says_on_postgresql: str = ""

    def __str__(self):
        return f"{self.method} {self.address[:90]} {str(self.form)[:90] if self.form else ''}"

    @property
    def sender(self):
        return self.by or self.allowed[0]

    @property
    def path(self):
        return urlsplit(self.address).path

    def fields(self, typed=TYPED):
        return {
            name: (BytesIO(value[0]), value[1]) if isinstance(value, tuple) else typed if value == TYPED else value
            for name, value in self.form.items()
        }

    def send(self, browser, typed=TYPED, follow=True):
        options = {"follow_redirects": follow, "buffered": True}
        if self.method == "GET":
            return browser.client.get(self.address, **options)
        return browser.post(self.address, self.fields(typed), **options)


def get(address, allowed, says, **details):
    return Row("GET", address, allowed, says, **details)


def post(address, allowed, form=None, says="", **details):
    return Row("POST", address, allowed, says, form or {}, **details)


class Stage:
    """Sets the school up for one row after another."""

    def __init__(self, school, rows):
        self.school, self.spoiled = school, False
        # An old cookie's first use may renew it, and store something. That is not the doing of any row.
        for who in {*ANYONE, *(row.sender for row in rows)} - {"stranger"}:
            (browser := school.browser(who)).token()
            school.cookies[who] = browser.client.get_cookie(COOKIE).value
        with school.app.extensions["sessions"]() as db, patch.object(uploads, "new_token", lambda: KEPT_ROSTER):
            committed(db, rosters.keep_preview, db.get(Classroom, int(_id(CLASS))), read_pasted("Jorun Ash"))
            _begin_a_course(db, db.get(Classroom, int(_id(CLASS))))
        self.start = school.rows()

    def set_for(self, row, spoils=True):
        """Unless the caller `spoils` it, the next row goes on from here."""
        if self.spoiled:
            self.school.put_back(self.start)
        if row.after:
            assert row.after.send(self.school.browser(row.after.sender)).status_code == 200, row.after
        self.spoiled = bool(row.after) or (spoils and row.method != "GET")


def _begin_a_course(db, classroom):
    """Add one of each thing that the release did not have. Each takes the class's name, which may be hostile."""
    owner, name = db.get(Person, PEOPLE["instructor"]["id"]), classroom.name
    basics, zoe = db.get(DrillSet, int(_id(BASICS))), db.get(Enrolment, int(_id(ZOE)))
    committed(db, library.keep, owner, Course(days=[course_day(1, name, note=name)]), name)
    days = [course_day(1, name, (), new_activity("live", "set", drill_set=basics), note=name), course_day(2, "Later")]
    plan(db, SimpleNamespace(classroom=classroom, owner=owner), Course(title=name, days=days))
    live_round(db, classroom, basics, steps=1)
    table_test(db, zoe, owner, note=name)
    with transaction(db):
        written = WrittenQuestion(name, (name, "Twenty"), (0,), explanation=name, reference=name, topic=name)
        (question,) = house_questions.keep(db, owner.id, [HouseFacts.of(written)])
        db.add(item := question.item())
        item.id, classroom.review_topics = HOUSE_ITEM, (question.facts.topic,)
        with patch.object(uploads, "new_token", lambda: KEPT_QUIZ):
            read = {"questions": [(1, asdict(replace(written, prompt="Kept?")))], "unread": [(9, name, "")]}
            uploads.keep(db, read | {"by_rows": False, "text": name}, timedelta(days=1), owner_id=owner.id)
        completion.issue(db, db.get(Enrolment, int(_id(FENNA))), name, GAMES, anyway=True).token = "a-record"
        db.add(LivePlace(live_id=1, enrolment=zoe))
        # Timed exams are under way, which would close the desk to whoever is signed out.
        db.execute(update(Assignment).values(closes_desk=False))


def _id(address):
    return address.rpartition("/")[2]


def _next_answer(run):
    return f"{RUNNING[run]['address']}/{RUNNING[run]['at']}", RUNNING[run]["right answers"][0]


GAMES = ["stud", "razz", "stud8"]
DRILL, PUBLIC, INVITATION = FACTS["drill"], FACTS["public"], FACTS["invitation"]
# The trainee's wrong answer to the first question of the drill.
MISSED = FACTS["exports"]["trainee"]["rounds"][2]["answers"][0]["given"]
EXAM, AUDITION = RUNNING["extra minutes"]["address"], RUNNING["audition"]["address"]
PAUSED = RUNNING["paused"]["address"]
RETAKE, HANDED_IN = FINISHED["retake"]["review"], FINISHED["handed in"]["review"]
(IN_EXAM, EXAM_ANSWER), (IN_HOMEWORK, HOMEWORK_ANSWER) = _next_answer("extra minutes"), _next_answer("homework")
ZOE, ANOUK, EMERIC = (f"/teach/trainees/{PEOPLE[who]['id']}" for who in ("trainee", "classmate", "removed"))
SLIP, FENNA = PEOPLE["unused slip"]["slip"], f"/teach/trainees/{PEOPLE['unused slip']['id']}"
BASICS, OPEN_HOUSE, DRAFT = (FACTS["sets"][name]["address"] for name in ("basics", "public", "draft"))
DRAFT_ENTRY = f"{DRAFT}/entries/{FACTS['sets']['draft']['entries'][0]}"
BASICS_ENTRY = f"{BASICS}/entries/{FACTS['sets']['basics']['entries'][0]}"
COUNTED, VOIDED = (f"{MIDTERM}/void/{entry}" for entry in FACTS["sets"]["midterm"]["entries"][:2])
HOUSE = "/teach/rulebooks/1"

STARTS = urlencode({"game": "stud", "rules": "roberts", "cards-1": "Kd", "cards-2": "4h", "cards-3": "9c"})
LAST_CARD = urlencode({"game": "stud", "rules": "roberts"} | {f"fate-{seat}": "in" for seat in range(1, 9)})
SPLIT = urlencode(
    {"game": "stud8", "rules": "roberts", "chip": "1", "put-in-1": "71", "put-in-2": "71"}
    | {"cards-1": "As 2c 3d 4h 7c Qd 10s", "cards-2": "Kc Kd Kh 9c 9d Js 2s"}
)
PHH = """variant = "F7S"
antes = [1, 1, 1]
bring_in = 5
small_bet = 10
big_bet = 20
starting_stacks = [200, 200, 200]
actions = ["d dh p1 AcKd2h", "d dh p2 9s9d2c", "d dh p3 4h5hQs", "p2 pb", "p3 cbr 10"]
"""
# That hand, as the release packs it into an address.
PACKED = (
    "eJxtjj0LwjAQhvf7FUfmDGlqkQ4OLi5O4iil5KM0wTaWJPj7vYBaFW-593157uOuolch4w7ZYXtmQHpI5C6AVBX_aR3o6MPY-0BMA2lW09Troc"
    "xXArQfn0YKSFnFXFgS5rrulELwP6IDZbK_hRVkFq3DpcK9OVrpGP9MJbaptdJ8pzVuXONO6ZUStui3qdHoSH-ycu0Bh-o7_A=="
)

CHOICE = {"skill": ["bring-in", "winner"], "game": GAMES, "rules": "tda", "level": "2", "length": "10"}
DEAL = {"game": ["razz"], "rules": "tda", "pace": "normal"}
NEW_ACCOUNT = {"name": TYPED, "password": PASSWORD}
OFFER = {"guest": "17"}
NEW_PASSWORD = {"current": PASSWORD, "password": "eight or better"}
CLASS_FORM = {"title": TYPED, "rules": "tda", "game": ["razz"], "zone": "Europe/Lisbon"}
TABLE = {"rules": "tda", "players": "4", "ante": "1", "bring_in": "3", "stakes": "12/24", "chip": "1"}
SECTION = {"skill": "split-pot", "game": "stud8", "level": "3", "count": "2", "trap": "quarter-missed"}
SET_FILE = (SAMPLE.with_name("set-1.json").read_bytes(), "set.json")
BOOK = {"name": TYPED, "base": "tda", "raises": "2", "open_pair": "pair"}
TERMS = {"title": TYPED, "kind": "exam", "deals": "same", "attempts": "2", "keep": "last", "pass_mark": "65"}
TERMS |= {"minutes": "45", "opens": "2026-04-01T09:00", "due": "2026-04-02T17:00"}
ALLOWANCE = {"trainee": PEOPLE["classmate"]["id"], "extra_minutes": "7", "extra_attempts": "1"}

STATIC = [
    get("/static/icon.svg", ANYONE, "<svg"),
    get("/static/style.css", ANYONE, ""),
    get("/static/desk/keypad.js", ANYONE, ""),
    get("/static/exam/exam.js", ANYONE, ""),
    get("/static/table/drill.js", ANYONE, ""),
    get("/static/table/payout.js", ANYONE, ""),
    get("/static/box.js", ANYONE, ""),
]

PRACTICE = [
    get("/", ANYONE, "I’ve never dealt"),
    get("/?lang=fr&deck=four", ANYONE, 'lang="fr" data-deck="four"'),
    post("/", ANYONE, {}, "What do you deal now?"),
    post("/", ANYONE, {}, "Question 1/20", by="own account"),
    post("/today", ANYONE, {"new": "1"}, "Every card has a rank"),
    get("/plan", ANYONE, "What do you deal now?"),
    get("/plan/goal", ANYONE, "When do you need to be ready?"),
    post("/plan/goal", ANYONE, {"background": "holdem", "game": "stud"}, "Placement Question 1"),
    post("/placement/skip", ANYONE, {}, "Every lesson is skipped"),
    post("/progress/targets", ("stranger", "guest", "own account", *INSTRUCTORS), {"speed": "fast"}, "✓ Fast"),
    post("/practise/mix", ANYONE, CHOICE, "Question 1/10", on="/", gains="Poker TDA Rules"),
    post("/practise/mix", ANYONE, CHOICE | {"skill": "double-bet", "anyway": "1"}, "Question 1/10"),
    get(DRILL, TRAINEE, "8 of 10 right"),
    post(DRILL, TRAINEE, {}, "Question 1/10"),
    get(f"{DRILL}/1", TRAINEE, "✗ Not quite"),
    post(f"{DRILL}/1/link", TRAINEE, {}, "Question link"),
    post("/placement/undo", ANYONE, {}, "Every lesson is back on your path"),
    get(f"{DRILL}/1?mistakes=1", TRAINEE, 'href="/mistakes"'),
    post(IN_HOMEWORK, TRAINEE, HOMEWORK_ANSWER | {"shown": "1500"}, on=IN_HOMEWORK, gains="✓ Right"),
    get(FACTS["question"], ANYONE, "Lantern Room"),
    get(f"{FACTS['question']}?answered=1&answer={MISSED}", ANYONE, "✗ Not quite"),
    get(PUBLIC, ANYONE, "Open house"),
    post(PUBLIC, ANYONE, {}, "Question 1/3"),
    get("/deal", ANYONE, "Deal whole hands"),
    post("/deal", ANYONE, DEAL | {"hand_kind": "showdown", "way": "hand", "hands": "3"}, "Razz"),
    get("/audition", ANYONE, "no verdict until the end"),
    post("/audition", ANYONE, DEAL | {"hands": "3"}, "Hand 1 of 3"),
    get(AUDITION, ("auditioning guest",), "Hand 1 of 3"),
    get(f"/hands/{_id(DRILL)}/1?at=2", TRAINEE, "Lantern Room"),
    get(f"/hands/{_id(RETAKE)}/1/phh", TRAINEE + TEACHERS, "starting_stacks"),
    get("/sprint", ANYONE, "three minutes"),
    post("/sprint", ANYONE, {}, "Time left"),
    post("/drill-trap", ANYONE, {"trap": "quarter-missed", "rules": "tda"}, "Question 1/5"),
    get("/progress", ANYONE, "2 of 4 right", by="own account"),
    get("/mistakes?page=1", ANYONE, "✗ Wrong", by="trainee"),
    post(f"/mistakes/{_id(DRILL)}/1", TRAINEE, {"how": "retry"}, "Question 1/1"),
    post(f"/mistakes/{_id(DRILL)}/1", TRAINEE, {"how": "more"}, "Question 1/5"),
    get("/lessons/split-pot?rules=tda&trap=quarter-missed", ANYONE, "Poker TDA Rules"),
    get("/rules", ANYONE, "Seven-card stud"),
    get("/rules/", ANYONE, "Seven-card stud"),
    get("/rules/razz?rules=tda", ANYONE, "<title>Razz"),
]

DESK = [
    get("/desk", AT_DESK, "Who starts"),
    get("/desk?q=string+bet", AT_DESK, "goes back for more"),
    get("/desk/topics/misdeal?rules=wsop-cash&game=razz", AT_DESK, "gather the cards"),
    get(f"/desk/starts?{STARTS}", AT_DESK, "Seat 2 has the lowest upcard"),
    get(f"/desk/last-card?{LAST_CARD}", AT_DESK, "52 − 48"),
    get(f"/desk/split?{SPLIT}", AT_DESK, "71 to seat 1 and 71 to seat 2"),
    get(f"/desk/starts/phh?{STARTS}", AT_DESK, "4h"),
    get(f"/desk/last-card/phh?{LAST_CARD}", AT_DESK, "d dh p8"),
    get(f"/desk/split/phh?{SPLIT}", AT_DESK, "F7S/8"),
    post(f"/desk/starts?{STARTS}", INSTRUCTORS, {"set": "new"}, on="/teach", gains="From the ruling desk"),
    post(f"/desk/last-card?{LAST_CARD}", INSTRUCTORS, {"set": "new"}, "1. Shared river"),
    post(f"/desk/split?{SPLIT}", INSTRUCTORS, {"set": "new"}, "1. Split pot"),
    get("/desk/hands", AT_DESK, "Paste a hand"),
    post("/desk/hands", AT_DESK, {"text": PHH, "rules": "tda"}, "Seat 2 has the lowest upcard"),
    post("/desk/hands", AT_DESK, {"file": (PHH.encode(), "night.phh")}, "Seat 2 has the lowest upcard"),
    get(f"/desk/hand?hand={PACKED}&rules=tda&at=3", AT_DESK, "Poker TDA Rules"),
    get(f"/desk/hand/phh?hand={PACKED}", AT_DESK, "p3 cbr 10"),
    post(f"/desk/hand?hand={PACKED}", AT_DESK, {}, "One hand"),
    post(f"/desk/hand?hand={PACKED}", INSTRUCTORS, {"set": _id(DRAFT)}, on=DRAFT, gains="7. Whole hand"),
]

ACCOUNTS = [
    get("/join", ANYONE, 'name="code"'),
    post("/join", ANYONE, {"code": CODE.lower()}, "Join Spring Evenings"),
    get(f"/join/{CODE}", ANYONE, "Join Spring Evenings"),
    post(f"/join/{CODE}", ANYONE, NEW_ACCOUNT, "Midterm", on=f"{CLASS}/trainees", gains=TYPED, seen_by="instructor"),
    get(f"/join/{SLIP}", ANYONE, "Fenna Quill"),
    post(f"/join/{SLIP}", ANYONE, {"password": PASSWORD}, on="/account", gains="Fenna Quill"),
    get(f"/sign-in?code={CODE}", ANYONE, f'value="{CODE}"'),
    post("/sign-in", ANYONE, {"code": CODE, "name": "anouk tell", "password": PASSWORD}, "First quiz"),
    post("/sign-in", ANYONE, {"code": "", "name": "Noor Halden", "password": PASSWORD}, on="/", gains="Noor Halden"),
    get("/sign-up", ANYONE, "Create account"),
    post("/sign-up", ANYONE, NEW_ACCOUNT, on="/account", gains=TYPED),
    get("/carry-over", TRAINEES, "Yes, it is mine", by="newcomer"),
    post("/carry-over", TRAINEES, OFFER | {"keep": "yes"}, by="newcomer", on="/mistakes", gains="✗ Wrong"),
    post("/carry-over", TRAINEES, OFFER | {"keep": "no"}, "Midterm", by="newcomer"),
    get("/teach/sign-in", ANYONE, "Instructor sign-in"),
    post("/teach/sign-in", ANYONE, {"name": "Hollis Crane", "password": PASSWORD}, "Harbour Mornings"),
    get(INVITATION, ANYONE, "Create your instructor account"),
    post(INVITATION, ANYONE, NEW_ACCOUNT, on="/teach", gains="New class"),
    post("/sign-out", ANYONE, by="trainee", on="/account", loses="Zoé Marchand"),
    get("/account", MEMBERS, "Zoé Marchand"),
    post("/account", MEMBERS, NEW_PASSWORD, "Zoé Marchand", on="/account", loses="Zoé", seen_by="trainee"),
    get("/account/data", MEMBERS, "First quiz"),
    post("/account/erase", TRAINEES, {"current": PASSWORD}, by="own account", on="/account", loses="Noor Halden"),
]

EXAMS = [
    get("/class", TRAINEES, "Midterm"),
    post(f"/class/start/{_id(NEXT_WEEK)}", PUPILS, {}, "Question 1/3"),
    post(f"/class/start/{_id(HOMEWORK)}", PUPILS, {}, "Question 3/4"),
    get(EXAM, TRAINEE, "Question 3/"),
    get(f"{EXAM}/1", TRAINEE, "Saved 1/"),
    post(IN_EXAM, TRAINEE, EXAM_ANSWER, "Question 4/", on=IN_EXAM, gains="Saved 3/"),
    get(f"{EXAM}/clock", TRAINEE, '"seconds"'),
    get(f"{EXAM}/overview", TRAINEE, "no answer yet"),
    post(f"{EXAM}/overview", TRAINEE, on=EXAM, gains="Handed in"),
    get(RETAKE, TRAINEE + TEACHERS, "75%"),
    get(f"{RETAKE}/4", TRAINEE + TEACHERS, "✗ Not quite"),
    post(f"{RETAKE}/4", TEACHERS, {"mark": "right", "note": TYPED}, TYPED, on=RETAKE, gains="4/4"),
    post(f"{RETAKE}/1", TEACHERS, {"mark": "wrong", "note": TYPED}, TYPED, on=RETAKE, gains="50%"),
    post(f"{HANDED_IN}/reopen", TEACHERS, {"minutes": "10"}, on=HANDED_IN, gains="Under way"),
]

CLOSE_JOINING = post(f"{CLASS}/joining", TEACHERS, {"open": "no"}, on=f"/join/{CODE}", gains="Joining is closed")
RENAME_CLASS = post(
    f"{CLASS}/settings",
    TEACHERS,
    {"title": TYPED, "zone": "Europe/Lisbon"},
    TYPED,
    on="/class",
    gains=TYPED,
    seen_by="trainee",
)
CLASSES = [
    get("/teach", INSTRUCTORS, "Spring Evenings"),
    post("/teach/invite", INSTRUCTORS, {}, "/invitation/"),
    get("/teach/classes/new", INSTRUCTORS, "Create class"),
    post("/teach/classes/new", INSTRUCTORS, CLASS_FORM, on="/teach", gains=TYPED),
    get(CLASS, TEACHERS, CODE),
    post(f"{CLASS}/address", TEACHERS, {"address": "http://127.0.0.1:80"}, on=f"{CLASS}/slips", gains="127.0.0.1:80/"),
    CLOSE_JOINING,
    post(f"{CLASS}/joining", TEACHERS, {"open": "yes"}, after=CLOSE_JOINING, on=CLASS, gains="Scan to join"),
    get(f"{CLASS}/settings", TEACHERS, "Idris Pell"),
    RENAME_CLASS,
    post(f"{CLASS}/speed", TEACHERS, {"speed": "relaxed"}, "✓ Relaxed"),
    post(f"{CLASS}/targets", TEACHERS, {"winner-0": "23,5"}, on=f"{CLASS}/settings", gains='value="23.5"'),
    post(f"{CLASS}/share", TEACHERS, {"instructor": "Hollis Crane"}, on=CLASS, gains=CODE, seen_by="other instructor"),
    post(f"{CLASS}/unshare/{PEOPLE['colleague']['id']}", TEACHERS, on="/teach", loses=CODE, seen_by="colleague"),
    get(f"{CLASS}/trainees", TEACHERS, "Anouk Tell"),
    post(f"{CLASS}/trainees", TEACHERS, {"names": TYPED}, "1 new name"),
    post(f"{CLASS}/trainees", TEACHERS, {"file": (b"Name\nJorun Ash\nLio Marsh\n", "roster.csv")}, "2 new names"),
    get(f"{CLASS}/slips", TEACHERS, f"{SLIP[:5]}-{SLIP[5:]}"),
    post(f"{CLASS}/unblock", TEACHERS, {}, "can try their code and password again"),
    get(ZOE, TEACHERS, "75%"),
    post(ANOUK, TEACHERS, {"name": TYPED}, on="/account", gains=TYPED, seen_by="classmate"),
    post(f"{ANOUK}/reset_password", TEACHERS, on=f"{CLASS}/slips", gains="Anouk Tell"),
    post(f"{ANOUK}/remove", TEACHERS, on=f"{CLASS}/gradebook", loses="Anouk Tell"),
    post(f"{EMERIC}/restore", TEACHERS, on=f"{CLASS}/gradebook", gains="Emeric Vale"),
    post(f"{ANOUK}/erase", TEACHERS, {"confirm": "Anouk Tell"}, on=f"{CLASS}/trainees", loses="Anouk Tell"),
    get(f"{ZOE}/data", TEACHERS, "Midterm"),
    get(f"{ZOE}/progress", TEACHERS, "Catching errors"),
    get(f"{CLASS}/gradebook?page=1", TEACHERS, "Dagny Roe 100%"),
    get(f"{CLASS}/gradebook?removed=1", TEACHERS, "Emeric Vale 25%"),
    get(f"{CLASS}/grades.csv", TEACHERS, "Dagny Roe,Enrolled,100"),
    get(f"{CLASS}/grades.xlsx", TEACHERS, "xl/workbook.xml"),
    get(f"{CLASS}/heat-map?assignment={_id(QUIZ)}", TEACHERS, "What to reteach"),
    post(f"{CLASS}/weak-set", TEACHERS, {"assignment": _id(QUIZ)}, on="/teach", gains="Weak spots"),
    get(f"{CLASS}/sheets", TEACHERS, "Bram Oakes"),
    get(f"{CLASS}/sheets/{_id(ZOE)}", TEACHERS, "Zoé Marchand"),
]

SETS = [
    get("/teach/sets/new", INSTRUCTORS, "Create set"),
    post("/teach/sets/new", INSTRUCTORS, TABLE | {"title": TYPED, "starter": ""}, on="/teach", gains=TYPED),
    post("/teach/sets/new", INSTRUCTORS, {"title": "", "starter": "razz", "rules": "tda"}, "20 questions"),
    post("/teach/sets/upload", INSTRUCTORS, {"file": SET_FILE}, "Révision"),
    get(f"{BASICS}?page=1", TEACHERS, "4 questions"),
    get(DRAFT, OWNER, "6 questions"),
    post(DRAFT, OWNER, SECTION, on=DRAFT, gains="8. Split pot"),
    post(
        f"{DRAFT}/hands",
        OWNER,
        {"hands": "1", "hand_kind": "showdown", "game": "razz"},
        on=DRAFT,
        gains="7. Whole hand",
    ),
    post(f"{DRAFT}/settings", OWNER, TABLE | {"title": TYPED, "rules": "roberts"}, on=DRAFT, gains='value="12/24"'),
    post(f"{BASICS}/settings", OWNER, {"title": TYPED}, on="/teach", gains=TYPED),
    post(DRAFT_ENTRY, OWNER, {"change": "replace", "place": "1"}, "6 questions", on=f"{DRAFT}/file"),
    post(DRAFT_ENTRY, OWNER, {"change": "remove", "place": "1"}, on=DRAFT, gains="5 questions"),
    post(DRAFT_ENTRY, OWNER, {"change": "pick", "picked": "yes"}, on=DRAFT, gains="Hand-picked"),
    post(DRAFT_ENTRY, OWNER, {"change": "move", "place": "3"}, on=DRAFT, gains="3. Bring-in"),
    post(f"{DRAFT}/shuffle", OWNER, {}, "6 questions", on=f"{DRAFT}/file"),
    post(f"{BASICS}/copy", TEACHERS, on="/teach", gains="Copy of Basics"),
    post(f"{DRAFT}/public", OWNER, {"public": "yes"}, on=DRAFT, gains='href="/s/'),
    post(f"{OPEN_HOUSE}/public", OWNER, {"public": "no"}, on=PUBLIC, loses="Open house", seen_by="stranger"),
    post(f"{DRAFT}/delete", OWNER, on="/teach", loses=f'href="{DRAFT}"'),
    get(f"{BASICS}/file", TEACHERS, "Lantern Room"),
    post(f"{BASICS}/present", TEACHERS, {}, "Start with no phones"),
    get(f"{BASICS}/paper?versions=2", TEACHERS, "Version B"),
    get(f"{BASICS}/paper?versions=3&key=1", TEACHERS, FACTS["paper"]["key"][-1]),
    get(f"{BASICS_ENTRY}/replay?at=2", TEACHERS, "Lantern Room"),
    get(f"{BASICS_ENTRY}/phh", TEACHERS, "starting_stacks"),
    get("/teach/rulebooks/new", INSTRUCTORS, "New rulebook"),
    post("/teach/rulebooks/new", INSTRUCTORS, BOOK, on="/teach", gains=TYPED),
    post("/teach/rulebooks/upload", INSTRUCTORS, {"file": (b'base = "tda"', "Annex.toml")}, on="/teach", gains="Annex"),
    get(HOUSE, OWNER, "Lantern Room"),
    post(HOUSE, OWNER, BOOK, on=f"{HOUSE}/file", gains='open_pair = "pair"'),
    get(f"{HOUSE}/file", OWNER, "raises = 2"),
    post(f"{HOUSE}/delete", OWNER, on="/teach", loses=f'href="{HOUSE}"'),
]

CLOSE_DESK = post(MIDTERM, TEACHERS, {"change": "close-desk"}, on="/desk", loses="Who starts", seen_by="guest")
ASSIGNMENTS = [
    get(f"{CLASS}/assign?set={_id(DRAFT)}", TEACHERS, "Assign a set"),
    post(f"{CLASS}/assign", TEACHERS, TERMS | {"set": _id(DRAFT)}, "45 minutes", on=CLASS, gains=TYPED),
    post(f"{CLASS}/assign", TEACHERS, TERMS | {"set": "razz", "kind": "practice"}, "Homework · 45 minutes"),
    get(MIDTERM, TEACHERS, "Under way: 3"),
    post(f"{NEXT_WEEK}/deal", TEACHERS, on=NEXT_WEEK, loses="Dealing:"),
    post(MIDTERM, TEACHERS, {"change": "pause"}, on=EXAM, gains="The clock is stopped", seen_by="trainee"),
    post(SPEED_TEST, TEACHERS, {"change": "resume"}, on=PAUSED, gains="Question 2/3", seen_by="trainee"),
    post(MIDTERM, TEACHERS, {"change": "extend", "extension": "5"}, on="/class", gains="50 minutes", seen_by="trainee"),
    post(MIDTERM, TEACHERS, {"change": "release"}, on=HANDED_IN, gains="Called it aloud", seen_by="classmate"),
    post(QUIZ, TEACHERS, {"change": "hold"}, on=RETAKE, loses="75%", seen_by="trainee"),
    CLOSE_DESK,
    post(MIDTERM, TEACHERS, {"change": "open-desk"}, after=CLOSE_DESK, on="/desk", gains="Who starts", seen_by="guest"),
    get(f"{MIDTERM}/terms", TEACHERS, 'value="30"'),
    post(f"{NEXT_WEEK}/terms", TEACHERS, TERMS, TYPED, on=NEXT_WEEK, gains="pass mark 65%"),
    post(f"{QUIZ}/allowance", TEACHERS, ALLOWANCE, "+7 min", on="/class", gains="2 attempts left", seen_by="classmate"),
    get(f"{QUIZ}/questions", TEACHERS, "4. Split pot"),
    post(COUNTED, TEACHERS, {"void": "yes"}, on=HANDED_IN, gains="1. Bring-in Voided"),
    post(VOIDED, TEACHERS, {"void": "no"}, on=HANDED_IN, loses="Voided"),
    post(f"{NEXT_WEEK}/withdraw", TEACHERS, on="/class", loses="Next week", seen_by="trainee"),
]

RELEASED = [*STATIC, *PRACTICE, *DESK, *ACCOUNTS, *EXAMS, *CLASSES, *SETS, *ASSIGNMENTS]

TIMED_OUT = {"minutes": "5", "trainee": str(PEOPLE["timed out"]["id"])}
NEW_BOOK = post(f"{DRAFT}/settings", OWNER, {"title": "Draft", "rules": "wsop-cash"}, "Deal them again")
# The stage keeps a roster of one name, Jorun Ash, under this address.
PREVIEW = f"{CLASS}/roster/{KEPT_ROSTER}"
WITHOUT_A_CLASS = ("own account", "stranger", "guest", *INSTRUCTORS)
ROOM = {"rules": "classic", "game": "razz", "rake": "percent", "percent": "5", "step": "1", "cap": "4"}
ROOM_FILE = (b'base = "classic"\nrake = {step = 1, at = [20, 40]}', "room.toml")
IN_THE_BOX = f"/box/{_id(AUDITION)}/1"
ADDED_SINCE = [
    get(PREVIEW, TEACHERS, "Jorun Ash"),
    post(PREVIEW, TEACHERS, {"row": "0-0", "name-0-0": TYPED}, on=f"{CLASS}/slips", gains=TYPED),
    get("/learn", ANYONE, "Cards and hands"),
    get("/learn/bring-in", ANYONE, "find the bring-in"),
    get("/learn/bring-in/2", ANYONE, "Who starts the betting?"),
    post("/learn/bring-in/1", ANYONE, {"deal": "7"}, by="own account", on="/learn", gains="The bring-in 1/"),
    get("/learn/bring-in/done", ANYONE, "Take the rest of this lesson"),
    get("/learn/glossary", ANYONE, "Odd chip"),
    get("/learn/cards/razz", ANYONE, "Highest upcard, ace low."),
    get("/room", ANYONE, "My room"),
    post("/room", WITHOUT_A_CLASS, ROOM, on="/room", gains="5% of the pot"),
    get("/room/file", ANYONE, "base = "),
    post("/room/file", WITHOUT_A_CLASS, {"file": ROOM_FILE}, "Classic club rules"),
    get(f"{CLASS}/room", TEACHERS, "The class’s room"),
    post(f"{CLASS}/room", TEACHERS, ROOM, on="/room", seen_by="trainee", gains="5% of the pot"),
    get(f"{CLASS}/room/file", TEACHERS, "base = "),
    post(f"{CLASS}/room/file", TEACHERS, {"file": ROOM_FILE}, "Classic club rules"),
    post("/box", ANYONE, {}, "Bets in"),
    get(IN_THE_BOX, ("auditioning guest",), "Hand 1 of 3"),
    post(IN_THE_BOX, ("auditioning guest",), {"turn": "0", "move": "stop"}, "nothing to put right"),
    post("/placement", ANYONE, {}, "Placement"),
    get("/practise", ANYONE, "Running the betting"),
    post("/practise", ANYONE, {"skill": "winner"}, "Question 1/10"),
    get("/practise/mix", ANYONE, "Table size"),
    get("/rounds", ANYONE, "Resume", by="own account"),
    get(f"/teach/invite/{_id(INVITATION)}", INSTRUCTORS, INVITATION),
    post("/account/preferences", MEMBERS, {"rules": "tda", "zone": "Asia/Tokyo"}, '"Asia/Tokyo" selected'),
    post(f"{MIDTERM}/collect", TEACHERS, {"may_end": "3"}, "3 attempts collected", on=MIDTERM, gains="Under way: 0"),
    post(f"{MIDTERM}/reopen", TEACHERS, TIMED_OUT, "1 attempt is open again", on=MIDTERM, gains="Under way: 4"),
    post(f"{DRAFT}/deal-again", OWNER, after=NEW_BOOK, on=DRAFT, loses="Deal them again"),
]

PLAN, COURSE, OWN_DAY, CLASS_DAY = f"{CLASS}/plan", "/teach/courses/1", "/teach/days/1", "/teach/days/3"
LIVE, PHONE, TABLE_TEST = "/teach/live/1", "/class/live/1", "/teach/table-tests/1"
DAY = {"title": TYPED, "number": "2", "note": TYPED, "lessons": "bring-in", "practice": "day", "practice_count": "1"}
TIMETABLE = {"course": "crossover", "starts_on": "2026-04-06", "weekdays": ["0", "3"], "exams_open_at": "18:00"}
COURSE_FILE = (SAMPLE.with_name("course-1.json").read_bytes(), "course.json")
NO_COURSE = post(f"{PLAN}/remove", TEACHERS, {"course": "2"}, "Plan this course")
REVEAL = post(f"{LIVE}/next", TEACHERS, {"version": "2"}, "Another like this")
WITHDRAW = post(
    f"{FENNA}/record/withdraw", TEACHERS, {"record": "a-record"}, on=f"{FENNA}/record", gains="Issue the record"
)
RECORD = {"school": TYPED, "course": TYPED, "game": "stud", "anyway": "yes"}
LEAVE = f"/teach/instructors/{PEOPLE['colleague']['id']}/remove"
INVITED = sha256(_id(INVITATION).encode()).hexdigest()
COURSES = [
    get(PLAN, TEACHERS, "Move this and the rest by a day"),
    NO_COURSE,
    post(PLAN, TEACHERS, TIMETABLE, "Mon, Apr 6", after=NO_COURSE),
    post(f"{PLAN}/save", TEACHERS, {}, "give this course to your next class"),
    get("/teach/courses/new", INSTRUCTORS, "Create course"),
    post("/teach/courses/new", INSTRUCTORS, {"title": TYPED}, on="/teach", gains=TYPED),
    post("/teach/courses/upload", INSTRUCTORS, {"file": COURSE_FILE}, "Cours du soir"),
    get("/teach/courses/crossover", INSTRUCTORS, "To the showdown"),
    post("/teach/courses/crossover/copy", INSTRUCTORS, on="/teach", gains="Stud crossover (copy)"),
    get(COURSE, OWNER, "Add a day"),
    post(COURSE, OWNER, {"title": TYPED}, on="/teach", gains=TYPED),
    post(f"{COURSE}/copy", OWNER, on="/teach", gains="Spring Evenings (copy)"),
    post(f"{COURSE}/delete", OWNER, on="/teach", loses="1 day"),
    get(f"{COURSE}/file", OWNER, "dealer-trainer-course"),
    post(f"{COURSE}/days", OWNER, {}, "Day 2 of 2"),
    get(OWN_DAY, OWNER, "Day 1 of 1"),
    post(CLASS_DAY, TEACHERS, DAY, on="/class", seen_by="trainee", gains=TYPED),
    post(f"{CLASS_DAY}/remove", TEACHERS, on=PLAN, loses="Later"),
    post(f"{CLASS_DAY}/move-the-rest", TEACHERS, {"step": "later", "held_on": "2026-03-11"}, "Later Thu, Mar 12"),
    post(f"{LIVE}/back", TEACHERS, {}, "Question 1/4"),
    post(f"{CLASS}/live/{_id(BASICS)}", TEACHERS, {}, "0 phones are in"),
    post(f"{CLASS}/reteach", TEACHERS, {}, "What to reteach 0 phones"),
    get(LIVE, TEACHERS, "Answered 0 of 1"),
    get(f"{LIVE}/version", TEACHERS, '"version":2'),
    REVEAL,
    post(f"{LIVE}/another", TEACHERS, {"version": "3"}, "Question 2/5", after=REVEAL),
    post(f"{LIVE}/end", TEACHERS, on=PHONE, seen_by="trainee", gains="The live round is over"),
    post(PHONE, PUPILS, {"position": "1", "answer": "1"}, on=LIVE, seen_by="instructor", gains="Answered 1 of 1"),
    # After the row that counts the phones, since this GET adds one.
    get(PHONE, PUPILS, "Question 1/4", by="classmate"),
    get(f"{PHONE}/version", PUPILS, '"version":2'),
    get(f"{CLASS}/checklist", TEACHERS, "our suggestion"),
    post(
        f"{CLASS}/checklist", TEACHERS, {"name-1": TYPED, "weight-1": "2"}, on=f"{CLASS}/checklist/blank", gains=TYPED
    ),
    get(f"{CLASS}/checklist/blank", TEACHERS, "Marked by"),
    post("/teach/table-tests", TEACHERS, {"trainee": _id(ANOUK)}, "No marks yet"),
    get(TABLE_TEST, TEACHERS, "80%"),
    post(
        TABLE_TEST,
        TEACHERS,
        {"mark-1": "1", "note-1": TYPED},
        on="/class/table-tests/1",
        seen_by="trainee",
        gains=TYPED,
    ),
    post(f"{TABLE_TEST}/delete", TEACHERS, on="/class", seen_by="trainee", loses="Table test"),
    get("/class/table-tests/1", TRAINEE, "4/5"),
    get(f"{CLASS}/grades", TEACHERS, "× 50%"),
    post(f"{CLASS}/grades", TEACHERS, {"homework": "0", "exams": "65", "table_tests": "35"}, "× 65%"),
    get(f"{FENNA}/record", TEACHERS, "/records/a-record"),
    WITHDRAW,
    post(f"{FENNA}/record", TEACHERS, RECORD, "Confirm it at", after=WITHDRAW),
    post(f"{FENNA}/excuse", TEACHERS, {"work": _id(QUIZ)}, on=FENNA, gains="Excused"),
    post(MIDTERM, TEACHERS, {"change": "close"}, "Open the exam"),
    get("/records/a-record", ANYONE, "Fenna Quill"),
    post(f"{CLASS}/archive", TEACHERS, {"archived": "yes"}, on="/teach", gains="Archived classes"),
    post(f"{CLASS}/delete", OWNER, {"confirm": TYPED.lower()}, "are deleted", after=RENAME_CLASS),
    get(f"{CLASS}/deleted", OWNER, CODE),
    post(f"{CLASS}/restore", OWNER, {}, "The class is back"),
    post(f"{CLASS}/erase", OWNER, {"confirm": "Autumn"}, "Nothing was erased"),
    post("/teach/invite/revoke", INSTRUCTORS, {"invitation": INVITED}, on=INVITATION, loses="Create your instructor"),
    get(LEAVE, TEACHERS, "Who takes over"),
    post(LEAVE, TEACHERS, {"heir": PEOPLE["instructor"]["id"], "current": PASSWORD}, "has passed to"),
]

QUESTION = {"prompt": TYPED, "choice-A": TYPED, "choice-B": "Never", "right": "B", "topic": TYPED, "set": ""}
KEY = f"/teach/questions/key/{HOUSE_ITEM}"
NEW_TABLES = post(
    f"{CLASS}/room/file", OWNER, {"file": (SAMPLE.with_name("room-tables.toml").read_bytes(), "room.toml")}
)
OWN_QUESTIONS = [
    get("/teach/questions", INSTRUCTORS, "Write a question"),
    post("/teach/questions", INSTRUCTORS, {"question": "1", "set": _id(DRAFT)}, on=DRAFT, gains="7. House question"),
    get("/teach/questions/new", INSTRUCTORS, "Show a table with it"),
    post("/teach/questions/new", INSTRUCTORS, QUESTION, on="/teach/questions", gains="✓ Never"),
    get("/teach/questions/1", OWNER, "Delete this question"),
    post("/teach/questions/1", OWNER, QUESTION, on="/teach/questions", gains="✓ Never"),
    post("/teach/questions/1/delete", OWNER, on="/teach/questions", loses="1 question"),
    get("/teach/questions/many", INSTRUCTORS, "Aiken"),
    post("/teach/questions/many", INSTRUCTORS, {"text": "Why?\nA. So\nB. No\nANSWER: B"}, "1 question read"),
    post("/teach/questions/many", INSTRUCTORS, {"text": TYPED}, "0 questions read"),
    get(f"/teach/questions/many/{KEPT_QUIZ}", INSTRUCTORS, "Kept?"),
    post(f"/teach/questions/many/{KEPT_QUIZ}", INSTRUCTORS, {"set": ""}, on="/teach/questions", gains="Kept?"),
    get(f"{KEY}?right=1&explanation=", OWNER, "Nobody’s score moves"),
    post(KEY, OWNER, {"right": "1", "explanation": TYPED}, on="/teach/questions", gains="✓ Twenty"),
    get(f"{CLASS}/review", TEACHERS, "Topics in daily review"),
    post(f"{CLASS}/review", TEACHERS, {}, on="/practise", seen_by="trainee", loses="The house’s questions"),
    post(f"{DRAFT}/tables", OWNER, {}, "dealt at those tables", after=NEW_TABLES),
    post("/practise/house", ANYONE, {}, "House question", by="classmate"),
]

IDENTIFY = post(ANOUK, TEACHERS, {"name": "Anouk Tell", "email": "anouk@example.org", "id_number": TYPED})
HOSTING = [
    get("/health", ANYONE, "ok"),
    get("/teach/school", OWNER, "Who may practise"),
    post("/teach/school", OWNER, {"who": "members"}, on="/", seen_by="guest", gains="for members of its classes"),
    post("/teach/school/backup", OWNER, {"current": PASSWORD}, "Download a backup", says_on_postgresql="pg_dump"),
    get("/teach/school/backup", OWNER, "Type your password"),
    replace(IDENTIFY, on=f"{CLASS}/grades.csv", gains="Anouk Tell,anouk@example.org,"),
    get(f"{CLASS}/lms", TEACHERS, "matched by email", after=IDENTIFY),
    get(f"{CLASS}/lms/moodle-by-email.csv", TEACHERS, "anouk@example.org,Anouk Tell,", after=IDENTIFY),
    get(f"{CLASS}/lms/canvas.csv", TEACHERS, "Points Possible"),
]

ROWS = [*RELEASED, *ADDED_SINCE, *COURSES, *OWN_QUESTIONS, *HOSTING]
