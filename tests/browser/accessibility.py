"""Every page worth checking, and the checks: axe's default rules, the size of targets and sideways scroll."""

from typing import NamedTuple

from axe_playwright_python.base import AXE_SCRIPT

from dealer_trainer.drills.house import house_question
from dealer_trainer.drills.skills import SKILLS
from tests.browser.visits import DESKTOP, PHONE
from tests.builders import cookie_for, dealt, form_for, house_facts
from tests.school_builders import a_wrong_answer
from tests.web.actors import User
from tests.web.client import Browser
from tests.web.desk.test_desk import HAND
from tests.web.practice.own_plan import placed, take_today
from tests.web.site import Site

# Any two of language, theme and width meet in all four ways.
LOOKS = (("en", "light", DESKTOP), ("en", "dark", PHONE), ("fr", "light", PHONE), ("fr", "dark", DESKTOP))
RULING = "/desk/split?game=stud8&rules=roberts&cards-1=As2c3d4h7cQdTs&put-in-1=31&cards-2=KcKdKh9c9dJs2s&put-in-2=71"
# With no hand or cards in their address, these show the page of a refusal.
REFUSED = ("/desk/hand", "/desk/hand/phh", "/desk/starts/phh")

CHECKS = """async () => {
  // What is folded away is checked too.
  for (const details of document.querySelectorAll("details")) details.open = true;
  const name = (element) => element.outerHTML.replace(/\\s+/g, " ").slice(0, 140);
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 140)}`));

  const words = (text) => text.match(/\\p{L}+/gu)?.length ?? 0;
  function inSentence(control) {
    if (!control.matches("a") || getComputedStyle(control).display !== "inline") return false;
    let block = control;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    const rest = block.cloneNode(true);
    for (const link of rest.querySelectorAll("a")) link.remove();
    return words(rest.textContent) > 0;
  }
  for (const control of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!control.checkVisibility() || inSentence(control)) continue;
    const target = (control.matches(".unseen, [type=checkbox], [type=radio]") && control.labels?.[0]) || control;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.99) found.push(`target ${width | 0}x${height | 0}: ${name(target)}`);
  }

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) found.push(`sideways scroll: ${scrollWidth} px in ${clientWidth}`);
  // It lies over the page, which a caller may go on using.
  for (const menu of document.querySelectorAll(".options-menu")) menu.open = false;
  return found;
}"""


class Stop(NamedTuple):
    name: str
    address: str
    cookie: str | None


def site_pages(app, db):
    site = Site(app, db)
    paper = f"/teach/sets/{site.values['set_id']}/paper"
    history = Browser(app).post("/desk/hands", {"text": HAND}, follow_redirects=False).location
    wanted = [(address, role) for method, address, role in site.requests() if method == "GET"]
    # Only the instructor's view of a review has the forms that change a mark.
    wanted += [(address, "instructor") for address, _ in wanted if address.startswith("/attempts")]
    wanted += [(address, "instructor") for address in (RULING, history, "/desk/last-card", f"{paper}?key=1")]
    found = {}
    for address, role in wanted:
        person = site.people[role]
        browser = Browser(app).become(person) if person else Browser(app)
        with browser.get(address) as response:
            assert response.status_code == (422 if address in REFUSED else 200), address
            if response.mimetype == "text/html":
                reached = response.request.full_path.rstrip("?")
                name = f"{reached} as {role}" + ("" if response.status_code == 200 else f" ({response.status_code})")
                found[name] = Stop(name, reached, person and cookie_for(app, person))
    return list(found.values())


def drill_pages(app):
    """Each skill open, and answered wrongly, which shows the most. Then the last round's summary and replay."""
    asked = {"house": house_question(house_facts(right=(0, 1)))}
    asked |= {skill: dealt(1, skills=(skill,), level=3)[0] for skill in SKILLS}
    for skill, question in asked.items():
        wrong = a_wrong_answer(question) if question.traps else (2,)
        for state in ("open", "answered"):
            address = (browser := Browser(app)).round([question])
            if state == "answered":
                assert 'id="verdict"' in browser.post(f"{address}/1", form_for(question, wrong)).text
            yield Stop(f"{skill} {state}", f"{address}/1", cookie := browser.client.get_cookie("dealer_trainer").value)
    yield Stop("round summary", address, cookie)
    yield Stop("round replay", f"{address.replace('rounds', 'hands')}/1", cookie)


def plan_pages(app):
    """A hold'em dealer with too few days, at the end of the first."""
    dealer = User(app)
    where_they_start = placed(dealer, days=3).request.path
    scorecard = take_today(dealer)[2].request.path
    for address in ("/", "/plan", "/plan/goal", "/practise", "/progress", where_they_start, scorecard):
        yield Stop(f"{address} with a plan", address, dealer.client.get_cookie("dealer_trainer").value)


def pages(app, db):
    return [*site_pages(app, db), *drill_pages(app), *plan_pages(app)]


class Inspector:
    def __init__(self, visits):
        self.url, self.page = visits.url, visits.page("cdn-down")
        self.page.add_init_script(AXE_SCRIPT)
        self.opened = None

    def open(self, stop, language):
        cookies = {"lang": language, "dealer_trainer": stop.cookie}
        self.page.context.clear_cookies()
        self.page.context.add_cookies(
            [{"name": name, "value": value, "url": self.url} for name, value in cookies.items() if value]
        )
        self.page.goto(stop.address)
        assert self.page.evaluate("document.documentElement.lang") == language, stop.name
        self.opened = stop, language

    def violations(self, stop, look):
        language, theme, viewport = look
        self.page.emulate_media(color_scheme=theme)
        self.page.set_viewport_size(viewport)
        # Loading is half the cost, and only the language needs it.
        if self.opened != (stop, language):
            self.open(stop, language)
        return [f"{stop.name} [{language} {theme} {viewport['width']}] {one}" for one in self.page.evaluate(CHECKS)]
