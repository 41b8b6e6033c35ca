"""Excuses, exams that an instructor opens, deleted classes and their owners, and when each answer was chosen."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import count, groupby, pairwise
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

from dealer_trainer.engine.pots import pots
from dealer_trainer.formats import phh
from dealer_trainer.formats.rulebooks import rulebook_from
from dealer_trainer.formats.text import read_toml

revision = "0011"
down_revision = "0010"

_ITEMS_AT_ONCE = 500
_ASSIGNMENT = sa.table("assignment", sa.column("id"), sa.column("set_on", sa.Date()), sa.column("late_from", sa.Date()))


def upgrade() -> None:
    _grades()
    _exams()
    _days_of_assignments()
    _choice_times()
    _target_times()
    _accounts()
    op.add_column("round", sa.Column("usual", sa.JSON(none_as_null=True)))
    op.add_column("lesson_place", sa.Column("missed", sa.Integer(), server_default="0", nullable=False))


def _grades() -> None:
    op.add_column("allowance", _flag("excused"))
    op.add_column("enrolment", _flag("excused_table_test"))
    op.add_column("enrolment", sa.Column("absences", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("course", sa.Column("label", sa.String(), server_default="", nullable=False))
    op.add_column("enrolment", sa.Column("joined_at", sa.DateTime()))
    # Nobody joined before their account was made, and most made it by joining.
    op.execute("UPDATE enrolment SET joined_at = (SELECT created_at FROM person WHERE person.id = person_id)")
    with _altering("enrolment") as table:
        table.alter_column("joined_at", nullable=False)


def _exams() -> None:
    op.add_column("assignment", sa.Column("admission", sa.String()))
    op.add_column("assignment", sa.Column("closed_at", sa.DateTime()))
    with _altering("assignment") as table:
        table.alter_column("closes_desk", nullable=True, server_default=None)
    # An open desk was the default, and not a choice.
    op.execute("UPDATE assignment SET closes_desk = NULL WHERE NOT closes_desk")
    op.execute(
        "UPDATE item SET drilled_by_link = true WHERE id IN "
        "(SELECT item_id FROM entry JOIN live_round ON live_round.set_id = entry.set_id WHERE position > 0)"
    )
    with _altering("course") as table:
        table.alter_column("exams_open_at", nullable=True)


def _days_of_assignments() -> None:
    op.add_column("assignment", sa.Column("set_on", sa.Date()))
    op.add_column("assignment", sa.Column("late_from", sa.Date()))
    database, planned = op.get_bind(), _planned_days()
    assignments = sa.text(
        "SELECT assignment.id, time_zone, day_id, coalesce(opens_at, "
        '(SELECT min(started_at) FROM "round" WHERE assignment_id = assignment.id)) AS began_at '
        "FROM assignment JOIN classroom ON classroom.id = classroom_id "
        "LEFT JOIN activity ON activity.assignment_id = assignment.id"
    ).columns(began_at=sa.DateTime())
    for row in database.execute(assignments).all():
        began_at = row.began_at.replace(tzinfo=UTC) if row.began_at else datetime.now(UTC)
        outside_course = began_at.astimezone(ZoneInfo(row.time_zone)).date(), None
        set_on, late_from = planned.get(row.day_id, outside_course)
        database.execute(
            _ASSIGNMENT.update().where(_ASSIGNMENT.c.id == row.id).values(set_on=set_on, late_from=late_from)
        )
    with _altering("assignment") as table:
        table.alter_column("set_on", nullable=False)


def _planned_days() -> dict[int, tuple[date, date]]:
    """By id, each class day's date, and that of the next day or meeting."""
    query = sa.text(
        "SELECT course_day.id, course_id, held_on, weekdays FROM course_day JOIN course ON course.id = course_id "
        "WHERE held_on IS NOT NULL ORDER BY course_id, number"
    ).columns(held_on=sa.Date(), weekdays=sa.JSON())
    planned: dict[int, tuple[date, date]] = {}
    for _course, rows in groupby(op.get_bind().execute(query).all(), lambda row: row.course_id):
        days = list(rows)
        afterwards = (days[-1].held_on + timedelta(ahead) for ahead in count(1))
        next_meeting = next(one for one in afterwards if one.weekday() in days[-1].weekdays)
        dates = pairwise([*(day.held_on for day in days), next_meeting])
        planned |= dict(zip((day.id for day in days), dates, strict=True))
    return planned


