"""The versions of the schema that this release knows."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from ...errors import Refusal
from ...i18n import N_


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "dealer_trainer.school.storage:migrations")
    return config


@cache
def known() -> tuple[str, ...]:
    """Every revision's id, newest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions())


def refuse_newer(revision: str) -> None:
    if revision not in known():
        raise Refusal(N_("The database is from a newer release of Dealer Trainer. Upgrade to use it."))


def current(connection: Connection) -> str | None:
    """A database's revision; None for a new one."""
    if revision := MigrationContext.configure(connection).get_current_revision():
        refuse_newer(revision)
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = alembic_config()
    config.attributes["connection"] = connection
    config.attributes["is_new"] = current(connection) is None
    command.upgrade(config, revision)
