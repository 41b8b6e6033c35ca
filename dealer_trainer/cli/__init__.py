"""The `dealer-trainer` command."""

import io
import sys
from itertools import pairwise

import click

from . import accounts, demo, drills, replay, serve, storage


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            for before, word in pairwise(args):
                if word in self.commands and not before.startswith("-"):
                    raise click.UsageError(f"Put the command first, as in: dealer-trainer {word} {args[0]} ...", ctx)
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(cls=ServeByDefault, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="dealer-trainer")
def main() -> None:
    """Train poker dealers in seven-card stud and its variants. With no command, serve the app."""
    # Suit signs must survive a pipe on Windows.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


for command in (serve.serve, demo.demo, replay.replay, drills.drills):
    main.add_command(command)
for command in (storage.backup, storage.restore, accounts.reset_password):
    main.add_command(command)
