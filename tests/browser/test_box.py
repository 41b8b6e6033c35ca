"""Whole hands in a browser: by touch, by keyboard and by plain forms, and through a reload and a bad network."""

from itertools import pairwise
from random import Random

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands import duties, playing
from dealer_trainer.drills.hands.turn import Move
from dealer_trainer.drills.hands.whole_hand import Surprises, deal_hand
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.i18n import translator
from dealer_trainer.school.accounts import guests
from dealer_trainer.school.runs import marks, starting
from dealer_trainer.school.runs.box import timeline_of
from dealer_trainer.school.runs.modes import GUIDED, WHOLE_HAND
from dealer_trainer.school.storage.tables import Item
from dealer_trainer.web.box import pages
from dealer_trainer.web.request.paces import PACES
from tests.browser.accessibility import CHECKS
from tests.browser.geometry import HIGH_STAKES, faults
from tests.browser.in_the_box import Seated
from tests.browser.visits import DESKTOP, PHONE, SIDEWAYS
from tests.builders import OUR_ROOM, committed
from tests.dealers import perfect

STUD = Room(DEFAULT_RULEBOOK, ("stud",))
LATENCY = 300
# Notes when each moment is put on the table, and when each move leaves. Every request then takes this much longer.
SLOW_NETWORK = f"""() => {{
  window.seen = [];
  const note = (what) => seen.push([what, performance.now()]);
  const [stretch, moment] = ["#play", "[name=moment]"];
  new MutationObserver(() => {{
    const now = `${{document.querySelector(stretch).dataset.stretch}} ${{document.querySelector(moment).value}}`;
    if (now !== window.last) note((window.last = now));
  }}).observe(document.querySelector("#box"), {{ childList: true, subtree: true }});
  const quick = fetch;
  window.fetch = async (address, options) => {{
    note(options.body.get("move"));
    await new Promise((resolve) => setTimeout(resolve, {LATENCY}));
    return quick(address, options);
  }};
}}"""
# As iOS: nothing is heard until something has been spoken inside a tap.
IOS_VOICE = """
  window.heard = [];
  let isUnlocked = false;
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
  Object.defineProperty(window, "speechSynthesis", { value: {
    getVoices: () => [{ lang: "en-GB" }],
    cancel() {},
    speak({ text }) {
      isUnlocked ||= window.event?.type === "click";
      if (isUnlocked && text) heard.push(text);
    },
  } });
  localStorage.speaks = "yes";
"""


@pytest.fixture
def sit(visits, db):
    """Open one hand that is as `wanted`, at a pace."""

    def sit(pace="tap", room=STUD, kind="showdown", mode=WHOLE_HAND, wanted=lambda plan: True, by="click", **browser):
        rng, person = Random(1), committed(db, guests.add_guest)
        hands = (Item.of_hand(deal_hand(room, kind, rng, Surprises(1, 1))) for _ in range(80))
        item = next(one for one in hands if wanted(timeline_of(one)))
        run = committed(db, starting.start, person, starting.NewRun(mode, [item]))
        script, way = browser.pop("script", None), browser.pop("way", "cdn-down")
        page = visits.as_person(person, way, browser.pop("viewport", PHONE), **browser)
        if script:
            page.add_init_script(script)
        page.goto(f"/box/{run.token}/1?pace={pace}")
        return Seated(page, db, by, way != "no-javascript")

    return sit


@pytest.fixture
def brisk(monkeypatch):
    """The players hurry, and the dealer has one second to stop them."""
    monkeypatch.setitem(PACES, "fast", PACES["fast"]._replace(seconds=0.05))
    monkeypatch.setattr(pages, "SECONDS_TO_STOP", 1)


def is_perfect(db, seated):
    score = marks.result(db, seated.run).score
    return score.right == score.out_of == len(seated.plan.questions)


def has(duty):
    return lambda plan: any(isinstance(stretch.duty, duty) for stretch in plan.stretches)


def has_a_timed_error(plan):
    return any(one.error and one.error.is_timed and one.watch.moment > 1 for one in plan.stretches)


