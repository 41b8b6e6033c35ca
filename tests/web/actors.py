"""People who use the site as a browser does: by its addresses and its forms, and nothing else."""

import csv
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from io import StringIO
from itertools import count, groupby
from threading import Barrier, BrokenBarrierError, get_ident, local
from types import SimpleNamespace

from sqlalchemy import Engine, event

from dealer_trainer.school.runs.finding import find_run
from tests.builders import form_for
from tests.school_builders import asked_in, invitation_token
from tests.web.client import Browser, link, text


def invitation(app):
    with app.extensions["sessions"]() as db:
        return f"/invitation/{invitation_token(db)}"


def questions_of(app, token):
    """Those that the run has been dealt so far, in order."""
    with app.extensions["sessions"]() as db:
        return asked_in(db, find_run(db, token))


# Nothing below knows how the app is built.

PASSWORD = "seven cards"
COOKIE = "dealer_trainer"
SECTION = {"skill": "bring-in", "game": "stud", "level": "3"}
TERMS = {"kind": "exam", "deals": "same", "attempts": "1", "keep": "best", "pass_mark": "60"}


def plain(markup):
    return text(SimpleNamespace(text=markup))


def saying(page, phrase):
    """The first paragraph, heading or table row that has this phrase."""
    blocks = map(plain, re.split(r"</?(?:p|div|form|section|h\d|tr|main)\b[^>]*>", page.text))
    found = [block for block in blocks if re.search(rf"\b{re.escape(phrase)}", block, re.I)]
    assert found, f"“{phrase}” is not in: {text(page)}"
    return found[0]


def under(page, heading):
    """What is said between this heading and the next."""
    return next(
        part for part in map(plain, re.split(r"<(?:h2|summary)\b[^>]*>|</main>", page.text)) if part.startswith(heading)
    )


def listed(page, prefix):
    """The numbered addresses under this one that a page links to."""
    return list(dict.fromkeys(re.findall(rf'href="({prefix}/\d+)["?#]', page.text)))


def id_in(address):
    return address.rpartition("/")[2]


def accepted(response):
    assert response.status_code in (200, 303), f"{response.status}: {text(response)}"
    return response


@dataclass
class Form:
    """A form as it was shown. It can be kept, as an open tab keeps it, and sent later."""

    user: Browser
    action: str
    fields: dict = field(default_factory=dict)
    buttons: dict = field(default_factory=dict)

    def __getitem__(self, name):
        return self.fields[name][0]

    def fill(self, **changes):
        assert set(changes) <= set(self.fields), f"{self.action} has only {list(self.fields)}"
        values = {
            name: list(value) if isinstance(value, list | tuple) else [str(value)] for name, value in changes.items()
        }
        return replace(self, fields=self.fields | values)

    def send(self, follow=True, **changes):
        return self.user.client.post(self.action, data=self.fill(**changes).fields, follow_redirects=follow)

    def from_a_copy(self):
        return replace(self, user=self.user.copy())


class _Forms(HTMLParser):
    def __init__(self, user, page):
        super().__init__()
        self.user, self.here, self.found = user, page.request.path, []
        self.form = self.select = self.inside = None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value = has.get("name"), has.get("value") or ""
        if tag == "form" and has.get("method", "").lower() == "post":
            self.form = Form(self.user, has.get("action") or self.here)
            self.found.append(self.form)
        elif self.form is None or "disabled" in has:
            return
        elif tag in ("button", "textarea"):
            self.inside, self.said = (name, value), ""
        elif tag == "select":
            self.select = self.form.fields[name] = []
        elif tag == "option" and self.select is not None and (not self.select or "selected" in has):
            self.select[:] = [value]
        elif tag == "input" and name:
            unsent = has.get("type") in ("radio", "checkbox", "file") and "checked" not in has
            self.form.fields.setdefault(name, []).extend([] if unsent else [value])

    def handle_data(self, data):
        if self.inside:
            self.said += data

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag == "select":
            self.select = None
        elif self.inside and tag in ("button", "textarea"):
            (name, value), self.inside = self.inside, None
            if tag == "textarea":
                self.form.fields[name] = [self.said.lstrip("\r\n")]
            else:
                self.form.buttons[" ".join(self.said.split())] = {name: [value]} if name else {}


