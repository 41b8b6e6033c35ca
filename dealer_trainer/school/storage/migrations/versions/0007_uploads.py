"""Uploads that wait to be looked through, surnames, and used slips."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("enrolment", sa.Column("surname", sa.String(), nullable=True))
    op.add_column("enrolment", sa.Column("used_slip", sa.String(), nullable=True))
    op.create_index("ix_enrolment_used_slip", "enrolment", ["used_slip"])
    op.create_table(
        "upload",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("classroom_id", sa.Integer(), nullable=True),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("token", name="pk_upload"),
        sa.ForeignKeyConstraint(["classroom_id"], ["classroom.id"], name="fk_upload_classroom_id", ondelete="CASCADE"),
    )
    op.create_index("ix_upload_expires_at", "upload", ["expires_at"])
