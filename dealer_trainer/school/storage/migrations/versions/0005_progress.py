"""Progress, target times and idle guests."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("answer") as batch_op:
        batch_op.add_column(sa.Column("target_milliseconds", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("learned", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.create_index("ix_answer_person_id_learned", ["person_id", "learned"])

    with op.batch_alter_table("classroom") as batch_op:
        batch_op.add_column(sa.Column("targets", sa.JSON(), nullable=True))

    with op.batch_alter_table("person") as batch_op:
        batch_op.add_column(sa.Column("active_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("learner", sa.JSON(), nullable=True))
        batch_op.create_index("ix_person_active_at", ["active_at"])

    with op.batch_alter_table("slot") as batch_op:
        batch_op.add_column(sa.Column("why", sa.JSON(), nullable=True))

    # Guests from before there was an expiry start their idle time now.
    person = sa.table("person", sa.column("active_at", sa.DateTime))
    op.execute(person.update().values(active_at=datetime.now(UTC).replace(tzinfo=None)))
