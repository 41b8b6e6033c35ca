import re
from itertools import cycle

from tests.browser.accessibility import CHECKS, LOOKS, Inspector, pages


def test_every_page_passes_axe_has_large_targets_and_fits_its_width(visits, db):
    """Each page in one look; the accessibility benchmark tries them all."""
    inspector, stops = Inspector(visits), pages(visits.app, db)
    found = [one for stop, look in zip(stops, cycle(LOOKS)) for one in inspector.violations(stop, look)]
    assert not found, "\n".join(found)


def test_each_check_finds_its_fault(visits):
    page = Inspector(visits).page
    page.goto("/join")
    page.locator("main").evaluate(
        """main => {
          main.innerHTML = '<h1>Faults</h1><img><p><a href="/">alone</a></p><p>In a <a href="/">sentence</a>.</p>';
          main.style.minWidth = "2000px";
        }"""
    )
    found = page.evaluate(CHECKS)
    assert [re.match(r"[a-z-]+", one)[0] for one in found] == ["image-alt", "target", "sideways"]
    assert "alone" in found[1]
