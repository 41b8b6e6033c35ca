"""The oldest supported browsers. ESLint and Stylelint check the scripts and styles against `.browserslistrc`."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visits import give
from tests.builders import dealt

ROOT = Path(__file__).parents[2]


def test_the_manual_names_the_browsers_that_the_linters_check():
    lines = (ROOT / ".browserslistrc").read_text("utf-8").splitlines()
    oldest = dict(line.split() for line in lines if not line.startswith("#"))
    manual = " ".join((ROOT / "docs" / "running.md").read_text("utf-8").split())
    assert "Safari and iOS {safari}, Chrome and Edge {chrome}, and Firefox {firefox}".format(**oldest) in manual
    assert (oldest["ios_saf"], oldest["edge"]) == (oldest["safari"], oldest["chrome"])


@pytest.mark.parametrize("mode", ["htmx", "cdn-down"])
def test_a_pot_is_answered_without_request_submit(visits, mode):
    page = visits.round(asked := dealt(1, skills=("split-pot",)), mode)
    page.evaluate("delete HTMLFormElement.prototype.requestSubmit")
    give(page, asked[0], asked[0].key)
    expect(page.locator("#verdict")).to_contain_text("Right")
