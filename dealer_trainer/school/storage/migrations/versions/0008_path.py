"""The place in each lesson, the units that a placement passed, and the help given with a question."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_EVERY_UNIT = ["cards", "stud", "razz", "high-low", "all-ins", "mistakes", "other-tables"]


def upgrade() -> None:
    op.add_column("slot", sa.Column("help", sa.Integer(), server_default="0", nullable=False))
    op.add_column("person", sa.Column("placed_in", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "lesson_place",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("finished_steps", sa.JSON(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
        sa.Column("deal", sa.Integer(), nullable=False),
        sa.Column("decision", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("person_id", "lesson", name="pk_lesson_place"),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_lesson_place_person_id", ondelete="CASCADE"),
    )
    # Daily practice dealt these people every skill and trap, and must go on doing so.
    person = sa.table("person", sa.column("id"), sa.column("placed_in", sa.JSON()))
    run = sa.table("round", sa.column("person_id"), sa.column("mode"))
    daily = sa.select(run.c.person_id).where(run.c.mode.in_(["placement", "today"]))
    op.execute(person.update().where(person.c.id.in_(daily)).values(placed_in=_EVERY_UNIT))
