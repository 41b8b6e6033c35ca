"""The site on a phone's home screen, and keeping that screen awake."""

from tests.browser.visits import PHONE, visit
from tests.school_builders import hands_to_deal, live_round, school, sit

# Headless Chromium has no screen to keep awake.
COUNTED_LOCKS = """window.held = 0;
navigator.wakeLock.request = async () => {
  if (window.refused) throw new DOMException("Low battery", "NotAllowedError");
  window.held += 1;
  return (window.lock = { released: false, async release() { window.held -= !this.released; this.released = true; } });
};"""


def test_chromium_reads_the_manifest_and_its_icons_are_the_size_that_it_says(visits):
    page = visits.page("cdn-down", PHONE)
    page.goto("/learn/glossary")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = read["manifest"]
    assert read["errors"] == [] and manifest["display"] == "kStandalone"
    assert manifest["startUrl"] == manifest["scope"] == f"{visits.url}/"
    measure = """async (src) => {
      const image = await createImageBitmap(await (await fetch(src)).blob());
      return `${image.width}x${image.height}`;
    }"""
    assert [page.evaluate(measure, icon["url"]) for icon in manifest["icons"]] == ["192x192", "512x512", "512x512"]


def test_the_screen_is_kept_awake_in_the_box_an_exam_and_a_live_round_and_nowhere_else(visits, db):
    made = school(db, count=2)
    trainee = made.trainees[0]
    box = f"/box/{hands_to_deal(db, trainee.person).token}/1"
    live = f"/class/live/{live_round(db, made.classroom, made.quiz, steps=1).id}"
    exam = f"/exams/{sit(db, made.assignment, trainee, '', submit=False).token}/1"
    page = visits.as_person(trainee.person, "cdn-down", PHONE)
    page.add_init_script(COUNTED_LOCKS)
    for address in (box, live, exam):
        page.goto(address)
        page.wait_for_function("() => held === 1")
        # As when the phone has shown another app.
        page.evaluate("lock.release().then(() => document.dispatchEvent(new Event('visibilitychange')))")
        page.wait_for_function("() => held === 1")
        visit(page, "/learn")
        page.wait_for_function("() => held === 0")
    page.evaluate("window.refused = true")
    visit(page, exam)
    page.evaluate("window.refused = false")
    page.click(".tally")
    page.wait_for_function("() => held === 1")
