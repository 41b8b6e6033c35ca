"""Whole hands, auditions, and closing the ruling desk."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("assignment") as batch_op:
        batch_op.add_column(sa.Column("closes_desk", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("item") as batch_op:
        batch_op.add_column(sa.Column("whole", sa.JSON(), nullable=True))

    with op.batch_alter_table("round") as batch_op:
        batch_op.add_column(sa.Column("mode", sa.String(), server_default="drill", nullable=False))
