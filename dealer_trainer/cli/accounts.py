"""`dealer-trainer invite` and `reset-password`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..drills.words.errors import explain_error
from ..errors import Refusal
from ..i18n import translator
from ..school.classes.codes import typed_code
from .options import data_option
from .storage import opened

if TYPE_CHECKING:
    from ..school.classes.recovery import Login


@click.command()
@click.argument("address")
@data_option
def invite(address: str, data: Path | None) -> None:
    """Print a one-time link that makes the first instructor of the school at ADDRESS, such as https://example.org."""
    from ..web.app import first_instructors_path

    with opened(data) as engine:
        path = first_instructors_path(engine)
    if path:
        click.echo(f"To become its first instructor, open {address.rstrip('/')}{path}")
    else:
        click.echo("This school has an instructor, who can invite others under Teach.")


@click.command("reset-password")
@click.argument("name")
@click.option("--class", "code", metavar="CODE", help="Among namesakes, the trainee in the class with this code.")
@click.option("--own", is_flag=True, help="Among namesakes, the trainee who signs in with no class code.")
@data_option
def reset_password(name: str, code: str | None, own: bool, data: Path | None) -> None:
    """Give the instructor or trainee called NAME a new password, which it asks for."""
    from sqlalchemy.orm import Session

    from ..school.accounts import instructors
    from ..school.classes import recovery
    from ..school.storage.transactions import transaction

    if code and own:
        raise click.UsageError("Give --class or --own, not both.")
    with opened(data) as engine, Session(engine, expire_on_commit=False) as db:
        if not (namesakes := recovery.logins_named(db, name)):
            known = ", ".join(one.name for one in instructors.all_instructors(db)) or "none"
            raise click.ClickException(
                f"Nobody signs in as “{name}”. A removed trainee must first be put back in their class. "
                f"Instructors: {known}."
            )
        login = _chosen(namesakes, f"--class {typed_code(code)}" if code else "--own" if own else "")
        click.echo(f"This is for {_described(login)}.")
        if others := [one for one in namesakes if one.person is not login.person]:
            click.echo(f"Others of that name:{_listed(others)}")
        password = click.prompt("New password", hide_input=True, confirmation_prompt=True)
        try:
            with transaction(db):
                recovery.reset_password(db, login.person, password)
        except Refusal as refusal:
            raise click.ClickException(explain_error(refusal, translator("en"))) from refusal
        with_code = f" and the class code {login.classroom.code}" if login.classroom else ""
        click.echo(f"{login.name} can sign in with the new password{with_code}.")


def _chosen(namesakes: list["Login"], flag: str) -> "Login":
    """The login that a flag picks. With no flag, that is an instructor's, or else that of the only such person."""
    for login in namesakes:
        if _flag_for(login) == flag:
            return login
    if not flag and len({login.person for login in namesakes}) == 1:
        return namesakes[0]
    cause = f"Nobody of that name matches {flag}." if flag else "Several people have that name."
    raise click.ClickException(f"{cause} Choose one:{_listed(namesakes)}")


def _flag_for(login: "Login") -> str:
    if login.classroom:
        return f"--class {login.classroom.code}"
    return "--own" if login.person.role == "trainee" else ""


def _described(login: "Login") -> str:
    if login.classroom:
        return f"{login.name}, a trainee in {login.classroom.name}"
    if login.person.role == "trainee":
        return f"{login.name}, a trainee with an account of their own"
    return f"{login.name}, an instructor"


def _listed(logins: list["Login"]) -> str:
    return "".join(f"\n  {_flag_for(login) or '(no flag)':<14}  {_described(login)}" for login in logins)
