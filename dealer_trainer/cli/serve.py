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
def serve(
    host: str,
    port: int,
    room: Room | None,
    data: Path | None,
    htmx_url: str | None,
    behind_proxy: bool,
    workers: int,
) -> None:
    """Run the app, and print its address."""
    url = database_url()
    if workers > 1 and not url:
        raise click.UsageError(f"--workers needs PostgreSQL, in {URL_VARIABLE}. SQLite is safe in one process only.")
    if workers > 1 and sys.platform == "win32":
        raise click.UsageError("--workers needs Linux or macOS. On Windows, start each server on a port of its own.")

    # Imported here, so that the other commands start quickly.
    from ..web.app import build_app, build_worker_app, first_instructors_path
    from ..web.server import listening
    from ..web.settings import HTMX_URL, Settings

    place = "PostgreSQL" if url else data_folder(data)

    def ready(port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        click.echo(f"Dealer Trainer is at http://{shown}:{port}/ (Ctrl+C stops it)\nIts data is in {place}")
        if path := first_instructors_path(engine):
            click.echo(f"To become its first instructor, open http://{shown}:{port}{path}")

    room = room or USUAL_ROOM
    settings = Settings(room.rules, htmx_url or HTMX_URL, host, behind_proxy, room)
    others = [partial(build_worker_app, settings, url)] * (workers - 1) if url else []
    with opened(data, as_server=True) as engine:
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
    from ..web.server import listening

    def ready(port: int) -> None:
        # Two names for this computer, so that one browser can be both people at once.
        click.echo(f"As its instructor: http://{DEMO_HOST}:{port}/demo/instructor")
        click.echo(f"As a trainee:      http://localhost:{port}/demo/trainee")
        click.echo("Ctrl+C stops it, and deletes it.")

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
