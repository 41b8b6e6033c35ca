"""Cutting and pushing chips by touch."""

from dataclasses import replace
from random import Random

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.dealing.script import Script
from dealer_trainer.drills.question import met
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.pots import Pot
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.i18n import translator
from dealer_trainer.school.runs.finding import find_run
from tests.browser.accessibility import CHECKS
from tests.browser.test_keyboard import press_on
from tests.browser.visits import PHONE, cut_pots, fill_pots, give, read_hand
from tests.builders import OUR_ROOM, dealt
from tests.school_builders import answers_in

# Presses the nth control on offer for each number, with Answer left out. Returns where the chips were after each.
PRESS_AT_RANDOM = """(presses) => {
  const worth = (face) => parseFloat(face) * (face.endsWith("K") ? 1000 : 1);
  const drawn = (where) => [...document.querySelectorAll(`${where} .chip`)]
    .reduce((sum, { dataset, children }) => sum + worth(dataset.face) * children.length, 0);
  const typed = (names) => [...document.querySelectorAll(names)].reduce((sum, field) => sum + Number(field.value), 0);
  const undo = document.querySelector("[data-part=undo]");
  while (!undo.disabled) undo.click();
  return presses.map((nth) => {
    const offered = [...document.querySelectorAll(".seat-tap, .by-hand button:not([data-part=type])")]
      .filter((one) => one.checkVisibility() && one.textContent !== "Answer");
    offered[nth % offered.length].click();
    const cutting = document.querySelector(".tray").checkVisibility();
    return document.querySelector(".cutter")
      ? [drawn(".wager") + drawn(".tray") + typed("[name=returned]"), drawn(".tray") - typed("[name^=pot-]")]
      : [drawn(".pot:not(.is-taken)") + (cutting ? drawn(".tray") : 0) + typed("[name^=push-]"), 0];
  });
}"""


@pytest.mark.parametrize("trap", ["quarter-missed", "ineligible-hand", "uncalled-kept", "dead-money-all-in-main"])
def test_chips_add_up_through_any_sequence_of_moves(visits, trap):
    for room in ({}, {"room": OUR_ROOM.money}):
        (question,) = dealt(1, traps=(trap,), games=("stud8",), **room)
        page, view = visits.round([question], "cdn-down"), question.situation
        total = view.hand.table.stakes.worth(
            sum((view.put_in if getattr(view.facts, "in_front", False) else put_in(view.hand)).values())
        )

        @settings(max_examples=25, phases=[Phase.generate])
        @given(st.lists(st.integers(0, 100), min_size=20, max_size=80))
        def adds_up(page, total, presses):
            # Until the first move, the form of a cut is left empty.
            found = page.evaluate(PRESS_AT_RANDOM, presses)
            assert {chips for chips, _unwritten in found} == {total}
            assert not found[-1][1] or page.locator("[data-part=undo]").is_disabled()

        adds_up(page, total)


def put_in(hand):
    return {player.seat: player.put_in for player in hand.players}


class Dealer:
    """Splits a pot with chips alone, and counts the taps."""

    def __init__(self, page, press=None):
        self.page, self.taps, self.press = page, 0, press or page.tap

    def tap(self, selector):
        self.taps += 1
        self.press(selector)

    def halve(self, odd_chip_to):
        """Halve the pile in hand. The first half comes to hand."""
        if any(int(count[1:]) % 2 for count in self.page.locator(".in-hand button").all_inner_texts()[:-1]) or (
            self.page.locator(".in-hand button").last.get_attribute("name") != "stack-0"
            and int(self.page.locator(".in-hand button").last.inner_text()[1:]) % 2
        ):
            self.tap("[data-part=change]")
        self.tap("[data-part=halve]")
        if self.page.inner_text("[data-part=ask]") == self.page.get_attribute(".pusher", "data-ask-odd"):
            self.tap(f"[name=pile-{odd_chip_to}]")

    @staticmethod
    def share(pot, side, seat):
        """What a seat wins, less the other half if it takes that too."""
        other = pot.low if side is pot.high else pot.high
        half = (sum(pot.won) + (other is pot.high)) // 2
        return pot.won[seat - 1] - half * (other == (seat,))

    def quarter(self, pot):
        for side in (pot.high, pot.low):
            for seat in side:
                self.tap(f".seat-tap[data-key='{seat}']")
            self.tap("[data-part=go]")
        self.halve(odd_chip_to=0)
        for side in (pot.high, pot.low):
            if len(side) == 2:
                self.halve(odd_chip_to=0)
            for seat in sorted(side, key=lambda seat: -self.share(pot, side, seat)):
                self.tap(f".seat-tap[data-key='{seat}']")
        self.tap("[data-part=go]")


