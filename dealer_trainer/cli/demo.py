"""`dealer-trainer demo`."""

import signal
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from ..i18n import translator

HOST = "127.0.0.1"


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
        click.echo(f"As its instructor: http://{HOST}:{port}/demo/instructor")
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
                listening.serve(app, HOST, port, ready)
        except listening.CannotListen as cause:
            raise click.ClickException(f"Cannot listen on port {port} of {HOST}: {cause}.") from cause
        finally:
            engine.dispose()
