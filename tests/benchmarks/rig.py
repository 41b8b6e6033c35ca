"""What the load benchmarks share: an exam, a server in its own process, and a light trainee."""

import gzip
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from tempfile import TemporaryFile
from threading import Timer
from types import SimpleNamespace
from urllib.parse import urlencode
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from dealer_trainer.cli.storage import URL_VARIABLE
from dealer_trainer.school.classes.enrolments import enrol
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.tables import Person, Run, StoredAnswer
from dealer_trainer.web.forms.use_cases import DIRECT
from dealer_trainer.web.request.unsent import DRAWN_FOR
from tests.builders import form_for
from tests.school_builders import PASSWORD, a_wrong_answer, asked_in, school, sit

HOST = "127.0.0.1"
TIMEOUT = 60
PRODUCT = (sys.executable, "-m", "dealer_trainer")

# A benchmark must never reach a developer's real database.
os.environ.pop(URL_VARIABLE, None)
os.environ["DEALER_TRAINER_NO_BROWSER"] = "1"


def sizes(*defaults):
    return [*map(int, sys.argv[1:]), *defaults[len(sys.argv) - 1 :]]


@contextmanager
def database(folder, url=None):
    engine = open_database(folder, url)
    try:
        with Session(engine, expire_on_commit=False) as db:
            yield db
    finally:
        engine.dispose()


def set_exam(folder, count, questions, url=None):
    """Store a class and its exam. Returns the trainees, who share one password hash so that this is quick."""
    with database(folder, url) as db:
        made = school(db, names=("Model",), count=questions, minutes=60)
        model, classroom = made.trainees[0], made.classroom
        asked = asked_in(db, sit(db, made.assignment, model, ""))
        choices = [
            [(form_for(q, a), q.skill.kind.to_json(a)) for a in (q.key, a_wrong_answer(q) if q.traps else q.key)]
            for q in asked
        ]
        exam = SimpleNamespace(code=classroom.code, start=f"/class/start/{made.assignment.id}", choices=choices)
        names = [f"Trainee {number}" for number in range(count)]
        for name in names:
            enrol(db, classroom, name, Person(role="trainee", name=name, password_hash=model.person.password_hash))
        db.commit()
    return [Trainee(name, number, exam) for number, name in enumerate(names)]


def stored(folder, url=None):
    """Every answer, as a list of ((name, position), value)."""
    query = select(Person.name, StoredAnswer.position, StoredAnswer.given_json).select_from(StoredAnswer)
    with database(folder, url) as db:
        rows = db.execute(query.join(Run, Run.id == StoredAnswer.run_id).join(Run.person))
        return [((name, position), given) for name, position, given in rows]


def acknowledged(trainees):
    return {(one.name, position): given for one in trainees for position, given in one.acknowledged.copy().items()}


def lost(promised, rows):
    """How many of the promised answers are missing, changed or there twice."""
    found = dict(rows)
    return len(rows) - len(found) + sum(key not in found or found[key] != given for key, given in promised.items())


@contextmanager
def server(folder, url=None, command=(*PRODUCT, "serve", "--port", "0", "--data")):
    """Yields the process, with its `port`."""
    environment = os.environ | ({URL_VARIABLE: url} if url else {})
    # To a file, so that it pays for its log of requests as a hosted school does.
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen([*command, folder], stdout=subprocess.PIPE, stderr=log, text=True, env=environment) as process,
    ):
        try:
            (watchdog := Timer(TIMEOUT, process.kill)).start()
            address = re.search(rf"{HOST}:(\d+)", process.stdout.readline())
            watchdog.cancel()
            if not address:
                sys.exit("The server did not start.")
            process.port = int(address[1])
            yield process
        finally:
            process.kill()
            log.seek(0)
            sys.stderr.writelines(line for line in log if " INFO " not in line)


class WrongStatus(Exception):
    pass


class Browser:
    """A kept-alive connection, a cookie and a page's tokens. It never sends a request again by itself."""

    connection, cookie, csrf, person, page = None, "", "", "", b""

    def connect(self, port):
        if self.connection:
            self.connection.close()
        self.connection = HTTPConnection(HOST, port, timeout=TIMEOUT)
        return self

    def request(self, path, form=None, expect=200, **headers):
        """Returns where a redirect leads."""
        tokens = {"csrf_token": self.csrf, "form_token": uuid4().hex}
        body = None if form is None else urlencode(tokens | form, doseq=True).encode()
        headers |= {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        headers |= {"Accept-Encoding": "gzip, deflate"}
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        self.page = response.read()
        if response.getheader("Content-Encoding") == "gzip":
            self.page = gzip.decompress(self.page)
        if response.status != expect:
            raise WrongStatus(response.status, path)
        if session := re.search("dealer_trainer=[^;]*", response.getheader("Set-Cookie", "")):
            self.cookie = session[0]
        if token := re.search(rb'name="csrf_token"\s+value="([^"]+)', self.page):
            self.csrf = token[1].decode()
        if person := re.search(rb'data-person="([^"]+)', self.page):
            self.person = person[1].decode()
        return response.getheader("Location")


class Trainee(Browser):
    def __init__(self, name, number, exam):
        self.name, self.number, self.exam, self.acknowledged = name, number, exam, {}

    def sign_in(self):
        self.request("/sign-in")
        self.request(self.request("/sign-in", {"code": self.exam.code, "name": self.name, "password": PASSWORD}, 303))
        return self

    def start(self):
        self.attempt = self.request(self.exam.start, {}, 303)
        return self

    def resume(self):
        """Open the question that the server resumes at, and return its position."""
        self.request(page := self.request(self.attempt, expect=303))
        return int(page.rpartition("/")[2])

    def choice(self, position):
        """A form and its value. One in three is wrong, and not the same ones as the next trainee's."""
        return self.exam.choices[position - 1][(self.number + position) % 3 == 0]

    def answer(self, position):
        """Send the plain form. Returns the next page's address."""
        form, given = self.choice(position)
        following = self.request(f"{self.attempt}/{position}", form, 303)
        self.acknowledged[position] = json.loads(json.dumps(given))
        return following

    def answer_by_script(self, position, **extra):
        """Send what the page's script does, which is answered with the next page, or for a draft with the clock."""
        form, given = self.choice(position)
        # A draft needs no token, since sending it twice changes nothing.
        token = {"form_token": ""} if "draft" in extra else {}
        self.request(f"{self.attempt}/{position}", form | extra | token, **{DIRECT: "1", DRAWN_FOR: self.person})
        self.acknowledged[position] = json.loads(json.dumps(given))
