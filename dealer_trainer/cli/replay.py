"""`dealer-trainer replay`."""

import gc
import json
import sys
from collections.abc import Iterator, Mapping
from typing import IO

import click

from ..cardroom.room import Room
from ..drills.words.errors import explain_error
from ..drills.words.narration import narrate
from ..engine import CodedError
from ..formats import phh
from ..formats.report import report
from ..formats.text import MOST_BYTES, decode
from ..i18n import Translator
from .options import language_option, rules_option


@click.command()
@click.argument("file", type=click.File("rb"))
@rules_option
@click.option("--json", "as_json", is_flag=True, help="One line a hand, for the moment at which its actions end.")
@language_option
def replay(file: IO[bytes], room: Room | None, as_json: bool, _: Translator) -> None:
    """Play the hands of a PHH file through the engine, and narrate them."""
    # Hands hold no cycles, so looking for them at Python's usual rate only costs time.
    gc.set_threshold(100_000)
    try:
        hands = phh.split_hands(decode(file.read(MOST_BYTES + 1)))
    except CodedError as error:
        if as_json:
            click.echo(json.dumps({"error": explain_error(error, _), "action": None}))
        raise click.ClickException(f"{file.name}: {explain_error(error, _)}") from error
    faulty = False
    for name, fields in hands.items():
        played = phh.replay(fields, room.rules if room else None)
        faulty |= played.error is not None
        if not as_json:
            click.echo("\n".join(_told(played, name, phh.player_names(fields), _)) + "\n")
        else:
            click.echo(json.dumps(_reported(played, _)))
    sys.exit(int(faulty))


def _reported(played: phh.Replay, _: Translator) -> dict[str, object]:
    if played.error:
        return {"error": explain_error(played.error, _), "action": played.place}
    notes = [explain_error(remark, _) for remark in played.remarks]
    return {**report(played.moments[-1]), **({"notes": notes} if notes else {})}


def _told(played: phh.Replay, name: str, players: Mapping[int, str], _: Translator) -> Iterator[str]:
    yield _("Hand %(name)s", name=name)
    if played.moments:
        for seat in range(1, len(played.moments[0].players) + 1):
            if seat in players:
                yield _("Seat %(seat)s is %(name)s.", seat=seat, name=players[seat])
        yield from narrate(played.moments, _)
    yield from (_("Note: %(note)s", note=explain_error(remark, _)) for remark in played.remarks)
    if played.error and played.place:
        yield _("Error in action %(place)s: %(error)s", place=played.place, error=explain_error(played.error, _))
    elif played.error:
        yield _("Error: %(error)s", error=explain_error(played.error, _))