class User(Browser):
    def __init__(self, app, name=""):
        super().__init__(app)
        self.name = name

    def copy(self):
        """Another browser, with this one's cookie as it is now."""
        other = User(self.app, self.name)
        if cookie := self.client.get_cookie(COOKIE):
            other.client.set_cookie(COOKIE, cookie.value)
        return other

    def forms(self, page):
        """The POST forms of a response, or of the page at an address."""
        return _Forms(self, accepted(self.get(page)) if isinstance(page, str) else page).found

    def form(self, page, button=None, to=None):
        """The first with this button, pressed, and a path that ends with `to`; by default, the page's own."""
        page = accepted(self.get(page)) if isinstance(page, str) else page
        ending = to or ("" if button else page.request.path)
        for form in self.forms(page):
            if form.action.partition("?")[0].endswith(ending) and (button is None or button in form.buttons):
                return replace(form, fields=form.fields | form.buttons.get(button, {}))
        raise AssertionError(f"No form {button or ending} in: {text(page)}")

    def do(self, address, **fields):
        """Post what must be accepted. Returns the path that it leads to, without going there."""
        response = self.post(address, fields, follow_redirects=False)
        assert response.status_code == 303, f"{response.status}: {text(response)}"
        return re.split("[?#]", response.location)[0]

    def reads(self, address):
        return text(accepted(self.get(address)))

    def is_signed_in(self):
        page = self.get("/account")
        return page.request.path == "/account" and self.name in text(page)

    def sign_up(self):
        self.do("/sign-up", name=self.name, password=PASSWORD)
        return self

    def elsewhere(self, code=""):
        """The same trainee, signed in on another device."""
        other = User(self.app, self.name)
        other.do("/sign-in", code=code, name=self.name, password=PASSWORD)
        return other

    def start(self, assignment):
        return self.begin(f"/class/start/{id_in(assignment)}")

    def drill(self, **choice):
        return self.begin("/practise/mix", **SECTION | {"rules": "roberts", "length": "10"} | choice)

    def practise(self):
        """A round on what they most need, as one who has skipped every lesson."""
        self.do("/placement/skip")
        return self.begin("/")

    def audition(self):
        return self.begin("/audition", game=["stud", "razz", "stud8"], rules="roberts", hands="3")

    def begin(self, address, **fields):
        return Run(self, self.do(address, **fields))


class Run:
    """A round, an audition or an attempt. In a pattern, "+" is right, "-" is wrong and "." is skipped."""

    def __init__(self, user, address):
        _, area, self.token, *_ = address.split("/")
        self.user, self.address, self.review = user, f"/{area}/{self.token}", f"/attempts/{self.token}"
        self.questions = questions_of(user.app, self.token)

    def choice(self, position, mark="+"):
        if position > len(self.questions):
            self.open(position)
            self.questions = questions_of(self.user.app, self.token)
        question = self.questions[position - 1]
        return form_for(question, question.key if mark == "+" else list(question.traps.values())[-1])

    def open(self, position):
        return self.user.get(f"{self.address}/{position}")

    def send(self, position, fields, follow=False):
        return self.user.post(f"{self.address}/{position}", fields, follow_redirects=follow)

    def answer(self, pattern, first=1, **extra):
        token = self.user.token()
        for position, mark in enumerate(pattern, first):
            if mark != ".":
                fields = {"csrf_token": token, **self.choice(position, mark), **extra}
                assert self.user.client.post(f"{self.address}/{position}", data=fields).status_code == 303
        return self

    def hand_in(self):
        self.user.do(f"{self.address}/overview")
        return self

    def hands(self):
        """The positions that each whole hand takes."""
        by_table = groupby(enumerate(self.questions, 1), lambda pair: pair[1].situation.hand.table)
        return [[position for position, _ in hand] for _, hand in by_table]

    def clock(self):
        return self.user.get(f"{self.address}/clock").json

    def running(self):
        return self.clock()["running"]

    def minutes_left(self):
        return round(self.clock()["seconds"] / 60)


