"""`dealer-trainer serve`."""

import errno
from pathlib import Path

import click

from ..engine.rulebooks import DEFAULT_RULEBOOK, Rulebook
from .options import data_option, rules_option
from .storage import data_folder, database_url, opened


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@rules_option
@data_option
@click.option("--htmx-url", envvar="DEALER_TRAINER_HTMX_URL", show_envvar=True, help="A self-hosted copy of htmx.")
def serve(host: str, port: int, rules: Rulebook | None, data: Path | None, htmx_url: str | None) -> None:
    """Run the app, and print its address."""
    # Imported here, so that the other commands start quickly.
    from ..web import server
    from ..web.app import create_app
    from ..web.settings import HTMX_URL, Settings

    folder = data_folder(data)
    place = "PostgreSQL" if database_url() else folder

    def ready(port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        click.echo(f"Dealer Trainer is at http://{shown}:{port}/ (Ctrl+C stops it)\nIts data is in {place}")

    with opened(data) as engine:
        app = create_app(Settings(folder, rules or DEFAULT_RULEBOOK, htmx_url or HTMX_URL), engine)
        try:
            server.serve(app, host, port, ready)
        except OSError as error:
            cause = "it is in use; choose another with --port" if error.errno == errno.EADDRINUSE else error.strerror
            raise click.ClickException(f"Cannot listen on port {port} of {host}: {cause}.") from error
        except ValueError as error:
            raise click.ClickException(f"Cannot listen on {host}: it is not an address of this machine.") from error