def _choice_times() -> None:
    op.create_table(
        "choice_time",
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("milliseconds", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("subject", name="pk_choice_time"),
    )


def _target_times() -> None:
    """An answer keeps its table's size in place of a target time, so that a new target applies to it."""
    op.add_column("answer", sa.Column("players_in", sa.Integer(), server_default="2", nullable=False))
    op.add_column("answer", sa.Column("pots", sa.Integer(), server_default="1", nullable=False))
    _count_players_and_pots()
    op.drop_column("answer", "target_milliseconds")
    # A remembered line may hold another class's answers.
    op.execute("UPDATE enrolment SET board_row = NULL")


def _count_players_and_pots() -> None:
    """Replay each question that has been answered, once however many have answered it."""
    connection = op.get_bind()
    answer = sa.table("answer", *map(sa.column, ("item_id", "step", "players_in", "pots")))
    item = sa.table("item", sa.column("id"), sa.column("steps", sa.JSON()))
    of_question = answer.update().where(answer.c.item_id == sa.bindparam("item"), answer.c.step == sa.bindparam("at"))
    answered = connection.scalars(sa.select(answer.c.item_id).distinct()).all()
    for first in range(0, len(answered), _ITEMS_AT_ONCE):
        some = sa.select(item.c.id, item.c.steps).where(item.c.id.in_(answered[first : first + _ITEMS_AT_ONCE]))
        counts = [
            {"item": item_id, "at": step, "players_in": len(hand.still_in), "pots": len(pots(hand))}
            for item_id, snapshots in connection.execute(some)
            for step, snapshot in enumerate(snapshots)
            # A hand that today's engine disputes is counted where it stops, and does not bar the upgrade.
            for hand in phh.replay(read_toml(snapshot["phh"]), rulebook_from(snapshot["rules"])).moments[-1:]
        ]
        if counts:
            connection.execute(of_question, counts)


def _accounts() -> None:
    op.add_column("person", sa.Column("offered_at", sa.DateTime()))
    op.add_column("classroom", sa.Column("deleted_at", sa.DateTime()))
    op.add_column("classroom", sa.Column("restorable_until", sa.DateTime()))
    op.add_column("invitation", sa.Column("made_by", sa.String(), server_default="", nullable=False))
    _slips_of_removed_trainees()
    _owners()


def _slips_of_removed_trainees() -> None:
    """A slip that a removed trainee kept becomes their account's. Of several, the newest place's."""
    op.add_column("person", sa.Column("slip", sa.String()))
    op.create_index("ix_person_slip", "person", ["slip"], unique=True)
    kept = "FROM enrolment WHERE removed_at IS NOT NULL AND slip IS NOT NULL"
    op.execute(
        f"UPDATE person SET slip = (SELECT slip {kept} AND person_id = person.id ORDER BY enrolment.id DESC LIMIT 1)"
        f" WHERE id IN (SELECT person_id {kept})"
    )
    op.execute("UPDATE enrolment SET slip = NULL WHERE slip IN (SELECT slip FROM person)")


def _owners() -> None:
    """Each class goes to whoever has taught it longest. Only the order in which the rows were stored says who."""
    connection = op.get_bind()
    stored = "rowid" if connection.dialect.name == "sqlite" else "ctid"
    rows = connection.execute(sa.text(f"SELECT classroom_id, person_id FROM teaching ORDER BY {stored} DESC"))
    owners = {row.classroom_id: row.person_id for row in rows}
    op.add_column("teaching", _flag("owns"))
    owning = sa.text("UPDATE teaching SET owns = true WHERE classroom_id = :classroom AND person_id = :person")
    for classroom, person in owners.items():
        connection.execute(owning, {"classroom": classroom, "person": person})


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)


@contextmanager
def _altering(table: str) -> Iterator[BatchOperations]:
    """Alter a table's columns. SQLite makes it anew, and would then give out the ids of deleted rows again."""
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    if on_sqlite:
        op.execute(f"UPDATE sqlite_sequence SET name = 'earlier' WHERE name = '{table}'")
    with op.batch_alter_table(table, table_kwargs={"sqlite_autoincrement": True}) as altered:
        yield altered
    if on_sqlite:
        op.execute(f"DELETE FROM sqlite_sequence WHERE name = '{table}'")
        op.execute(f"UPDATE sqlite_sequence SET name = '{table}' WHERE name = 'earlier'")
