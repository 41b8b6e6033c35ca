"""People, items, rounds and answers."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "person",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("token", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_person"),
        sa.UniqueConstraint("token", name="uq_person_token"),
    )
    op.create_table(
        "item",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("link", sa.String),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_item"),
        sa.UniqueConstraint("link", name="uq_item_link"),
    )
    op.create_table(
        "round",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("token", sa.String, nullable=False),
        _reference("round", "person", "CASCADE", index=True),
        sa.Column("selection", sa.JSON),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_round"),
        sa.UniqueConstraint("token", name="uq_round_token"),
    )
    op.create_table(
        "slot",
        _reference("slot", "round", "CASCADE"),
        sa.Column("position", sa.Integer, nullable=False),
        _reference("slot", "item", index=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("shown_at", sa.DateTime),
        sa.PrimaryKeyConstraint("round_id", "position", name="pk_slot"),
    )
    op.create_table(
        "answer",
        _reference("answer", "round", "CASCADE"),
        sa.Column("position", sa.Integer, nullable=False),
        _reference("answer", "person", "CASCADE"),
        _reference("answer", "item", index=True),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("skill", sa.String, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("rulebook", sa.String, nullable=False),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("given", sa.JSON, nullable=False),
        sa.Column("correct", sa.Boolean, nullable=False),
        sa.Column("traps_contained", sa.JSON, nullable=False),
        sa.Column("traps_matched", sa.JSON, nullable=False),
        sa.Column("milliseconds", sa.Integer, nullable=False),
        sa.Column("answered_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("round_id", "position", name="pk_answer"),
    )
    op.create_index("ix_answer_person_id_answered_at", "answer", ["person_id", "answered_at"])


def _reference(table: str, target: str, on_delete: str | None = None, index: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{target}_id", ondelete=on_delete)
    return sa.Column(f"{target}_id", sa.Integer, key, nullable=False, index=index)
