"""The misses so far in a lesson's whole hand."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("lesson_place", sa.Column("missed", sa.Integer(), server_default="0", nullable=False))
