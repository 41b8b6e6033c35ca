"""Real Chromium against a real server. The CDN's request is answered from the npm package."""

import os
import shutil
import subprocess
import tarfile
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from dealer_trainer.web.settings import HTMX_URL
from tests.browser.visits import NO_CHROMIUM, Visits, chromium_path


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def chromium():
    if not (path := chromium_path()):
        missing(NO_CHROMIUM)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def from_npm(folder, package, path):
    """One file of a package."""
    npm = shutil.which("npm")
    if (
        not npm
        or subprocess.run([npm, "pack", "--prefer-offline", package], cwd=folder, capture_output=True).returncode
    ):
        missing(f"npm could not fetch {package}")
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        return archive.extractfile(f"package/{path}").read()


@pytest.fixture(scope="session")
def htmx(tmp_path_factory):
    return from_npm(tmp_path_factory.mktemp("htmx"), HTMX_URL.split("/")[4], "dist/htmx.min.js")


@pytest.fixture
def visits(app, chromium, htmx):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    opened = Visits(app, chromium, f"http://127.0.0.1:{server.port}", htmx)
    yield opened
    opened.close()
    server.shutdown()
    server.server_close()
    assert opened.errors == []
