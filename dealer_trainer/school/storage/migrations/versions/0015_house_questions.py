"""Instructors' own questions, the topics that a class reviews, and uploads that belong to one person."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "house_question",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["person.id"], name="fk_house_question_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_house_question"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_house_question_owner_id", "house_question", ["owner_id"])
    # In place: Alembic would have SQLite copy every item for it.
    reference = "CONSTRAINT fk_item_house_question_id REFERENCES house_question (id)"
    op.execute(f"ALTER TABLE item ADD COLUMN house_question_id INTEGER {reference}")
    op.create_index("ix_item_house_question_id", "item", ["house_question_id"])
    with op.batch_alter_table("upload") as upload:
        upload.add_column(sa.Column("owner_id", sa.Integer()))
        upload.create_foreign_key("fk_upload_owner_id", "person", ["owner_id"], ["id"], ondelete="CASCADE")
        upload.create_index("ix_upload_owner_id", ["owner_id"])
    op.add_column("answer", sa.Column("topic", sa.String()))
    op.add_column("classroom", sa.Column("review_topics", sa.JSON(), nullable=False, server_default="[]"))
