"""Finding a run by its address, and a person's runs to resume or to look back on."""

from collections.abc import Collection, Iterator

from sqlalchemy import Row, Select, bindparam, or_, select
from sqlalchemy.orm import Session, contains_eager

from ..storage.tables import Classroom, Enrolment, Person, Run, SignIn, now
from . import clock
from .modes import Mode

RUNS_A_PAGE = 25

# Built once, and with all that an answer needs, because every answer runs it.
_OWN = (
    select(Run)
    .join(SignIn, SignIn.person_id == Run.person_id)
    .outerjoin(Run.assignment)
    .outerjoin(Run.allowance)
    .outerjoin(Run.enrolment)
    .where(Run.token == bindparam("token"), SignIn.token == bindparam("sign_in"), Enrolment.removed_at.is_(None))
    .options(contains_eager(Run.assignment), contains_eager(Run.allowance))
)
_CLASS_CODE = select(Classroom.code).where(Classroom.id == bindparam("class_id"))


def find_run(db: Session, token: str) -> Run | None:
    return db.scalar(select(Run).where(Run.token == token))


def own_run(db: Session, token: str, sign_in: str) -> Run | None:
    """The run at this address, if it is of the person with this sign-in, and not for a class that they have left."""
    return db.scalar(_OWN, {"token": token, "sign_in": sign_in})


def class_code_row(db: Session, run: Run) -> "Row[str] | None":
    """Return the `code` of an attempt's class. Loading the class would read its whole room, for every question."""
    if run.assignment is None:
        return None
    return db.connection().execute(_CLASS_CODE, {"class_id": run.assignment.classroom_id}).one()


def unfinished(db: Session, person: Person, modes: Collection[Mode], most: int | None = None) -> list[Run]:
    """A person's own runs in these modes that can be taken up again, newest first."""
    # This only narrows the search, so that old sprints are not read again for every page.
    likely = (Run.submitted_at.is_(None), or_(Run.ends_at.is_(None), Run.ends_at > now()))
    query = _own_runs(person).where(*likely, Run.mode_id.in_([mode.id for mode in modes])).limit(most)
    return [run for run in db.scalars(query) if not clock.is_over(run)]


def latest(db: Session, person: Person, mode: Mode) -> Run | None:
    return db.scalar(_own_runs(person).where(Run.mode_id == mode.id).limit(1))


def in_mode(db: Session, person: Person, mode: Mode) -> list[Run]:
    return list(db.scalars(_own_runs(person).where(Run.mode_id == mode.id)))


def history(db: Session, person: Person, page: int) -> list[Run]:
    """A page of a person's own runs, newest first; and one more, if there are more."""
    return list(db.scalars(_own_runs(person).offset((page - 1) * RUNS_A_PAGE).limit(RUNS_A_PAGE + 1)))


def in_batches(db: Session, runs: "Select[Run]", questions: int) -> Iterator[list[int]]:
    """The ids of some runs, in batches of about this many questions. The last batch may be empty."""
    batch: list[int] = []
    size = 0
    for run_id, length in db.execute(runs.with_only_columns(Run.id, Run.length)).all():
        batch.append(run_id)
        size += length
        if size >= questions:
            yield batch
            batch = []
            size = 0
    yield batch


def _own_runs(person: Person) -> "Select[Run]":
    return select(Run).where(Run.person_id == person.id, Run.assignment_id.is_(None)).order_by(Run.id.desc())
