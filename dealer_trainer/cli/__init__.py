"""The `dealer-trainer` command."""

import io
import sys
from importlib import import_module
from itertools import pairwise

import click

# Each command's module. Only the one that is run is imported, so that it starts quickly.
_MODULES = {
    "backup": "storage",
    "demo": "serve",
    "drills": "drills",
    "invite": "accounts",
    "replay": "replay",
    "reset-password": "accounts",
    "restore": "storage",
    "serve": "serve",
}


class ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            for before, word in pairwise(args):
                if word in _MODULES and not before.startswith("-"):
                    raise click.UsageError(f"Put the command first, as in: dealer-trainer {word} {args[0]} ...", ctx)
            args = ["serve", *args]
        for name in args[:1] if args[0] in _MODULES else _MODULES:
            module = import_module(f".{_MODULES[name]}", __name__)
            self.add_command(getattr(module, name.replace("-", "_")))
        return super().parse_args(ctx, args)


@click.group(cls=ServeByDefault, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="dealer-trainer")
def main() -> None:
    """Train poker dealers in seven-card stud and its variants. With no command, serve the app."""
    # Suit signs must survive a pipe on Windows.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
