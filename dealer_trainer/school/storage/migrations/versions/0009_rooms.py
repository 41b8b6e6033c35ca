"""A room's stakes, chips and rake for a person, a class and a set; and a person's own games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("person", sa.Column("games", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("person", sa.Column("house", sa.JSON(none_as_null=True), nullable=True))
    for table in ("classroom", "drill_set"):
        op.add_column(table, sa.Column("house", sa.JSON(), server_default="{}", nullable=False))
