import pytest

from tests.web.house.writing import Author


@pytest.fixture
def author(app):
    return Author(app)
