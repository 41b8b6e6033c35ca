"""A hold'em dealer on a phone, from the three questions through three days, one of them missed."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.runs.slots import slot_at
from tests.browser.in_the_box import Seated
from tests.browser.visits import PHONE, give
from tests.web.learn.walking import step_at
from tests.web.practice.own_plan import in_days, knows_holdem

# What they deal every night, and the lessons on it.
KNOWN_SKILLS = {"read-hand", "winner", "split-pot", "side-pots", "read-wager", "irregularity", "procedure"}
KNOWN_LESSONS = {"ranks-and-suits", "pairs", "big-hands", "best-five", "showdown", "side-pots"}


class Dealer:
    def __init__(self, page, db):
        self.page, self.db = page, db

    @property
    def path(self):
        return urlsplit(self.page.url).path.split("/")[1:]

    def press(self, control):
        here = self.page.url
        control.tap()
        self.page.wait_for_function(
            "(here) => location.href !== here && !document.querySelector('.htmx-request')", arg=here
        )
        self.page.wait_for_load_state()

    def press_main(self):
        self.press(self.page.locator("main .button.is-primary"))

    def take_round(self, knows=lambda question: True):
        asked = []
        while self.path[2:]:
            self.db.expire_all()
            asked.append(question := slot_at(self.db, find_run(self.db, self.path[1]), int(self.path[2])).question)
            if knows(question):
                give(self.page, question, question.key, touch=True)
            else:
                self.page.get_by_role("button", name="I don’t know").tap()
            expect(self.page.locator("#verdict")).to_be_visible()
            self.press(self.page.locator("#next"))
        return asked

    def take_lesson(self):
        while self.path[-1] != "done":
            if question := step_at(self.page.url)[1]:
                give(self.page, question, question.key, touch=True)
                expect(self.page.locator("#verdict.is-right")).to_be_visible()
            self.press(self.page.locator("#next"))

    def take_day(self):
        """Only ever the one main button. Returns the lessons, the practice, and how many hands were dealt."""
        lessons, practice, hands = [], [], 0
        self.press_main()
        while self.path != [""]:
            if self.path[0] == "learn":
                lessons.append(self.path[1])
                self.take_lesson()
            elif self.path[0] == "rounds":
                practice += self.take_round()
                expect(self.page.locator(".moved")).to_contain_text("→")
            else:
                Seated(self.page, self.db, "tap").deal()
                self.press(self.page.locator("#onward"))
                hands += 1
            self.press_main()
        return lessons, practice, hands


def test_a_holdem_dealer_spends_no_day_on_what_they_knew(visits, db, later):
    page = visits.page("cdn-down", PHONE, has_touch=True, timezone_id="UTC")
    page.context.add_cookies([{"name": "pace", "value": "tap", "url": visits.url}])
    dealer, main = Dealer(page, db), page.locator("main")
    page.goto("/")
    dealer.press(page.get_by_role("link", name="I’ve dealt before"))
    page.get_by_label("Hold’em or Omaha").check()
    page.get_by_label("When do you need to be ready?").fill(in_days(14))
    page.get_by_label("Which rulebook").select_option("roberts")
    dealer.press_main()

    probed = dealer.take_round(knows_holdem)
    assert len(probed) <= 20 and {"bring-in", "side-pots", "read-wager"} <= {one.skill.id for one in probed}
    expect(main).to_contain_text("You can skip 8 lessons of 26")

    first = dealer.take_day()
    expect(main).to_contain_text("Today is done")
    expect(main).to_contain_text("14 days to go")
    expect(page.locator(".week .is-done")).to_have_count(1)

    later(days=2)
    page.reload()
    expect(main).to_contain_text("12 days to go")
    expect(main).to_contain_text("Nothing is overdue")
    expect(page.locator(".week .is-missed")).to_have_count(1)
    expect(main).to_contain_text("About 20 minutes")
    third = dealer.take_day()
    expect(page.locator(".week .is-done")).to_have_count(2)

    assert (first[0], third[0]) == (["one-hand", "bring-in", "bets"], ["the-cap", "first-to-act"])
    assert first[1][0].skill.id == "bring-in"
    for lessons, practice, hands in (first, third):
        assert {one.room.game.id for one in practice} == {"stud"}
        assert KNOWN_LESSONS.isdisjoint(lessons) and len(practice) >= 10 and hands == 1
        assert 4 * sum(one.skill.id in KNOWN_SKILLS for one in practice) <= len(practice)

    page.get_by_role("link", name="Progress").tap()
    expect(page.get_by_role("row", name="Bring-in")).to_contain_text("Close")
    expect(page.locator(".chart circle")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
