from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from dealer_trainer.school.data_folder import secret
from dealer_trainer.school.tables import Base


def test_the_migrations_build_exactly_the_tables_in_use(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_the_secret_is_made_once_for_each_folder(tmp_path):
    (other := tmp_path / "other").mkdir()
    assert secret(tmp_path) == secret(tmp_path) != secret(other)
    assert len(secret(tmp_path)) == 64
