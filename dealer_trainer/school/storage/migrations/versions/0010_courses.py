"""Courses, live rounds, table tests and records of completion; archived classes, and their checklist and weights."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.sql.schema import SchemaItem

revision = "0010"
down_revision = "0009"

_JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("classroom", sa.Column("archived_at", sa.DateTime()))
    op.add_column("classroom", sa.Column("checklist", _JSON))
    op.add_column("classroom", sa.Column("weights", _JSON))
    op.add_column("enrolment", sa.Column("board_row", _JSON))
    op.add_column("drill_set", sa.Column("of_course", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("drill_set", sa.Column("lessons", _JSON, server_default="[]", nullable=False))
    _courses()
    _live_rounds()
    _assessments()


def _courses() -> None:
    _numbered_table(
        "course",
        *_required(title=sa.String, weekdays=sa.JSON, exams_open_at=sa.Time),
        _reference("course", "owner_id", "person", None, nullable=True),
        _reference("course", "classroom_id", "classroom", "CASCADE", nullable=True, index=False),
        sa.Column("checklist", _JSON),
        sa.Column("weights", _JSON),
        sa.UniqueConstraint("classroom_id", name="uq_course_classroom_id"),
    )
    _numbered_table(
        "course_day",
        _reference("course_day", "course_id", "course", "CASCADE"),
        *_required(number=sa.Integer, title=sa.String, note=sa.String, lessons=sa.JSON, table_test=sa.Boolean),
        sa.Column("held_on", sa.Date()),
    )
    _numbered_table(
        "activity",
        _reference("activity", "day_id", "course_day", "CASCADE"),
        *_required(kind=sa.String, source=sa.String, count=sa.Integer, pass_mark=sa.Integer, attempts=sa.Integer),
        *_required(own_deals=sa.Boolean, keep_best=sa.Boolean),
        sa.Column("minutes", sa.Integer()),
        _reference("activity", "set_id", "drill_set", None, nullable=True),
        _reference("activity", "assignment_id", "assignment", "CASCADE", nullable=True),
        sa.Column("dealt_for", sa.String()),
        sa.Column("dealt_items", _JSON),
    )


def _live_rounds() -> None:
    _numbered_table(
        "live_round",
        _reference("live_round", "classroom_id", "classroom", "CASCADE"),
        _reference("live_round", "set_id", "drill_set", "SET NULL", nullable=True),
        *_required(title=sa.String, top_five=sa.Boolean, length=sa.Integer, position=sa.Integer),
        *_required(revealed=sa.Boolean, ended=sa.Boolean, version=sa.Integer, moved_at=sa.DateTime),
        sa.Column("countdown_seconds", sa.Integer()),
    )
    _numbered_table(
        "live_question",
        _reference("live_question", "live_id", "live_round", "CASCADE"),
        _reference("live_question", "item_id", "item", None),
        *_required(position=sa.Integer),
    )
    op.create_table(
        "live_place",
        _reference("live_place", "live_id", "live_round", "CASCADE", index=False),
        _reference("live_place", "enrolment_id", "enrolment", "CASCADE"),
        _reference("live_place", "round_id", "round", "SET NULL", nullable=True),
        sa.Column("waiting_answer", _JSON),
        *_required(milliseconds=sa.Integer),
        sa.PrimaryKeyConstraint("live_id", "enrolment_id", name="pk_live_place"),
    )


def _assessments() -> None:
    _numbered_table(
        "table_test",
        _reference("table_test", "enrolment_id", "enrolment", "CASCADE"),
        *_required(instructor=sa.String, started_at=sa.DateTime, released=sa.Boolean),
    )
    op.create_table(
        "table_test_line",
        _reference("table_test_line", "test_id", "table_test", "CASCADE", index=False),
        *_required(place=sa.Integer, name=sa.String, look_for=sa.String, weight=sa.Integer, note=sa.String),
        sa.Column("mark", sa.Integer()),
        sa.PrimaryKeyConstraint("test_id", "place", name="pk_table_test_line"),
    )
    op.create_table(
        "completion_record",
        *_required(token=sa.String, school=sa.String, trainee=sa.String, course=sa.String, issued_on=sa.Date),
        *_required(games=sa.JSON, rules=sa.JSON, results=sa.JSON),
        _reference("completion_record", "enrolment_id", "enrolment", "CASCADE", index=False),
        sa.PrimaryKeyConstraint("token", name="pk_completion_record"),
        sa.UniqueConstraint("enrolment_id", name="uq_completion_record_enrolment_id"),
    )


def _numbered_table(name: str, *parts: SchemaItem) -> None:
    key = sa.PrimaryKeyConstraint("id", name=f"pk_{name}")
    op.create_table(name, *_required(id=sa.Integer), *parts, key, sqlite_autoincrement=True)


def _required(**kinds: type) -> list[SchemaItem]:
    return [sa.Column(name, kind(), nullable=False) for name, kind in kinds.items()]


def _reference(
    table: str, column: str, to: str, on_delete: str | None, nullable: bool = False, index: bool = True
) -> SchemaItem:
    key = sa.ForeignKey(f"{to}.id", name=f"fk_{table}_{column}", ondelete=on_delete)
    return sa.Column(column, sa.Integer(), key, nullable=nullable, index=index)
