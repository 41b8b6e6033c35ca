"""Enrolments apart from people, sign-ins and receipts; marks and deadlines derived; ids never reused."""

from contextlib import AbstractContextManager
from datetime import timedelta

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _add_sign_ins()
    _add_enrolments()
    _sort_tries_by_kind()
    _derive_deadlines()
    _derive_marks()
    _reshape_runs()
    _key_allowances_by_enrolment()
    _spell_out_deals()
    _reshape_people()
    with _rebuilt("drill_set") as table:
        table.drop_column("attempted")
    for name in ("amendment", "classroom", "entry", "house_rulebook"):
        with _rebuilt(name):
            pass


def _on_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def _rebuilt(name: str) -> AbstractContextManager[BatchOperations]:
    """Alter a table. SQLite makes it anew, with ids that are never reused."""
    if not _on_sqlite():
        return op.batch_alter_table(name)
    return op.batch_alter_table(name, recreate="always", table_kwargs={"sqlite_autoincrement": True})


def _reflected(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)


def _reference(table: str, target: str, on_delete: str | None = "CASCADE", nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"fk_{table}_{target}_id", ondelete=on_delete)
    return sa.Column(f"{target}_id", sa.Integer, key, nullable=nullable)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, server_default=sa.false(), nullable=False)


def _add_sign_ins() -> None:
    """Each person's one token becomes a sign-in, so that their cookies still work."""
    op.create_table(
        "sign_in",
        sa.Column("token", sa.String, nullable=False),
        _reference("sign_in", "person"),
        sa.PrimaryKeyConstraint("token", name="pk_sign_in"),
    )
    op.create_index("ix_sign_in_person_id", "sign_in", ["person_id"])
    op.execute("INSERT INTO sign_in (token, person_id) SELECT token, id FROM person")
    op.create_table(
        "receipt",
        sa.Column("key", sa.String, nullable=False),
        sa.Column("location", sa.String, nullable=False),
        sa.Column("notices", sa.JSON, nullable=False),
        sa.Column("sign_in", sa.String, sa.ForeignKey("sign_in.token", name="fk_receipt_sign_in", ondelete="CASCADE")),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_receipt"),
    )


def _add_enrolments() -> None:
    """Each enrolment takes its person's id, which instructors' addresses hold."""
    op.create_table(
        "enrolment",
        sa.Column("id", sa.Integer, nullable=False),
        _reference("enrolment", "person"),
        _reference("enrolment", "classroom", on_delete=None),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("login", sa.String),
        sa.Column("slip", sa.String),
        sa.Column("removed_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_enrolment"),
        sa.UniqueConstraint("person_id", "classroom_id", name="uq_enrolment_person_id_classroom_id"),
        sa.UniqueConstraint("classroom_id", "login", name="uq_enrolment_classroom_id_login"),
        sa.UniqueConstraint("slip", name="uq_enrolment_slip"),
        sqlite_autoincrement=True,
    )
    op.execute(
        "INSERT INTO enrolment (id, person_id, classroom_id, name, login, slip, removed_at)"
        " SELECT id, id, classroom_id, name, substr(login, length(CAST(classroom_id AS TEXT)) + 2), slip, removed_at"
        " FROM person WHERE classroom_id IS NOT NULL"
    )
    # New ones start above every id that such an address may have held.
    if _on_sqlite():
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'enrolment'")
        op.execute("INSERT INTO sqlite_sequence SELECT 'enrolment', coalesce(max(id), 0) FROM person")
    else:
        op.execute("SELECT setval(pg_get_serial_sequence('enrolment', 'id'), max(id)) FROM person")


