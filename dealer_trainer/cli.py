"""The `dealer-trainer` command."""

import errno
import io
import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import IO

import click

from .drills import listing
from .drills.generator import questions
from .drills.selection import DEFAULT_LEVEL, USUAL_GAMES, Selection, better_mix, left_out
from .drills.skills import SKILLS
from .drills.words.books import book_name
from .drills.words.errors import Refusal, explain_error
from .drills.words.narration import narrate
from .drills.words.translator import LANGUAGES, Translator, translator
from .engine.errors import CodedError
from .engine.games import GAMES
from .engine.rulebooks import DEFAULT_RULEBOOK, RULEBOOKS, Rulebook
from .formats import phh
from .formats.report import report
from .formats.rulebooks import read_rulebook
from .formats.text import MOST_BYTES, decode

MOST_QUESTIONS = 100_000


def _rulebook(_context: click.Context, _option: click.Parameter, value: str | None) -> Rulebook | None:
    if value is None:
        return None
    if value.lower() in RULEBOOKS:
        return RULEBOOKS[value.lower()]
    try:
        with Path(value).open("rb") as file:
            return read_rulebook(file.read(MOST_BYTES + 1))
    except OSError as error:
        problem = f"not a rulebook ({', '.join(RULEBOOKS)}), nor a file that can be read ({error.strerror})."
    except CodedError as error:
        problem = explain_error(error, translator("en"))
    raise click.BadParameter(f"{value}: {problem}")


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


rules_option = click.option(
    "--rules",
    metavar="ID_OR_FILE",
    callback=_rulebook,
    help=f"A house rulebook file, or one of: {', '.join(RULEBOOKS)}.",
)
language_option = click.option(
    "--lang", "_", type=click.Choice(list(LANGUAGES)), default="en", callback=lambda _c, _p, lang: translator(lang)
)


@click.group(cls=ServeByDefault, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="dealer-trainer")
def main() -> None:
    """Train poker dealers in seven-card stud and its variants. With no command, serve the app."""
    # Suit signs must survive a pipe on Windows.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


@main.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@rules_option
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="DEALER_TRAINER_DATA",
    show_envvar=True,
    help="The folder for the database. By default, one in the user's data folder.",
)
@click.option("--htmx-url", envvar="DEALER_TRAINER_HTMX_URL", show_envvar=True, help="A self-hosted copy of htmx.")
def serve(host: str, port: int, rules: Rulebook | None, data: Path | None, htmx_url: str | None) -> None:
    """Run the app, and print its address."""
    # Imported here, so that the other commands start quickly.
    from alembic.util import CommandError
    from sqlalchemy.exc import DBAPIError

    from .school.data_folder import default_folder
    from .school.database import open_database
    from .web import server
    from .web.app import create_app
    from .web.settings import HTMX_URL, Settings

    folder = (data or default_folder()).expanduser()
    try:
        app = create_app(Settings(folder, rules or DEFAULT_RULEBOOK, htmx_url or HTMX_URL), open_database(folder))
    except (OSError, DBAPIError, CommandError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise click.ClickException(f"Cannot use the data folder {folder}: {cause}.") from error

    def ready(port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        click.echo(f"Dealer Trainer is at http://{shown}:{port}/ (Ctrl+C stops it)\nIts data is in {folder}")

    try:
        server.serve(app, host, port, ready)
    except OSError as error:
        cause = "it is in use; choose another with --port" if error.errno == errno.EADDRINUSE else error.strerror
        raise click.ClickException(f"Cannot listen on port {port} of {host}: {cause}.") from error
    except ValueError as error:
        raise click.ClickException(f"Cannot listen on {host}: it is not an address of this machine.") from error


@main.command()
@click.argument("file", type=click.File("rb"))
@rules_option
@click.option("--json", "as_json", is_flag=True, help="One line a hand, for the moment at which its actions end.")
@language_option
def replay(file: IO[bytes], rules: Rulebook | None, as_json: bool, _: Translator) -> None:
    """Play the hands of a PHH file through the engine, and narrate them."""
    try:
        hands = phh.split_hands(decode(file.read(MOST_BYTES + 1)))
    except CodedError as error:
        if as_json:
            click.echo(json.dumps({"error": explain_error(error, _), "action": None}))
        raise click.ClickException(f"{file.name}: {explain_error(error, _)}") from error
    faulty = False
    for name, fields in hands.items():
        played = phh.replay(fields, rules)
        faulty |= played.error is not None
        if not as_json:
            click.echo("\n".join(_told(played, name, _)) + "\n")
        elif played.error:
            click.echo(json.dumps({"error": explain_error(played.error, _), "action": played.place}))
        else:
            click.echo(json.dumps(report(played.moments[-1])))
    sys.exit(int(faulty))


def _told(played: phh.Replay, name: str, _: Translator) -> Iterator[str]:
    yield _("Hand %(name)s", name=name)
    if played.moments:
        yield from narrate(played.moments, _)
    if played.error and played.place:
        yield _("Error in action %(place)s: %(error)s", place=played.place, error=explain_error(played.error, _))
    elif played.error:
        yield _("Error: %(error)s", error=explain_error(played.error, _))


@main.command()
@click.option("--skill", "skills", multiple=True, type=click.Choice(list(SKILLS)), help="By default, all that apply.")
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), default=USUAL_GAMES)
@rules_option
@click.option("--level", type=click.IntRange(1, 3), default=DEFAULT_LEVEL)
@click.option("--trap", "traps", multiple=True, metavar="ID", help="Every question has one of these traps.")
@click.option("--count", type=click.IntRange(1, MOST_QUESTIONS), default=10)
@click.option("--seed", type=int, help="The same seed gives the same questions, within one release.")
@language_option
@click.option("--format", "layout", type=click.Choice(["text", "json"]), default="text")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="By default, standard output.")
def drills(
    skills: tuple[str, ...],
    games: tuple[str, ...],
    rules: Rulebook | None,
    level: int,
    traps: tuple[str, ...],
    count: int,
    seed: int | None,
    _: Translator,
    layout: str,
    output: Path | None,
) -> None:
    """Deal questions, and print them with their answers. --skill, --game and --trap may be repeated."""
    try:
        selection = Selection(skills, games, rules or DEFAULT_RULEBOOK, level, traps)
        for note in _notes(selection, _):
            click.echo(note, err=True)
        lines: list[str] = []
        for number, question in enumerate(islice(questions(selection, Random(seed)), count), 1):
            if layout == "json":
                lines.append(json.dumps(listing.as_json(question, _)))
            else:
                lines.extend(listing.as_text(number, question, _))
    except Refusal as refusal:
        raise click.ClickException(explain_error(refusal, _)) from refusal
    _write("\n".join(lines) + "\n", output)


def _notes(selection: Selection, _: Translator) -> Iterator[str]:
    yield from (explain_error(refusal, _) for refusal in left_out(selection))
    if mix := better_mix(selection):
        yield _(
            "With this selection the answer never changes. For a better mix, try %(games)s under %(book)s.",
            games=_.all_of(mix.games),
            book=book_name(mix.rules, _),
        ) + (" " + _("Leave out --trap.") if selection.traps else "")


def _write(text: str, output: Path | None) -> None:
    if output is None:
        click.echo(text, nl=False)
        return
    try:
        output.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
