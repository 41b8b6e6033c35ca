"""Own plans and target times, presenting with no class, a new placement, and each answer's house rules."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    _plans()
    _rounds_with_no_class()
    _placements_under_way()
    _house_rules_of_answers()
    # They were worked out by the earlier rule of readiness, and have its shape.
    op.execute("UPDATE enrolment SET board_row = NULL")


def _plans() -> None:
    op.add_column("person", sa.Column("targets", sa.JSON(none_as_null=True)))
    op.add_column("person", sa.Column("goal", sa.JSON(none_as_null=True)))
    op.create_table(
        "plan_day",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("held_on", sa.Date(), nullable=False),
        sa.Column("lessons", sa.JSON(), nullable=False),
        sa.Column("questions", sa.Integer(), nullable=False),
        sa.Column("hands", sa.Integer(), nullable=False),
        sa.Column("audition", sa.Boolean(), nullable=False),
        sa.Column("practice_id", sa.Integer()),
        sa.Column("box_id", sa.Integer()),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_plan_day_person_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["practice_id"], ["round.id"], name="fk_plan_day_practice_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["box_id"], ["round.id"], name="fk_plan_day_box_id", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name="pk_plan_day"),
        sqlite_autoincrement=True,
    )
    for column in ("person_id", "practice_id", "box_id"):
        op.create_index(f"ix_plan_day_{column}", "plan_day", [column])


def _rounds_with_no_class() -> None:
    # SQLite makes the table anew, and would then give out the ids of deleted rounds again.
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    if on_sqlite:
        op.execute("UPDATE sqlite_sequence SET name = 'earlier' WHERE name = 'live_round'")
    with op.batch_alter_table("live_round", table_kwargs={"sqlite_autoincrement": True}) as table:
        table.alter_column("classroom_id", existing_type=sa.Integer(), nullable=True)
        table.add_column(sa.Column("host_id", sa.Integer()))
        table.create_foreign_key("fk_live_round_host_id", "person", ["host_id"], ["id"], ondelete="CASCADE")
        table.create_index("ix_live_round_host_id", ["host_id"])
    if on_sqlite:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'live_round'")
        op.execute("UPDATE sqlite_sequence SET name = 'live_round' WHERE name = 'earlier'")


def _placements_under_way() -> None:
    """Their answers were to other questions than today's placement asks, so each ends with those already dealt."""
    begun = "mode = 'climb' AND submitted_at IS NULL AND EXISTS (SELECT 1 FROM answer WHERE round_id = round.id)"
    dealt = "(SELECT count(*) FROM slot WHERE round_id = round.id)"
    ended = f"(SELECT CASE WHEN count(*) = {dealt} THEN max(answered_at) END FROM answer WHERE round_id = round.id)"
    op.execute(f"UPDATE round SET mode = 'placement', length = {dealt}, submitted_at = {ended} WHERE {begun}")


def _house_rules_of_answers() -> None:
    """An answer said only that it had house rules. Its question has them in full."""
    answer = sa.table("answer", sa.column("item_id"), sa.column("rulebook", sa.String))
    item = sa.table("item", sa.column("id"), sa.column("steps", sa.JSON))
    unnamed = answer.c.rulebook.like("%+house")
    connection = op.get_bind()
    for item_id in connection.scalars(sa.select(answer.c.item_id).where(unnamed).distinct()).all():
        steps = connection.execute(sa.select(item.c.steps).where(item.c.id == item_id)).scalar_one()
        rules = steps[0]["rules"]
        settings = {name: value for name, value in rules.items() if name not in ("base", "name")}
        key = f"{rules['base']}+{json.dumps(settings)}"
        connection.execute(answer.update().where(answer.c.item_id == item_id, unnamed).values(rulebook=key))
