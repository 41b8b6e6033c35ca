"""`dealer-trainer reset-password`."""

from pathlib import Path

import click

from ..drills.words.errors import explain_error
from ..errors import Refusal
from ..i18n import translator
from .options import data_option
from .storage import opened


@click.command("reset-password")
@click.argument("name")
@data_option
def reset_password(name: str, data: Path | None) -> None:
    """Give the instructor called NAME a new password, which it asks for."""
    from sqlalchemy.orm import Session

    from ..school.accounts import instructors
    from ..school.storage.transactions import transaction

    with opened(data) as engine, Session(engine) as db:
        try:
            instructor = instructors.named(db, name)
            password = click.prompt("New password", hide_input=True, confirmation_prompt=True)
            with transaction(db):
                instructors.reset_password(db, instructor, password)
        except Refusal as refusal:
            known = ", ".join(one.name for one in instructors.all_instructors(db)) or "none"
            raise click.ClickException(f"{explain_error(refusal, translator('en'))} Instructors: {known}.") from refusal
        click.echo(f"{instructor.name} can sign in with the new password.")
