"""A class's owner, deleted classes, slips that outlive their class, and who made an invitation."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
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
    op.add_column("teaching", sa.Column("owns", sa.Boolean(), server_default=sa.false(), nullable=False))
    owning = sa.text("UPDATE teaching SET owns = true WHERE classroom_id = :classroom AND person_id = :person")
    for classroom, person in owners.items():
        connection.execute(owning, {"classroom": classroom, "person": person})
