"""`dealer-trainer serve` and `demo`."""

import signal
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from ..cardroom.room import USUAL_ROOM, Room
from ..i18n import translator
from .options import data_option, rules_option
from .storage import URL_VARIABLE, data_folder, database_url, opened

DEMO_HOST = "127.0.0.1"


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@rules_option
@data_option
@click.option(
    "--htmx-url",
    envvar="DEALER_TRAINER_HTMX_URL",
    show_envvar=True,
    help="A self-hosted copy of htmx. On another origin, it must allow CORS.",
)
@click.option(
    "--behind-proxy",
    is_flag=True,
    envvar="DEALER_TRAINER_BEHIND_PROXY",
    show_envvar=True,
    help="Trust one HTTPS proxy's X-Forwarded headers, and send cookies over HTTPS only.",
)
@click.option("--workers", type=click.IntRange(1), default=1, help="How many processes serve. Several need PostgreSQL.")
@click.option(
    "--no-browser",
    is_flag=True,
    envvar="DEALER_TRAINER_NO_BROWSER",
    show_envvar=True,
    help="Do not open the browser on the first run.",
)
@click.option(
    "--log-requests/--no-log-requests",
    default=None,
    show_default="unless it is a terminal",
    help="Write a line for each request to standard error.",
)
def serve(
    host: str,
    port: int,
    room: Room | None,
    data: Path | None,
    htmx_url: str | None,
    behind_proxy: bool,
    workers: int,
    no_browser: bool,
    log_requests: bool | None,
) -> None:
    """Run the app, and print its address."""
    url = database_url()
    if workers > 1 and not url:
        raise click.UsageError(f"--workers needs PostgreSQL, in {URL_VARIABLE}. SQLite is safe in one process only.")
    if workers > 1 and sys.platform == "win32":
        raise click.UsageError("--workers needs Linux or macOS. On Windows, start each server on a port of its own.")

    # Imported here, so that the other commands start quickly.
    from ..web.app import build_app, build_worker_app
    from ..web.server import listening, logs
    from ..web.settings import HTMX_URL, Settings
    from .welcome import welcome

    if log_requests is None:
        # On a terminal, the lines would push away what was said at the start.
        log_requests = not sys.stderr.isatty()
    logs.write_to_stderr(log_requests)
    place = "PostgreSQL" if url else str(data_folder(data))
    room = room or USUAL_ROOM
    settings = Settings(room.rules, htmx_url or HTMX_URL, host, behind_proxy, room)
    others = [partial(build_worker_app, settings, url, log_requests)] * (workers - 1) if url else []
    with opened(data, as_server=True) as engine:
        ready = partial(welcome, settings, engine, place, not no_browser)
        try:
            listening.serve(build_app(settings, engine), host, port, ready, others)
        except listening.CannotListen as cause:
            raise click.ClickException(f"Cannot listen on port {port} of {host}: {cause}.") from cause
        except listening.WorkerFailed as cause:
            raise click.ClickException("A worker crashed or was killed, so the server has stopped.") from cause


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8001, help="0 takes any free port.")
def demo(port: int) -> None:
    """Run a throwaway school with a simulated class, on this computer alone."""
    # Imported here, so that the other commands start quickly.
    from sqlalchemy.orm import Session

    from ..school.database import open_database
    from ..school.demo.building import build
    from ..school.demo.trainees import simulated_phones
    from ..web.demo import create_demo_app
    from ..web.server import listening, logs

    def ready(port: int) -> None:
        # Two names for this computer, so that one browser can be both people at once.
        click.echo(f"As its instructor: http://{DEMO_HOST}:{port}/demo/instructor")
        click.echo(f"As a trainee:      http://localhost:{port}/demo/trainee")
        click.echo("Ctrl+C stops it, and deletes it.")

    logs.write_to_stderr(with_requests=False)
    # Stopped from outside, it must still delete its folder.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    click.echo("Simulating a class, six days into a course...")
    with TemporaryDirectory(prefix="dealer-trainer-demo-") as folder:
        engine = open_database(Path(folder))
        try:
            with Session(engine, expire_on_commit=False) as db:
                app = create_demo_app(engine, build(db, Random(1), translator("en")))
            with simulated_phones(engine):
                listening.serve(app, DEMO_HOST, port, ready)
        except listening.CannotListen as cause:
            raise click.ClickException(f"Cannot listen on port {port} of {DEMO_HOST}: {cause}.") from cause
        finally:
            engine.dispose()
