"""Accounts, classes, sets and assignments."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "classroom",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("games", sa.JSON(), nullable=False),
        sa.Column("time_zone", sa.String(), nullable=False),
        sa.Column("joining_open", sa.Boolean(), nullable=False),
        sa.Column("address", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_classroom"),
        sa.UniqueConstraint("code", name="uq_classroom_code"),
    )
    op.create_table(
        "failure",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_failure"),
    )
    with op.batch_alter_table("failure") as batch_op:
        batch_op.create_index("ix_failure_subject", ["subject"])

    op.create_table(
        "invitation",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("first", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_invitation"),
    )
    op.create_table(
        "drill_set",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.Column("stakes", sa.JSON(), nullable=True),
        sa.Column("players", sa.Integer(), nullable=True),
        sa.Column("link", sa.String(), nullable=True),
        sa.Column("attempted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["person.id"], name="fk_drill_set_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_drill_set"),
        sa.UniqueConstraint("link", name="uq_drill_set_link"),
    )
    with op.batch_alter_table("drill_set") as batch_op:
        batch_op.create_index("ix_drill_set_owner_id", ["owner_id"])

    op.create_table(
        "house_rulebook",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("rules", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["person.id"], name="fk_house_rulebook_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_house_rulebook"),
    )
    with op.batch_alter_table("house_rulebook") as batch_op:
        batch_op.create_index("ix_house_rulebook_owner_id", ["owner_id"])

    op.create_table(
        "teaching",
        sa.Column("classroom_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["classroom_id"], ["classroom.id"], name="fk_teaching_classroom_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_teaching_person_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("classroom_id", "person_id", name="pk_teaching"),
    )
    op.create_table(
        "assignment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("classroom_id", sa.Integer(), nullable=False),
        sa.Column("set_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("exam", sa.Boolean(), nullable=False),
        sa.Column("own_deals", sa.Boolean(), nullable=False),
        sa.Column("opens_at", sa.DateTime(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("keep_best", sa.Boolean(), nullable=False),
        sa.Column("pass_mark", sa.Integer(), nullable=False),
        sa.Column("released", sa.Boolean(), nullable=False),
        sa.Column("paused_at", sa.DateTime(), nullable=True),
        sa.Column("voided_entries", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["classroom_id"], ["classroom.id"], name="fk_assignment_classroom_id"),
        sa.ForeignKeyConstraint(["set_id"], ["drill_set.id"], name="fk_assignment_set_id"),
        sa.PrimaryKeyConstraint("id", name="pk_assignment"),
    )
    with op.batch_alter_table("assignment") as batch_op:
        batch_op.create_index("ix_assignment_classroom_id", ["classroom_id"])
        batch_op.create_index("ix_assignment_set_id", ["set_id"])

    op.create_table(
        "entry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("set_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("picked", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["item_id"], ["item.id"], name="fk_entry_item_id"),
        sa.ForeignKeyConstraint(["set_id"], ["drill_set.id"], name="fk_entry_set_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_entry"),
    )
    with op.batch_alter_table("entry") as batch_op:
        batch_op.create_index("ix_entry_item_id", ["item_id"])
        batch_op.create_index("ix_entry_set_id", ["set_id"])

    op.create_table(
        "allowance",
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"], ["assignment.id"], name="fk_allowance_assignment_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name="fk_allowance_person_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("assignment_id", "person_id", name="pk_allowance"),
    )
    op.create_table(
        "deal",
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name="fk_deal_entry_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["item_id"], ["item.id"], name="fk_deal_item_id"),
        sa.PrimaryKeyConstraint("variant", "entry_id", name="pk_deal"),
    )
    with op.batch_alter_table("deal") as batch_op:
        batch_op.create_index("ix_deal_entry_id", ["entry_id"])
        batch_op.create_index("ix_deal_item_id", ["item_id"])

    op.create_table(
        "amendment",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=True),
        sa.Column("instructor", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["round_id"], ["round.id"], name="fk_amendment_round_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_amendment"),
    )
    with op.batch_alter_table("amendment") as batch_op:
        batch_op.create_index("ix_amendment_round_id", ["round_id"])

    with op.batch_alter_table("person") as batch_op:
        batch_op.add_column(sa.Column("role", sa.String(), server_default="guest", nullable=False))
        batch_op.add_column(sa.Column("name", sa.String(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("login", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("password_hash", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("slip", sa.String(), nullable=True))
        batch_op.add_column(sa.Column("classroom_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("removed_at", sa.DateTime(), nullable=True))
        batch_op.create_index("ix_person_classroom_id", ["classroom_id"])
        batch_op.create_unique_constraint("uq_person_login", ["login"])
        batch_op.create_unique_constraint("uq_person_slip", ["slip"])
        batch_op.create_foreign_key("fk_person_classroom_id", "classroom", ["classroom_id"], ["id"])

    with op.batch_alter_table("round") as batch_op:
        batch_op.add_column(sa.Column("assignment_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("number", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("exam", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("ends_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("submitted_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("idle_seconds", sa.Double(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("at", sa.Integer(), server_default="1", nullable=False))
        batch_op.add_column(sa.Column("at_since", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("answered", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("marks", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("out_of", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("milliseconds", sa.Integer(), server_default="0", nullable=False))
        batch_op.create_unique_constraint(
            "uq_round_assignment_id_person_id_number", ["assignment_id", "person_id", "number"]
        )
        batch_op.create_foreign_key("fk_round_assignment_id", "assignment", ["assignment_id"], ["id"])

    with op.batch_alter_table("slot") as batch_op:
        batch_op.add_column(sa.Column("entry_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("voided", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("override", sa.Boolean(), nullable=True))
        batch_op.create_index("ix_slot_entry_id", ["entry_id"])
        batch_op.create_foreign_key("fk_slot_entry_id", "entry", ["entry_id"], ["id"], ondelete="SET NULL")
