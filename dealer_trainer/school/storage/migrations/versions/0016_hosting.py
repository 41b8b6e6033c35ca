"""Who may practise, and the email and ID number by which an LMS knows a trainee."""

import sqlalchemy as sa
from alembic import context, op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("installation", sa.Column("members_only", sa.Boolean()))
    if not context.config.attributes["is_new"]:
        op.execute("UPDATE installation SET members_only = false")
    op.add_column("enrolment", sa.Column("email", sa.String(), nullable=False, server_default=""))
    op.add_column("enrolment", sa.Column("id_number", sa.String(), nullable=False, server_default=""))
