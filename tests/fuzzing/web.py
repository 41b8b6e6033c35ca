"""Every address and form as a target, starting from what the pages themselves offer."""

import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from werkzeug.datastructures import MultiDict

from dealer_trainer.school.runs.slots import slot_at
from tests.builders import cookie_for, drill, form_for
from tests.fuzzing.mutation import WORDS, mutate_text
from tests.fuzzing.readers import ROSTERS
from tests.school_builders import PASSWORD, drill_set
from tests.web.desk.test_desk import HAND, SPLIT, at
from tests.web.site import Site

SPOTS = [
    at("starts", {"cards-1": "9c", "cards-2": "4h", "cards-3": "4d"}),
    at("starts", {"cards-1": "Kd 9d", "cards-2": "4s 4c", "cards-5": "Ah 2c", "all-in-5": "yes", "common": ""}),
    at("last-card", {f"fate-{seat}": "in" if seat > 1 else "6" for seat in range(1, 9)}),
    at("split", SPLIT | {"chip": "1", "common": ""}),
]
# For the fields that a page leaves empty.
BY_TYPE = {"password": PASSWORD, "number": "2", "datetime-local": "2030-03-25T14:30", "date": "2030-03-25"}
BY_NAME = {"name": "Sam", "title": "Quiz", "note": "Agreed", "text": HAND, "confirm": "Zoé"}
BY_NAME |= {"names": ROSTERS[0]}
# A page or a way on to one; and the statuses by which the site refuses on purpose.
ACCEPTED = (200, 302, 303, 308)
REFUSED = (400, 403, 404, 405, 409, 413, 422, 429)


class Page(HTMLParser):
    """Its links and forms, as (method, address, fields). A field lists its usual value first; None is unticked."""

    def __init__(self, address, text):
        super().__init__()
        self.address, self.found, self.fields, self.select = address, [], {}, None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, kind = given.get("name"), given.get("type")
        if tag == "a" and given.get("href", "").startswith("/"):
            self.found.append(("GET", given["href"], {}))
        elif tag == "form" and given.get("method") != "dialog":
            self.fields = {}
            self.found.append((given.get("method", "get").upper(), given.get("action") or self.address, self.fields))
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            self.offer(self.select, given.get("value") or "", "selected" in given)
        elif tag in ("input", "button", "textarea") and name and name != "csrf_token":
            if kind == "checkbox" and name not in self.fields:
                self.offer(name, None, True)
            typed = given.get("value") or BY_TYPE.get(kind) or BY_NAME.get(name, "")
            if not given.get("value") and "required" not in given and kind in ("number", "datetime-local"):
                self.offer(name, "", True)
            self.offer(name, typed, "checked" in given)

    def offer(self, name, value, usual):
        values = self.fields.setdefault(name, [])
        values.insert(0 if usual else len(values), value)


