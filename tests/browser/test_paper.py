import re

import pytest
from playwright.sync_api import expect

from dealer_trainer.i18n import translator
from dealer_trainer.web.teach.paper import content_policy, render_paper
from tests.builders import dealt

# A PDF lists where each link's target fell, which tells the page and column without a PDF reader.
MARK_ENDS = """() => document.querySelectorAll("article").forEach((item, index) => {
    const mark = name => `<a id="${name}" href="#${name}" style="display: block; height: 1px"></a>`;
    item.insertAdjacentHTML("afterbegin", mark(`top${index}`));
    item.insertAdjacentHTML("beforeend", mark(`end${index}`));
})"""


def paper(language, key):
    versions = {letter: dealt(15, seed, level=3, players=8) for seed, letter in enumerate("AB")}
    return render_paper("Quiz", versions, translator(language), key=key)


@pytest.fixture
def page(chromium):
    opened = chromium.new_page(viewport={"width": 360, "height": 640})
    yield opened
    opened.close()


@pytest.mark.parametrize("key", [False, True])
@pytest.mark.parametrize(("size", "language"), [("A4", "en"), ("Letter", "fr")])
def test_pages_hold_several_whole_questions_of_one_version(page, size, language, key):
    page.set_content(paper(language, key))
    page.evaluate(MARK_ENDS)
    found = re.findall(r"/(top|end)(\d+) \[(\d+) 0 R /XYZ ([\d.]+)", page.pdf(format=size).decode("latin-1"))
    places = {(end, int(index)): (sheet, round(float(left))) for end, index, sheet, left in found}
    tops, ends = ([places[end, index] for index in range(30)] for end in ("top", "end"))
    assert tops == ends
    first, second = ({sheet for sheet, _left in version} for version in (tops[:15], tops[15:]))
    assert first.isdisjoint(second)
    assert len(first | second) <= 10


@pytest.mark.parametrize("key", [False, True])
def test_it_fits_a_phone_and_needs_nothing_but_its_own_style(page, key):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    policy = f"""<meta http-equiv="Content-Security-Policy" content="{content_policy()}">"""
    page.set_content(paper("fr", key).replace("<head>", "<head>" + policy))
    expect(page.locator("article").first).to_have_css("break-inside", "avoid")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert complaints == []


def test_red_suits_print_hollow_and_black_suits_solid(page):
    page.set_content(paper("en", key=False))
    page.emulate_media(media="print")
    for suit, fill in enumerate(["rgb(0, 0, 0)", "none", "none", "rgb(0, 0, 0)"]):
        expect(page.locator(f".suit-{suit} use").first).to_have_css("fill", fill)