class Teacher(User):
    """An instructor with one class. Sets, assignments and trainees are known by their addresses."""

    def __init__(self, app, name="Instructor"):
        super().__init__(app, name)
        self.do(invitation(app), name=name, password=PASSWORD)
        self.new_class()

    def new_class(self, title="Autumn"):
        self.classroom = self.do("/teach/classes/new", title=title, rules="roberts", game="stud", zone="UTC")
        self.code = re.search(rf"{title} Class code (\w+)", self.reads("/teach"))[1]

    def new_set(self, count=3, title="Quiz", **setup):
        address = self.do("/teach/sets/new", **{"title": title, "starter": "", "rules": "roberts"} | setup)
        if count:
            self.do(address, **SECTION, count=count)
        return address

    def set_of_hands(self, count=1):
        self.do(f"{(address := self.new_set(0))}/hands", hands=count, hand_kind="showdown", game="stud")
        return address

    def entries(self, drill_set):
        return list(dict.fromkeys(re.findall(rf"{drill_set}/entries/\d+", self.get(drill_set).text)))

    def new_book(self, name="Ours", **settings):
        self.do("/teach/rulebooks/new", name=name, base="roberts", **settings)
        return max(listed(self.get("/teach"), "/teach/rulebooks"), key=lambda address: int(id_in(address)))

    def assign(self, drill_set=None, **terms):
        return self.do(f"{self.classroom}/assign", set=id_in(drill_set or self.new_set()), **TERMS | terms)

    def trainee(self, name="Ann"):
        joined = User(self.app, name)
        joined.do(f"/join/{self.code}", name=name, password=PASSWORD)
        return joined

    def slip(self, name):
        """Put a name on the roster. Returns the address on its slip."""
        accepted(self.form(self.post(f"{self.classroom}/trainees", {"names": name})).send(row="0-0", follow=False))
        return "/join/" + "".join(re.search(r"\b([A-Z\d]{5})-([A-Z\d]{5})\b", self.reads(self.page_of(name))).groups())

    def page_of(self, name):
        links = re.findall(r'href="(/teach/trainees/\d+)"(.*?)</a>', self.get(f"{self.classroom}/trainees").text, re.S)
        return next(address for address, label in links if name in label)

    def terms(self, assignment):
        return self.form(f"{assignment}/terms")

    def allowances(self, assignment):
        """The terms page's forms for one trainee: the filled ones, then the blank one."""
        return [form for form in self.forms(f"{assignment}/terms") if form.action.endswith("/allowance")]

    def allow(self, assignment, name, **extra):
        return self.allowances(assignment)[-1].send(trainee=id_in(self.page_of(name)), **extra)

    def collect_all(self, assignment):
        buttons = [form for form in self.forms(assignment) if "Collect now" in form.buttons]
        for_all = [form for form in buttons if not any(form.fields.get("trainee", []))]
        assert for_all, "There is no Collect now for everyone."
        return for_all[0]

    def voids(self, assignment):
        """A form for each question, which voids it or counts it again."""
        return [form for form in self.forms(f"{assignment}/questions") if "/void/" in form.action]

    def void(self, assignment, *places):
        forms = self.voids(assignment)
        for place in places:
            accepted(forms[place - 1].send(follow=False))

    def override(self, run, position, mark):
        self.do(f"{run.review}/{position}", mark=mark, note="Agreed at the table")

    def reopen(self, run, minutes=10):
        self.do(f"{run.review}/reopen", minutes=minutes)

    def score(self, run):
        return score_on(accepted(self.get(run.review)))

    def grades(self):
        """By name, the first assignment's percentage, marks, total and result in the CSV export."""
        lines = csv.reader(StringIO(self.get(f"{self.classroom}/grades.csv").data.decode("utf-8-sig")))
        return {line[0]: (*line[2:5], line[6]) for line in lines}

    def data_of(self, name):
        return self.get(f"{self.page_of(name)}/data").json

    def open_by_link(self, drill_set):
        return link(self.post(f"{drill_set}/public", {"public": "yes"}), "/s/")


def score_on(review):
    """Marks and total. (0, 0) if there is nothing to mark."""
    if "Nothing to mark" in text(review):
        return 0, 0
    return tuple(map(int, re.search(r"(\d+)/(\d+)", saying(review, "pass mark")).groups()))


def by_skill_total(page):
    parts = re.findall(r"(\d+)/(\d+)", under(page, "By skill")) if "By skill" in text(page) else []
    return sum(int(right) for right, _ in parts), sum(int(total) for _, total in parts)


def at_once(*requests):
    """Call each in a thread, as badly timed as can be: none writes until all have read, and the first writes first."""
    all_have_read, own = Barrier(len(requests)), local()

    def hold(_connection, _cursor, statement, *_):
        if getattr(own, "lag", None) is not None and not statement.lstrip().startswith(("SELECT", "PRAGMA")):
            # One that waits for a lock never arrives.
            with suppress(BrokenBarrierError):
                all_have_read.wait(timeout=0.5)
            time.sleep(own.lag)
            own.lag = None

    def call(request):
        own.lag = 0 if request is requests[0] else 0.03
        try:
            return request()
        finally:
            all_have_read.abort()

    with _before_each_statement(hold), ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(call, requests))


def interrupted(request, by, after):
    """Make a request, and another once the first has run this many statements. False if it runs fewer."""
    other, statements, thread = None, count(), get_ident()

    def interrupt(*_):
        nonlocal other
        if get_ident() == thread and next(statements) == after:
            # It cannot finish yet if it needs a lock that the first holds.
            wait([other := pool.submit(by)], timeout=0.1)

    with _before_each_statement(interrupt), ThreadPoolExecutor(1) as pool:
        accepted(request())
    return other is not None and bool(accepted(other.result()))


@contextmanager
def _before_each_statement(listener):
    event.listen(Engine, "before_cursor_execute", listener)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", listener)


# The ways in which one form is sent twice. Each returns both replies, and the form's browser keeps the second.


def in_a_row(form):
    return [form.send(), form.send()]


def first_reply_lost(form):
    """The second click cancels the first request, so its cookie never arrives."""
    return [form.from_a_copy().send(), form.send()]


def together(form):
    return at_once(form.from_a_copy().send, form.send)
