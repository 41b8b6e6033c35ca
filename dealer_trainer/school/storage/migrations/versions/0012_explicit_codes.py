"""A course's digests and a sheet's code come from explicit data. No set is dealt again, and no code changes."""

from collections import defaultdict
from dataclasses import replace

import sqlalchemy as sa
from alembic import op

from dealer_trainer.formats.documents import digest_of
from dealer_trainer.formats.room_files import money_from, room_data
from dealer_trainer.formats.rulebooks import rulebook_from
from dealer_trainer.school.storage.migrations.printed_codes import Snapshots, printed_codes

revision = "0012"
down_revision = "0011"

_ITEM = sa.table("item", sa.column("id"), sa.column("printed_codes", sa.JSON()))


def upgrade() -> None:
    _stamp_activities()
    op.add_column("item", sa.Column("printed_codes", sa.JSON(none_as_null=True)))
    _keep_sheet_codes()


def _stamp_activities() -> None:
    """Mark each set that was dealt for a class's day as dealt for that day and room as they stand."""
    database = op.get_bind()
    days = sa.text("SELECT id, course_id, lessons FROM course_day ORDER BY course_id, number").columns(
        lessons=sa.JSON()
    )
    taught: dict[int, list[str]] = defaultdict(list)
    so_far = {}
    for day in database.execute(days):
        taught[day.course_id] += day.lessons
        so_far[day.id] = list(dict.fromkeys(taught[day.course_id]))
    activities = sa.text(
        "SELECT activity.id, source, count AS questions, day_id, lessons, rules, games, house FROM activity "
        "JOIN course_day ON course_day.id = day_id JOIN course ON course.id = course_id "
        "JOIN classroom ON classroom.id = classroom_id WHERE dealt_for IS NOT NULL"
    ).columns(lessons=sa.JSON(), rules=sa.JSON(), games=sa.JSON(), house=sa.JSON())
    stamp = sa.text("UPDATE activity SET dealt_for = :digest WHERE id = :id")
    for one in database.execute(activities).all():
        room = replace(money_from(one.house), rules=rulebook_from(one.rules), games=tuple(one.games))
        focus = one.lessons if one.source == "day" else so_far[one.day_id]
        digest = digest_of([1, one.source, one.questions, room_data(room), so_far[one.day_id], focus])
        database.execute(stamp, {"digest": digest.hex()[:16], "id": one.id})


def _keep_sheet_codes() -> None:
    """Keep each set's codes on its first item, which its copies share."""
    database = op.get_bind()
    entries = sa.text(
        "SELECT entry.id, item_id, steps FROM entry JOIN item ON item.id = item_id "
        "WHERE set_id = :set ORDER BY place, entry.id"
    ).columns(steps=sa.JSON())
    deals = sa.text(
        "SELECT entry_id, letter, steps FROM deal JOIN entry ON entry.id = entry_id "
        "JOIN item ON item.id = deal.item_id WHERE set_id = :set AND letter IS NOT NULL AND NOT picked"
    ).columns(steps=sa.JSON())
    codes: dict[int, dict[str, str]] = defaultdict(dict)
    for set_id in database.scalars(sa.text("SELECT DISTINCT set_id FROM entry")).all():
        versions: dict[int, dict[str | None, Snapshots]] = defaultdict(dict)
        for deal in database.execute(deals, {"set": set_id}):
            versions[deal.entry_id][deal.letter] = deal.steps
        listed = database.execute(entries, {"set": set_id}).all()
        codes[listed[0].item_id] |= printed_codes([(entry.steps, versions[entry.id]) for entry in listed])
    for item_id, kept in codes.items():
        database.execute(_ITEM.update().where(_ITEM.c.id == item_id).values(printed_codes=kept))
