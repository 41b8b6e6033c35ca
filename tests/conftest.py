import pytest
from hypothesis import settings

from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def engine(tmp_path):
    opened = open_database(tmp_path)
    yield opened
    opened.dispose()


@pytest.fixture
def app(tmp_path, engine):
    made = create_app(Settings(tmp_path), engine)
    made.config.update(TESTING=True, SEED=1)
    return made