def test_hands_of_stud_are_dealt_by_touch_from_practise_in_thirty_taps_and_follow_one_another(visits, db, brisk):
    page = visits.page("htmx", PHONE, has_touch=True, reduced_motion="no-preference")
    page.goto("/room?pace=fast")
    page.locator("summary", has_text="Games").click()
    for game in ("razz", "stud8"):
        page.uncheck(f"[name=game][value={game}]")
    page.get_by_role("button", name="Save").click()
    page.goto("/practise")
    page.tap("form[action$='/box'] button")
    expect(page.locator("#stage .card b").first).to_be_visible()
    Seated(page, db, "tap").deal()
    page.get_by_role("button", name="Deal with no prompts").tap()
    expect(page.locator(".bar")).to_contain_text("Hand 1 of 3")
    seated = Seated(page, db, "tap")
    seated.deal()
    # With the two that the first hand is spared.
    assert seated.taps + 2 <= 30
    expect(page.locator(".bar")).to_contain_text("Hand 2 of 3")
    assert all(mark.right for mark in marks.marks_in(db, seated.run)[: len(seated.plan.questions)])


def test_a_split_game_with_a_side_pot_and_a_rake_is_dealt_by_keyboard_in_french(db, sit):
    room = OUR_ROOM.with_games("stud8")
    seated = sit(
        room=room, kind="all-in", wanted=has(duties.AnswerPlayer), by="keyboard", viewport=DESKTOP, locale="fr"
    )
    seated.deal()
    assert is_perfect(db, seated)
    seated.page.keyboard.press("Enter")
    expect(seated.page.locator(".box-figures")).to_contain_text("Erreurs repérées")


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_a_banner_takes_no_more_than_its_own_height_from_the_table(app, sit, monkeypatch, viewport):
    page = sit(viewport=viewport).page
    without = page.locator(".felt").bounding_box()
    monkeypatch.setitem(app.config, "SIMULATED", True)
    page.reload()
    felt, banner = (page.locator(part).bounding_box() for part in (".felt", ".simulated"))
    assert felt["height"] >= without["height"] - banner["height"] - 8
    assert felt["y"] + felt["height"] <= viewport["height"]


def test_without_javascript_a_hand_is_dealt_at_one_tap_an_action(db, sit):
    seated = sit("normal", way="no-javascript", locale="fr")
    seated.deal()
    assert is_perfect(db, seated)


def test_a_reload_and_a_cut_network_lose_nothing_and_replay_nothing(db, sit):
    seated = sit(wanted=has_a_timed_error)
    page = seated.page
    seated.deal(until=lambda place: seated.plan.stretches[place.stretch].error)
    moment = seated.plan.stretches[seated.hand.place.stretch].watch.moment
    seated.reach(moment)
    page.reload()
    expect(page.locator("[name=moment]")).to_have_value(str(moment))
    page.context.set_offline(True)
    seated.press("stop")
    expect(page.locator("#not-sent")).to_contain_text("nothing is lost")
    page.context.set_offline(False)
    expect(page.locator(".box-prompt")).to_contain_text("Tap the seat that you stopped it for.")
    expect(page.locator("#not-sent")).to_be_hidden()
    page.reload()
    seated.deal()
    assert is_perfect(db, seated)


def test_with_300_ms_of_latency_play_keeps_its_beat_and_an_error_its_three_seconds(sit):
    """The page's clock is stepped by the test, so that a busy machine cannot move these times."""
    seated = sit(wanted=has_a_timed_error)
    page, plan = seated.page, seated.plan
    at = next(place for place, stretch in enumerate(plan.stretches) if stretch.error)
    seated.deal(until=lambda place: place.stretch == at)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto("?".join([page.url.partition("?")[0], "pace=fast"]))
    page.evaluate(SLOW_NETWORK)
    count = len(plan.stretches[at].moments)
    for _ in range(count * 6 + 30):
        page.clock.run_for(100)
    names, times = zip(*page.evaluate("seen"), strict=True)
    assert names == (*(f"{at} {moment}" for moment in range(1, count)), "wait")
    assert {round(later - sooner) for sooner, later in pairwise(times[:-1])} == {600}
    assert times[-1] - times[-2] >= 3000
    page.clock.run_for(LATENCY)
    expect(page.locator("#verdict")).to_contain_text("play went on")