def quartered(count):
    asked = dealt(30, traps=("quarter-missed",), games=("stud8",), level=None)
    return [one for one in asked if [len(pot.high + pot.low) for pot in one.key.pots] == [3]][:count]


@pytest.mark.parametrize(("locale", "theme"), [("en", "light"), ("fr", "dark")])
def test_chips_are_cut_by_keyboard_and_the_tray_passes_axe_at_every_step(visits, locale, theme):
    asked = [*quartered(1), *dealt(1, traps=("uncalled-kept",), level=3)]
    page = visits.round(asked, "cdn-down", PHONE, locale=locale, color_scheme=theme)
    page.evaluate(AXE_SCRIPT)

    def press(selector):
        if selector.startswith("[") and page.locator(".tray:visible").count():
            assert page.evaluate(CHECKS) == []
        press_on(page, selector)

    Dealer(page, press).quarter(asked[0].key.pots[0])
    expect(page.locator("#verdict.is-right")).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_selector(".cutter")
    cut_pots(page, asked[1], press)
    expect(page.locator("#verdict.is-right")).to_be_visible()


def test_a_quartered_pot_takes_under_twenty_taps_and_is_stored_as_if_it_were_typed(visits, db):
    asked = quartered(6)
    by_hand, typed = visits.round(asked, viewport=PHONE, has_touch=True), visits.round(asked, "no-javascript")
    # Three quarters for one player, or a share each for three.
    assert {len({*one.key.pots[0].high, *one.key.pots[0].low}) for one in asked} == {2, 3}
    for question in asked:
        (dealer := Dealer(by_hand)).quarter(question.key.pots[0])
        expect(by_hand.locator("#verdict")).to_contain_text("Right")
        assert dealer.taps < 20
        fill_pots(typed, question, question.key)
        typed.click(".pot-forms .is-primary")
        for page in (by_hand, typed):
            page.click("#next")
            expect(page.locator("#verdict")).to_have_count(0)
    stored = [
        [one.given_json for one in answers_in(db, find_run(db, page.url.split("/")[-1]))] for page in (by_hand, typed)
    ]
    assert stored[0] == stored[1] and len(stored[0]) == 6


def test_one_chip_or_a_stack_can_be_moved_to_a_new_pile_and_pushed(visits):
    question = next(one for one in dealt(9, traps=("tie-missed",), games=("stud",)) if len(one.key.pots) == 1)
    page, (first, second) = visits.round([question], viewport=PHONE, has_touch=True), question.key.pots[0].high
    for control in (f".seat-tap[data-key='{first}']", f".seat-tap[data-key='{second}']", "[data-part=go]"):
        page.tap(control)
    chip, height = max(question.view(translator("en")).rack.mix(pot_of(question)), key=lambda stack: stack.height)
    stack = page.locator(f".in-hand button:has(.is-{chip.colour})")
    for _ in range(2):
        stack.tap()
    page.tap(".new-pile")
    expect(page.locator("[name=pile-0]")).to_have_accessible_name(f"Pile: {chip.value:,}")
    stack.tap()
    page.tap(f".seat-tap[data-key='{second}']")
    expect(page.locator(f"[data-seat='{second}'] .tag")).to_contain_text(f"+{chip.value * (height - 1):,}")


@pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
@pytest.mark.parametrize("trap", ["quarter-missed", "one-side-pot"])
def test_a_hint_a_reload_and_a_change_of_language_keep_the_cut_and_its_undo(visits, mode, trap):
    asked = dealt(2, traps=(trap,), games=("stud8",), level=3)
    page, pot = visits.round(asked, mode, PHONE), asked[0].key.pots[-1]
    taps = pot.eligible[:1] if trap == "one-side-pot" else [*pot.high, "go", *pot.low, "go", "halve"]
    for tap in taps:
        page.click(f"[data-part={tap}]" if isinstance(tap, str) else f".seat-tap[data-key='{tap}']")
    chips = page.locator(".tray i").count()
    page.get_by_role("button", name="Hint").click()
    page.wait_for_selector("#hint")

    def in_french():
        page.click(".options-menu summary")
        page.get_by_role("link", name="Français").click()

    for go_on in (page.reload, in_french, page.reload):
        expect(page.locator(".tray i")).to_have_count(chips)
        go_on()
    for _tap in taps:
        page.click("[data-part=undo]")
    expect(page.locator("[data-part=undo]")).to_be_disabled()
    give(page, asked[0], asked[0].key)
    page.click("#next")
    expect(page.locator("[data-part=undo]")).to_be_disabled()


