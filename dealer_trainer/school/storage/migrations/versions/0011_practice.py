"""An answer keeps its table's size in place of a target time, and a run keeps the room that it was started in."""

import sqlalchemy as sa
from alembic import op

from dealer_trainer.engine.pots import pots
from dealer_trainer.formats import phh
from dealer_trainer.formats.rulebooks import rulebook_from
from dealer_trainer.formats.text import read_toml

revision = "0011"
down_revision = "0010"

_ITEMS_AT_ONCE = 500


def upgrade() -> None:
    op.add_column("round", sa.Column("usual", sa.JSON(none_as_null=True), nullable=True))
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