def test_taps_made_ahead_of_a_slow_network_all_count_and_a_double_tap_counts_once(db, sit):
    seated = sit()
    stretches = seated.plan.stretches
    at = next(
        at
        for at in range(3, 20)
        if [type(one.duty) for one in stretches[at : at + 2]] == [duties.BringBetsIn, duties.Burn]
    )
    seated.deal(until=lambda place: place.stretch == at)
    seated.reach(len(stretches[at].moments) - 1)
    seated.page.evaluate(SLOW_NETWORK)
    seated.page.evaluate(
        "['bets-in', 'burn', 'deal', 'deal'].forEach((move) => box.querySelector(`[value=${move}]`).click())"
    )
    expect(seated.page.locator("#play")).to_have_attribute("data-stretch", str(at + 3))
    assert [name for name, _time in seated.page.evaluate("seen") if " " not in name] == ["bets-in", "burn", "deal"]


def test_calls_are_heard_on_a_phone_that_speaks_only_after_speaking_inside_a_tap(sit):
    seated = sit(script=IOS_VOICE, has_touch=True, by="tap")
    seated.deal(until=lambda place: seated.plan.stretches[place.stretch].moments[0].hand.street == 4)
    assert "to bring it in." in " ".join(seated.page.evaluate("heard"))


@pytest.mark.parametrize(
    ("locale", "theme", "mode", "kind"), [("fr", "dark", GUIDED, "all-in"), ("en", "light", WHOLE_HAND, "short-deck")]
)
def test_every_screen_of_a_full_table_fits_both_phones_and_passes_axe(sit, locale, theme, mode, kind):
    room = Room(DEFAULT_RULEBOOK, ("stud8",), players=8, only_stakes=HIGH_STAKES)
    seated = sit(room=room, kind=kind, mode=mode, wanted=has(duties.AnswerPlayer), locale=locale, color_scheme=theme)
    page, found, checked = seated.page, [], set()
    page.evaluate(AXE_SCRIPT)
    while not (hand := seated.hand).finished:
        move = perfect(seated.plan, hand.place)
        if playing.step_asked(seated.plan, hand.place) is None:
            seated.reach(move.moment)
        screen = (type(seated.plan.stretches[hand.place.stretch].duty).__name__, hand.place.stage)
        # First as it came, since a change of size fits the table again.
        for size in (PHONE, SIDEWAYS, DESKTOP, PHONE):
            page.set_viewport_size(size)
            found += faults(page, f"{hand.place.stretch} {screen} at {size['width']}", open_question=True)
        if screen not in checked:
            found += page.evaluate(CHECKS)
            checked.add(screen)
        seated.make(move)
    assert not found, "\n".join(found)


def test_a_player_who_asks_how_much_shows_the_short_stack_that_limits_their_raise(sit):
    def is_asked_by_a_short_stack(stretch):
        if not isinstance(stretch.duty, duties.AnswerPlayer):
            return False
        return "behind" in stretch.moments[-1].draw(translator("en")).table.seats[stretch.duty.seat - 1].standing

    seated = sit(kind="all-in", wanted=lambda plan: any(map(is_asked_by_a_short_stack, plan.stretches)))
    stretches = seated.plan.stretches
    seated.deal(until=lambda place: is_asked_by_a_short_stack(stretches[place.stretch]))
    stretch = stretches[seated.hand.place.stretch]
    seated.reach(len(stretch.moments) - 1)
    for part in (".bubble", ".standing"):
        expect(seated.page.locator(f"[data-seat='{stretch.duty.seat}'] {part}")).to_be_visible()
    assert not faults(seated.page, "asking", open_question=True)


def test_a_tap_on_the_table_before_the_players_have_finished_is_answered(sit):
    seated = sit()
    seated.deal(until=lambda place: len(seated.plan.stretches[place.stretch].moments) > 2)
    seated.press("stub")
    expect(seated.page.locator(".box-too-soon")).to_be_visible()
    seated.press("next")
    expect(seated.page.locator(".box-too-soon")).to_be_hidden()


def test_a_mistake_freezes_the_table_until_it_has_been_read(db, sit):
    seated = sit(has_touch=True)
    seated.deal(until=lambda place: isinstance(seated.plan.stretches[place.stretch].duty, duties.Burn))
    seated.make(Move("deal"))
    expect(seated.page.locator("#verdict")).to_contain_text("You dealt without burning a card.")
    assert not faults(seated.page, "mistake")
    seated.make(Move("go-on"))
    seated.deal()
    assert marks.result(db, seated.run).score.right == len(seated.plan.questions) - (not seated.hand.slips)
