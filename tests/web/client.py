"""A test client that behaves as a browser does: it follows redirects and sends the page's CSRF token."""

import html
import re
from io import BytesIO

from dealer_trainer.school.storage.tables import Person, SignIn
from tests.builders import cookie_for, drill, guest_round


class Browser:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()
        self._tokens = {}

    def get(self, address, **options):
        return self.client.get(address, follow_redirects=True, **options)

    def token(self):
        """The CSRF token of this browser's session. A page is fetched for it only when the cookie has changed."""
        if self._cookie() not in self._tokens:
            page = self.get("/join")
            self._tokens = {self._cookie(): re.search(r'name="csrf_token" value="([^"]+)"', page.text)[1]}
        return self._tokens[self._cookie()]

    def _cookie(self):
        cookie = self.client.get_cookie("dealer_trainer")
        return cookie and cookie.value

    def post(self, address, fields=(), **options):
        data = {"csrf_token": self.token(), **dict(fields)}
        return self.client.post(address, data=data, **{"follow_redirects": True, **options})

    def become(self, person):
        self.client.set_cookie("dealer_trainer", cookie_for(self.app, person))
        return self

    def upload(self, address, data, name="upload"):
        return self.post(address, {"file": (BytesIO(data), name)})

    def round(self, asked):
        """Start a round of these questions: as whoever is here, or else as a new guest."""
        with self.client.session_transaction() as session, self.app.extensions["sessions"]() as db:
            if sign_in := db.get(SignIn, session.get("person", "")):
                return f"/rounds/{drill(db, db.get(Person, sign_in.person_id), asked).token}"
        address, cookie = guest_round(self.app, asked)
        self.client.set_cookie("dealer_trainer", cookie)
        return address


def text(response):
    """What the page says, without its markup."""
    inline = re.sub(r'<span class="one-line">([^<]*)</span>', r"\1", response.text)
    inline = re.sub(r'(?:<dfn>)?<a class="term"[^>]*>([^<]*)</a>(?:</dfn>)?', r"\1", inline)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", inline)).split())


def link(response, pattern):
    return html.unescape(re.search(rf'(?:href|action)="([^"]*{pattern}[^"]*)"', response.text)[1])