class Web:
    """Needs SQLite: the school is put back after each request, so that one erasure does not spoil the rest."""

    def __init__(self, app, db, samples):
        app.config["WTF_CSRF_ENABLED"] = False
        site = Site(app, db)
        self.app, self.samples, self.file = app, samples, db.get_bind().url.database
        self.cookies = {role: person and cookie_for(app, person) for role, person in site.people.items()}
        # By route, role and field names, so that a page with many links to one route does not crowd out the others.
        self.seeds = {}
        visits = [("instructor", address) for address in SPOTS]
        visits.append(("instructor", f"/teach/sets/{drill_set(db, site.people['instructor'], 2).id}"))
        for method, address, role in site.requests():
            role = "guest" if role == "stranger" else role
            self.add(role, method, address, {})
            visits += [(role, address)] * (method == "GET")
        for asked in samples.questions:
            started = drill(db, site.people["guest"], [asked])
            answer = {f"{name}\0{n}": [v] for name, vs in form_for(asked, asked.key).items() for n, v in enumerate(vs)}
            self.add("guest", "POST", f"/rounds/{started.token}/1", answer | {"shown": ["900"]}, asked.skill.id)
            self.add(
                "guest", "GET", f"/q/{slot_at(db, started, 1).item.link}", answer | {"answered": ["1"]}, asked.skill.id
            )
        db.commit()
        self.saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.file)) as live:
            live.backup(self.saved)
        visits.append(("instructor", self.send(("guest", "POST", "/desk/hands", [("text", HAND)])).location))
        for role, address in visits:
            self.add(role, "GET", address, {}, address if address in SPOTS else "")
            for found in Page(address, self.send((role, "GET", address, [])).get_data().decode(errors="replace")).found:
                self.add(role, *found)

    def add(self, role, method, address, fields, label=""):
        parts = urlsplit(address)
        endpoint = self.app.url_map.bind("").match(parts.path, method)[0]
        fields = {name: [value] for name, value in parse_qsl(parts.query, keep_blank_values=True)} | fields
        key = (endpoint, label or tuple(sorted(set(fields) - {"lang", "suits", "theme"})))
        self.seeds.setdefault(key, []).append((role, method, parts.path, fields))

    def request(self, rng):
        role, method, path, offered = rng.choice(rng.choice(list(self.seeds.values())))
        chosen = {name: values[0] if rng.random() < 0.8 else rng.choice(values) for name, values in offered.items()}
        fields = [(name.partition("\0")[0], v) for name, v in chosen.items() if name != "file" and v is not None]
        for _ in range(rng.choice((0, 1, 1, 1, 2, 3)) if fields else 0):
            name, value = fields[place := rng.randrange(len(fields))]
            other = rng.choice((rng.choice(WORDS), mutate_text(value, rng), rng.choice(fields)[1]))
            fields[place] = (name, other)
            fields += [(name, value)] * (rng.random() < 0.1)
        fields = [(name, _sendable(value)) for name, value in fields if rng.random() < 0.98]
        if "file" in offered and rng.random() < 0.7:
            fields.append(("file", self.upload(path, rng)))
        if rng.random() < (0.03 if offered else 0.25):
            segments = path.split("/")
            segments[-1] = quote(_sendable(rng.choice((rng.choice(WORDS), mutate_text(segments[-1], rng)))))
            path = "/".join(segments)
        extra = {"lang": rng.choice(("en", "fr")), rng.choice(("page", "at", "next")): _sendable(rng.choice(WORDS))}
        return role, method, f"{path}?{urlencode(extra)}", fields

    def upload(self, path, rng):
        samples = self.samples
        makers = {"/desk": samples.hand, "/sets": samples.set, "/courses": samples.course, "rule": samples.book}
        others = rng.choice((samples.roster, samples.workbook))
        return next((make for word, make in makers.items() if word in path), others)(rng)

    def send(self, request):
        role, method, address, fields = request
        client = self.app.test_client()
        client.set_cookie("dealer_trainer", self.cookies[role])
        if method == "GET":
            response = client.get(address + (f"&{urlencode(fields)}" if fields else ""), buffered=True)
        else:
            data = MultiDict((name, (BytesIO(v), "upload") if isinstance(v, bytes) else v) for name, v in fields)
            response = client.post(address, data=data, buffered=True)
        assert response.status_code in ACCEPTED + REFUSED, response.status
        # What was accepted must also show.
        if (response.location or "").startswith("/"):
            shown = client.get(response.location, buffered=True, follow_redirects=True)
            # Signing in leads back to any page that `next` names, whether or not there is one.
            assert shown.status_code in ((200, 404) if "next=%2F" in address else (200,)), shown.status
        return response

    def use(self, request):
        try:
            return self.send(request).status_code in ACCEPTED
        finally:
            with closing(sqlite3.connect(self.file)) as live:
                live.execute("PRAGMA synchronous=OFF")
                self.saved.backup(live)


def _sendable(text):
    return text.encode(errors="replace").decode()
