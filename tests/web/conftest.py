import pytest

from tests.web.client import Browser


@pytest.fixture
def browser(app):
    return Browser(app)