def _sort_tries_by_kind() -> None:
    with _rebuilt("failure") as table:
        table.add_column(sa.Column("kind", sa.String, server_default="", nullable=False))
        table.drop_index("ix_failure_subject")
        table.create_index("ix_failure_kind_subject", ["kind", "subject"])
    op.execute(
        "UPDATE failure SET kind = 'wrong-password', subject = coalesce("
        "(SELECT CAST(id AS TEXT) FROM person WHERE login = substr(subject, 7)), '') WHERE subject LIKE 'login %'"
    )
    for prefix, kind in (
        ("address accounts ", "new-account"),
        ("address rounds ", "guests-run"),
        ("address ", "wrong-try"),
        ("guest ", "own-run"),
    ):
        op.execute(
            f"UPDATE failure SET kind = '{kind}', subject = substr(subject, {len(prefix) + 1})"
            f" WHERE kind = '' AND subject LIKE '{prefix}%'"
        )


def _derive_deadlines() -> None:
    """An attempt keeps a deadline of its own only where its terms would give it another."""
    run, terms, allowance = map(_reflected, ("round", "assignment", "allowance"))
    theirs = sa.and_(allowance.c.assignment_id == terms.c.id, allowance.c.person_id == run.c.person_id)
    columns = (run.c.id, run.c.ends_at, run.c.started_at, run.c.idle_seconds, terms.c.minutes, terms.c.due_at)
    query = sa.select(*columns, allowance.c.minutes.label("extra")).where(run.c.ends_at.is_not(None))
    query = query.select_from(run.join(terms, terms.c.id == run.c.assignment_id).outerjoin(allowance, theirs))
    for row in op.get_bind().execute(query).all():
        limit = row.minutes and row.started_at + timedelta(minutes=row.minutes, seconds=row.idle_seconds)
        soonest = min(filter(None, (limit, row.due_at)), default=None)
        if soonest and abs(soonest + timedelta(minutes=row.extra or 0) - row.ends_at) < timedelta(seconds=1):
            op.execute(run.update().where(run.c.id == row.id).values(ends_at=None))
    # Practice has no Resume, so nothing could have ended such a pause.
    op.execute("UPDATE assignment SET paused_at = NULL WHERE NOT exam")


def _derive_marks() -> None:
    voided = op.create_table(
        "voided_entry",
        _reference("voided_entry", "assignment"),
        _reference("voided_entry", "entry"),
        sa.PrimaryKeyConstraint("assignment_id", "entry_id", name="pk_voided_entry"),
    )
    terms, entry = map(_reflected, ("assignment", "entry"))
    for assignment_id, entry_ids in op.get_bind().execute(sa.select(terms.c.id, terms.c.voided_entries)).all():
        still_there = sa.select(sa.literal(assignment_id), entry.c.id).where(entry.c.id.in_(entry_ids))
        op.execute(voided.insert().from_select(["assignment_id", "entry_id"], still_there))
    with _rebuilt("assignment") as table:
        table.drop_column("voided_entries")
    op.drop_column("slot", "voided")
    op.add_column("slot", sa.Column("reloaded_at", sa.DateTime))
    op.drop_index("ix_answer_person_id_learned", "answer")
    op.drop_column("answer", "learned")
    op.add_column("answer", _flag("draft"))


def _reshape_runs() -> None:
    op.execute("UPDATE round SET mode = CASE WHEN exam THEN 'exam' ELSE 'homework' END WHERE assignment_id IS NOT NULL")
    with _rebuilt("round") as table:
        table.add_column(_reference("round", "enrolment", nullable=True))
        table.create_index("ix_round_enrolment_id", ["enrolment_id"])
        for column in ("exam", "answered", "marks", "out_of", "milliseconds"):
            table.drop_column(column)
    op.execute("UPDATE round SET enrolment_id = person_id WHERE assignment_id IS NOT NULL")
    op.execute(
        "UPDATE round SET submitted_at = (SELECT answered_at FROM answer WHERE round_id = round.id"
        " AND position = round.length) WHERE submitted_at IS NULL AND mode NOT IN ('exam', 'audition')"
    )
    with _rebuilt("item") as table:
        table.add_column(_flag("drilled_by_link"))
    op.execute(
        "UPDATE item SET drilled_by_link = true WHERE id IN (SELECT item_id FROM entry)"
        " AND id IN (SELECT item_id FROM slot JOIN round ON round.id = round_id WHERE mode = 'drill')"
    )