def test_two_piles_are_never_pushed_as_one_and_a_seat_is_paid_only_from_this_pot(visits):
    question = next(
        one for one in dealt(9, traps=("ineligible-hand",), games=("stud8",), level=3) if not one.key.pots[2:]
    )
    page, (first, second, *_) = visits.round([question]), question.situation.awards[1].pot.eligible
    for control in (first, "go", "no-low", first, "go", second, "go"):
        page.click(f"[data-part={control}]" if isinstance(control, str) else f".seat-tap[data-key='{control}']")
    expect(page.locator(f"[data-seat='{first}'] .tag")).to_have_text("High")
    page.click("[data-part=change]")
    page.click("[data-part=halve]")
    page.locator(".in-hand button").first.click()
    page.click(f".seat-tap[data-key='{first}']")
    page.press("[data-part=amount]", "Enter")
    expect(page.locator("[data-part=problem]")).to_have_text("Type a share, or cut the pile.")


def test_what_a_cut_leaves_over_is_not_pushed_in_place_of_a_share(visits):
    asked = dealt(30, traps=("quarter-missed",), games=("stud8",), level=None)
    question = next(
        one for one in asked if not one.key.pots[1:] and one.view(translator("en")).pots[0].amount % 10 == 5
    )
    page, pot = visits.round([question]), question.key.pots[0]
    for control in (*pot.high, "go", *pot.low, "go", "halve", pot.high[0]):
        page.click(f"[data-part={control}]" if isinstance(control, str) else f".seat-tap[data-key='{control}']")
    expect(page.locator("[data-part=problem]")).to_contain_text("Some chips are not cut yet.")
    expect(page.locator(f"[data-seat='{pot.high[0]}'] .tag")).not_to_contain_text("+")


def pot_of(question):
    return question.situation.hand.table.stakes.worth(sum(question.key.pots[0].won))


def test_one_all_in_is_cut_in_at_most_eight_taps_and_a_high_hand_is_read_in_three(visits):
    cuts = [one for level in (1, 3) for one in dealt(20, skills=("side-pots",), level=level) if not one.key.pots[2:]]
    asked = [*cuts[:2], *cuts[-2:], *dealt(2, skills=("read-hand",), games=("stud", "razz"))]
    assert {one.situation.is_counted for one in asked[:4]} == {False, True}
    page = visits.round(asked, viewport=PHONE, has_touch=True)
    for question in asked:
        dealer = Dealer(page)
        if question.skill.id == "side-pots":
            cut_pots(page, question, dealer.tap)
        else:
            expect(page.locator(".card:has(b)")).to_have_count(7)
            read_hand(page, question, question.key, dealer.tap)
        expect(page.locator("#verdict")).to_contain_text("Right")
        assert dealer.taps <= (8 if question.skill.id == "side-pots" else 3)
        page.tap("#next")
        expect(page.locator("#verdict")).to_have_count(0)


def test_a_miscounted_main_pot_is_graded_as_it_was_given(visits, db):
    question = next(
        one for one in dealt(20, skills=("side-pots",), level=3) if not (one.key.pots[2:] or one.key.returned)
    )
    main, side = question.key.pots
    given = replace(question.key, pots=(Pot(main.amount - 1, main.eligible), Pot(side.amount + 1, side.eligible)))
    page = visits.round([question], viewport=PHONE)
    cut_pots(page, replace(question, key=given), page.click)
    expect(page.locator("#verdict.is-wrong")).to_be_visible()
    assert [one.given for one in answers_in(db, find_run(db, page.url.split("/")[-2]))] == [given]


def test_side_pots_are_cut_by_touch(visits):
    traps = ("uncalled-kept", "one-side-pot", "dead-money-all-in-main", "all-in-plays-for-all")
    asked = [one for trap in traps for one in dealt(1, traps=(trap,), level=2)]
    # In a whole hand, a pot may already have been closed.
    rng, room = Random(1), Room(DEFAULT_RULEBOOK, ("stud",))
    script = Script(room, rng, fewest=5)
    for seat, street in zip(script.cast(4), (3, 5), strict=False):
        script.all_in_by(seat, street)
    cuts = [one for hand in script.moments() for one in SKILLS["side-pots"].situations(hand)]
    asked.append(met(SKILLS["side-pots"], cuts[1]))
    page = visits.round(asked, viewport=PHONE, has_touch=True)
    for question in asked:
        cut_pots(page, question, page.tap)
        expect(page.locator("#verdict")).to_contain_text("Right")
        page.tap("#next")
        expect(page.locator("#verdict")).to_have_count(0)
