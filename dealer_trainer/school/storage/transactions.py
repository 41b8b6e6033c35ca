"""One use case is one transaction: locked before it reads, and committed here."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from sqlalchemy import exc, func, select
from sqlalchemy.orm import Session

from ...errors import Refusal
from .data_folder import BUSY_SECONDS

# PostgreSQL's advisory locks. Any numbers would do, but every release must use the same.
_SCHOOL_LOCK, _PERSON_LOCKS = 0x7CA2D57E, 0x7CA2D57F
# SQLite makes a second writer sleep and try again. Queueing this process's threads wakes each on time.
_SQLITE_WRITER = Lock()


class CountedRefusal(Refusal):
    """A refusal whose transaction is committed all the same, because it counted a wrong try."""


@contextmanager
def transaction(
    db: Session, only_for: Callable[[], int] | None = None, once_locked: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Run a block with nothing else writing, and commit it unless it raises.

    A block that touches one person's own work alone passes `only_for`, which gives their id. On PostgreSQL such blocks
    run side by side for different people. `once_locked` runs whenever the lock is taken, after `unlocked` too.
    """
    with ExitStack() as held:

        def lock() -> None:
            db.expire_all()
            if db.get_bind().dialect.name == "sqlite":
                _lock_sqlite(db, held)
            else:
                _lock_postgresql(db, only_for)
            once_locked()

        db.info["transaction"] = held.close, lock
        try:
            lock()
            yield
            db.commit()
        except CountedRefusal:
            db.commit()
            raise
        except BaseException:
            db.rollback()
            raise
        finally:
            del db.info["transaction"]


@contextmanager
def unlocked(db: Session) -> Iterator[None]:
    """Let others write during slow work, such as dealing or hashing.

    It must come before the use case's first write, and its checks must come after: anything may have changed.
    """
    if "transaction" not in db.info:
        yield
        return
    release, lock = db.info["transaction"]
    db.commit()
    release()
    yield
    lock()


def _lock_sqlite(db: Session, held: ExitStack) -> None:
    if not _SQLITE_WRITER.acquire(timeout=BUSY_SECONDS):
        raise exc.TimeoutError
    held.callback(_SQLITE_WRITER.release)
    db.connection().exec_driver_sql("BEGIN IMMEDIATE")


def _lock_postgresql(db: Session, only_for: Callable[[], int] | None) -> None:
    if only_for is None:
        db.execute(select(func.pg_advisory_xact_lock(_SCHOOL_LOCK)))
    else:
        db.execute(select(func.pg_advisory_xact_lock_shared(_SCHOOL_LOCK)))
        db.execute(select(func.pg_advisory_xact_lock(_PERSON_LOCKS, only_for())))
        # What `only_for` read, it read before this lock.
        db.expire_all()
