"""The scripts and styles use nothing that the oldest supported browsers lack."""

import re
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visits import give
from tests.builders import dealt

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
OLDEST = {"safari_ios": 15.4, "safari": 15.4, "chrome": 108, "firefox": 121}
# Those without which a page is only plainer, or that only the projector uses, which is no phone.
HARMLESS = {"requestFullscreen", "exitFullscreen", "font-variant-emoji", "page"}


def is_everywhere(feature):
    for browser, oldest in OLDEST.items():
        support = feature["__compat"]["support"].get(browser, [])
        plain = [
            one for one in (support if isinstance(support, list) else [support]) if not {"prefix", "flags"} & {*one}
        ]
        since = [str(one["version_added"]).lstrip("≤") for one in plain]
        if not any(version == "True" or (version[0].isdigit() and float(version) <= oldest) for version in since):
            return False
    return True


def too_new(*groups):
    """The names that no supported feature has. A script does not say which object a name is on."""
    supported = defaultdict(bool)
    for group in groups:
        for name, feature in group.items():
            if "__compat" in feature:
                supported[name.removesuffix("_static")] |= is_everywhere(feature)
    return {name for name, usable in supported.items() if not usable}


def used(suffix, pattern):
    text = "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob(f"*{suffix}"))
    return set(re.findall(pattern, re.sub(r"(?m)^\s*//.*|/\*[^*]*\*/", "", text)))


def test_the_manual_names_these_browsers():
    manual = " ".join((ROOT / "docs" / "running.md").read_text("utf-8").split())
    assert "Safari and iOS {safari}, Chrome and Edge {chrome}, and Firefox {firefox}".format(**OLDEST) in manual


def test_scripts(compatibility):
    holders = compatibility["api"] | compatibility["javascript"]["builtins"]
    missing = too_new(holders, *holders.values())
    assert {"requestSubmit", "toSorted", "checkVisibility"} <= missing
    # What is called or made, and is not ours.
    ours = used(".js", r"(?:function|const|let) (\w+)") | used(".js", r"(?m)^  (\w+)\([\w, =]*\) \{$")
    assert (used(".js", r"(\w+)(?:\?\.)?\(") - ours) & missing - HARMLESS == set()


def test_styles(compatibility):
    css = compatibility["css"]
    assert "text-wrap" in too_new(css["properties"])
    assert used(".css", r"(?m)^\s+([a-z][a-z-]+):\s") & too_new(css["properties"]) - HARMLESS == set()
    # A selector with a maker's prefix is meant for one browser, and stands in a rule of its own.
    assert used(".css", r"\S::?([a-z][a-z-]+)") & too_new(css["selectors"]) - HARMLESS == set()
    assert used(".css", r"@([a-z-]+)") & too_new(css["at-rules"]) - HARMLESS == set()
    assert used(".css", r"([a-z-]+)\(") & too_new(css["types"], css["types"]["color"]) == set()


@pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
def test_a_pot_is_answered_without_request_submit(visits, mode):
    page = visits.round(asked := dealt(1, skills=("split-pot",)), mode)
    page.evaluate("delete HTMLFormElement.prototype.requestSubmit")
    give(page, asked[0], asked[0].key)
    expect(page.locator("#verdict")).to_contain_text("Right")