def _key_allowances_by_enrolment() -> None:
    rows = op.get_bind().execute(sa.text("SELECT *, person_id AS enrolment_id FROM allowance")).mappings().all()
    op.drop_table("allowance")
    allowance = op.create_table(
        "allowance",
        _reference("allowance", "assignment"),
        _reference("allowance", "enrolment"),
        sa.Column("minutes", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("assignment_id", "enrolment_id", name="pk_allowance"),
    )
    op.bulk_insert(allowance, [{name: row[name] for name in allowance.c.keys()} for row in rows])  # noqa: SIM118


def _spell_out_deals() -> None:
    """A deal's variant was one string: "paper/LETTER", or "ASSIGNMENT/NUMBER/PERSON" with "all" for everyone."""
    connection, rows = op.get_bind(), []
    assignments, trainees = (
        {*connection.scalars(sa.text(f"SELECT id FROM {name}"))} for name in ("assignment", "enrolment")
    )
    for variant, entry_id, item_id in connection.execute(sa.text("SELECT variant, entry_id, item_id FROM deal")).all():
        row = {"entry_id": entry_id, "item_id": item_id} | dict.fromkeys(
            ("letter", "assignment_id", "number", "enrolment_id")
        )
        match [int(part) if part.isdigit() else part for part in variant.split("/")]:
            case ["paper", letter]:
                rows.append(row | {"letter": letter})
            case [assignment, number, whose] if assignment in assignments and (whose == "all" or whose in trainees):
                enrolment_id = None if whose == "all" else whose
                rows.append(row | {"assignment_id": assignment, "number": number, "enrolment_id": enrolment_id})
    op.drop_table("deal")
    deal = op.create_table(
        "deal",
        sa.Column("id", sa.Integer, nullable=False),
        _reference("deal", "entry"),
        _reference("deal", "item", on_delete=None),
        sa.Column("letter", sa.String),
        _reference("deal", "assignment", nullable=True),
        sa.Column("number", sa.Integer),
        _reference("deal", "enrolment", nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_deal"),
        sqlite_autoincrement=True,
    )
    for column in ("entry_id", "item_id", "assignment_id", "enrolment_id"):
        op.create_index(f"ix_deal_{column}", "deal", [column])
    op.bulk_insert(deal, rows)


def _reshape_people() -> None:
    with _rebuilt("person") as table:
        for constraint in ("token", "login", "slip"):
            table.drop_constraint(f"uq_person_{constraint}", type_="unique")
        table.drop_constraint("fk_person_classroom_id", type_="foreignkey")
        table.drop_index("ix_person_classroom_id")
        for column in ("token", "slip", "classroom_id", "removed_at"):
            table.drop_column(column)
        table.add_column(sa.Column("rules", sa.JSON))
        table.add_column(sa.Column("time_zone", sa.String))
        table.add_column(sa.Column("offered_to_id", sa.Integer))
        table.add_column(_flag("offer_declined"))
        table.create_foreign_key("fk_person_offered_to_id", "person", ["offered_to_id"], ["id"], ondelete="SET NULL")
        table.create_index("ix_person_offered_to_id", ["offered_to_id"])
    # A login began with its group: "instructor:", "own:", or a class.
    op.execute("UPDATE person SET login = NULL WHERE id IN (SELECT person_id FROM enrolment)")
    op.execute("UPDATE person SET login = substr(login, CASE role WHEN 'instructor' THEN 12 ELSE 5 END)")
    with _rebuilt("person") as table:
        table.create_unique_constraint("uq_person_role_login", ["role", "login"])

    # The chosen rulebook was in the cookie. The last drill that was chosen shows which it was.
    person, run = map(_reflected, ("person", "round"))
    drills = sa.select(run.c.person_id, run.c.selection).where(run.c.mode == "drill").order_by(run.c.id)
    chosen = {who: asked["rules"] for who, asked in op.get_bind().execute(drills) if asked and not asked["traps"]}
    for person_id, rules in chosen.items():
        op.execute(person.update().where(person.c.id == person_id).values(rules=rules))
