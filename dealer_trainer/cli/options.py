"""Options that several commands share."""

from pathlib import Path

import click

from ..cardroom.room import Room
from ..drills.words.errors import explain_error
from ..engine import RULEBOOKS, CodedError
from ..formats.room_files import MOST_ROOM_FILE_BYTES, read_room
from ..i18n import LANGUAGES, translator


def _room(_context: click.Context, _option: click.Parameter, value: str | None) -> Room | None:
    if value is None:
        return None
    if value.lower() in RULEBOOKS:
        return Room(RULEBOOKS[value.lower()])
    try:
        with Path(value).open("rb") as file:
            return read_room(file.read(MOST_ROOM_FILE_BYTES + 1))
    except OSError as error:
        problem = f"not a rulebook ({', '.join(RULEBOOKS)}), nor a file that can be read ({error.strerror})."
    except CodedError as error:
        problem = explain_error(error, translator("en"))
    raise click.BadParameter(f"{value}: {problem}")


rules_option = click.option(
    "--rules",
    "room",
    metavar="ID_OR_FILE",
    callback=_room,
    help=f"A house rulebook file, or one of: {', '.join(RULEBOOKS)}.",
)
language_option = click.option(
    "--lang", "_", type=click.Choice(list(LANGUAGES)), default="en", callback=lambda _c, _p, lang: translator(lang)
)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="DEALER_TRAINER_DATA",
    show_envvar=True,
    help="The folder for the database. By default, one in the user's data folder.",
)
