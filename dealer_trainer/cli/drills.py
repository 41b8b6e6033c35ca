"""`dealer-trainer drills`."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import click

from ..cardroom.room import USUAL_ROOM, Room
from ..drills import listing
from ..drills.generator import equivalent, questions
from ..drills.question import Question
from ..drills.selection import DEFAULT_LEVEL, Selection, better_mix, left_out
from ..drills.skills import SKILLS
from ..drills.words.books import book_name
from ..drills.words.errors import explain_error
from ..engine import GAMES
from ..errors import Refusal
from ..i18n import Translator
from .options import language_option, rules_option

MOST_QUESTIONS = 100_000
# More questions than this take long enough to need a progress bar.
QUICK = 500
PAPER = ("html", "key")
VERSIONS = "ABC"


@click.command()
@click.option("--skill", "skills", multiple=True, type=click.Choice(list(SKILLS)), help="By default, all that apply.")
@click.option("--game", "games", multiple=True, type=click.Choice(list(GAMES)), help="By default, the room's.")
@rules_option
@click.option("--level", type=click.IntRange(1, 3), default=DEFAULT_LEVEL)
@click.option("--trap", "traps", multiple=True, metavar="ID", help="Every question has one of these traps.")
@click.option("--count", type=click.IntRange(1, MOST_QUESTIONS), default=10)
@click.option("--seed", type=int, help="The same seed gives the same questions, within one release.")
@language_option
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "json", *PAPER]),
    default="text",
    help="html is a worksheet to print, and key its answer key.",
)
@click.option("--versions", type=click.IntRange(1, len(VERSIONS)), default=1, help="Of a worksheet or key: A, B, C.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="By default, standard output.")
def drills(
    skills: tuple[str, ...],
    games: tuple[str, ...],
    room: Room | None,
    level: int,
    traps: tuple[str, ...],
    count: int,
    seed: int | None,
    _: Translator,
    layout: str,
    versions: int,
    output: Path | None,
) -> None:
    """Deal questions, and print them with their answers. --skill, --game and --trap may be repeated."""
    if versions > 1 and layout not in PAPER:
        raise click.UsageError("--versions needs --format html or --format key.")
    try:
        room = room or USUAL_ROOM
        selection = Selection(room.with_games(*games or room.games), skills, level, traps)
        for note in _notes(selection, _):
            click.echo(note, err=True)
        if seed is None and layout in PAPER:
            seed = Random().randrange(10**9)
            hint = _("For the matching worksheet or key, use the same arguments with --seed %(seed)s.", seed=seed)
            click.echo(hint, err=True)
        rng = Random(seed)
        dealt = _with_progress(islice(questions(selection, rng), count), count)
        if layout in PAPER:
            text = _paper(list(dealt), room, versions, rng, _, key=layout == "key")
        else:
            text = "\n".join(_lines(dealt, layout, _))
    except Refusal as refusal:
        raise click.ClickException(explain_error(refusal, _)) from refusal
    _write(text + "\n", output)


def _with_progress(dealt: Iterable[Question], count: int) -> Iterator[Question]:
    hidden = count <= QUICK or not sys.stderr.isatty()
    with click.progressbar(dealt, count, file=sys.stderr, hidden=hidden) as bar:
        yield from bar


def _lines(dealt: Iterable[Question], layout: str, _: Translator) -> Iterator[str]:
    for number, question in enumerate(dealt, 1):
        if layout == "json":
            yield json.dumps(listing.as_json(question, _))
        else:
            yield from listing.as_text(number, question, _)


def _paper(first: list[Question], room: Room, count: int, rng: Random, _: Translator, *, key: bool) -> str:
    # Imported here, so that the other formats start quickly.
    from ..web.teach.paper import render_paper

    def redeal(question: Question) -> Question:
        return equivalent(question, rng, room.like(question.room))

    others = {letter: [*_with_progress(map(redeal, first), len(first))] for letter in VERSIONS[1:count]}
    return render_paper(_("Dealing drills"), {VERSIONS[0]: first, **others}, _, key=key)


def _notes(selection: Selection, _: Translator) -> Iterator[str]:
    yield from (explain_error(refusal, _) for refusal in left_out(selection))
    if mix := better_mix(selection):
        yield _(
            "With this selection the answer never changes. For a better mix, try %(games)s under %(book)s.",
            games=_.all_of(mix.room.games),
            book=book_name(mix.room.rules, _),
        ) + (" " + _("Leave out --trap.") if selection.traps else "")


def _write(text: str, output: Path | None) -> None:
    if output is None:
        click.echo(text, nl=False)
        return
    try:
        output.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from error
