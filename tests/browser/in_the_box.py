"""Dealing in the box in a browser, as a simulated dealer would."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from dealer_trainer.drills.hands import playing
from dealer_trainer.drills.hands.awarding import CutShares
from dealer_trainer.school.runs import box, finding, slots
from tests.browser.visits import give
from tests.dealers import MOST_MOVES, perfect

KEYS = {"bets-in": "i", "burn": "b", "deal": "d", "stop": "s", "pot": "p", "stub": "t", "next": "n", "hint": "h"}
AT_MOMENT = "(moment) => document.querySelector('[name=moment]').value >= moment"


class Seated:
    """A page at one hand in the box. It counts the dealer's taps, which leave out Next."""

    def __init__(self, page, db, by="click", javascript=True):
        self.page, self.db, self.by, self.javascript = page, db, by, javascript
        *_site, self.token, position = urlsplit(page.url).path.split("/")
        self.position, self.taps, self.last_pressed = int(position), 0, None
        self.plan = box.timeline_of(self.first.item)

    @property
    def run(self):
        self.db.expire_all()
        return finding.find_run(self.db, self.token)

    @property
    def first(self):
        return slots.slot_at(self.db, self.run, self.position)

    @property
    def hand(self):
        return box.hand_at(self.db, self.run, self.first)

    def press(self, name, about=None):
        value = f"{name}:{about}" if name in ("seat", "pot", "answer") else name
        if value == self.last_pressed != "next":
            # At a test's speed it would pass for a double tap.
            self.page.wait_for_timeout(500)
        self.last_pressed = value
        if self.by == "keyboard":
            self.page.keyboard.press(KEYS.get(name) or str(about + (name == "answer")))
        else:
            getattr(self.page, self.by)(f"[name=move][value='{value}']")

    def reach(self, moment):
        """Wait for a moment of the stretch, or at one tap an action, step to it."""
        if not self.page.locator("[value=next]").is_visible():
            self.page.wait_for_function(AT_MOMENT, arg=moment)
        while (now := int(self.page.input_value("[name=moment]"))) < moment:
            self.press("next")
            expect(self.page.locator("[name=moment]")).to_have_value(str(now + 1))

    def make(self, move):
        """Make one move, and wait for the page that it leads to."""
        place = self.hand.place
        if move.entries:
            self._answer(place)
        elif move.name == "go-on":
            self.page.click("#next")
        else:
            self.reach(move.moment)
            place = self.hand.place
            if move.name != "wait":
                self.taps += 1
                self.press(move.name, move.about)
            elif self.page.locator("[value=next]").is_visible():
                self.press("next")
        expect(self.page.locator("[name=turn]")).to_have_value(str(place.turn + 1), timeout=10_000)

    def deal(self, dealer=perfect, until=lambda place: False):
        for _ in range(MOST_MOVES):
            hand = self.hand
            if hand.finished or until(hand.place):
                return
            self.make(dealer(self.plan, hand.place))
        raise AssertionError("The hand is stuck.")

    def _answer(self, place):
        duty = self.plan.stretches[place.stretch].duty
        question = self.plan.questions[playing.step_asked(self.plan, place)]
        self.taps += 1
        if not isinstance(duty, CutShares):
            give(self.page, question, question.key, self.javascript, touch=self.by == "tap")
            return
        for seat in duty.winners:
            share = str(duty.hand.table.stakes.worth(duty.award.won[seat - 1]))
            self.page.fill("[data-part=amount]" if self.javascript else f"[name=push-{duty.index}-{seat}]", share)
            if self.javascript:
                self.page.click(f".seat-tap[data-key='{seat}']")
        if not self.javascript:
            self.page.click(".pot-forms .is-primary")
