"""What every process of one installation shares."""

from sqlalchemy import Engine, select
from sqlalchemy.orm import Mapped, mapped_column

from .tables import Base


class Installation(Base):
    """The installation's one row, written by the migration that makes the table so that no processes race for it."""

    __tablename__ = "installation"

    id: Mapped[int] = mapped_column(primary_key=True)
    secret: Mapped[str]


def secret(engine: Engine) -> str:
    """What signs the cookies."""
    with engine.connect() as connection:
        return connection.execute(select(Installation.secret)).scalar_one()
