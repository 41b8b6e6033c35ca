"""What `serve` says once it is listening, and opening the browser on a first run."""

import os
import sys
import webbrowser
from threading import Thread

import click
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from ..school.accounts import admission
from ..web.app import first_instructors_path
from ..web.server import network
from ..web.settings import Settings


def welcome(settings: Settings, engine: Engine, place: str, browser: bool, port: int) -> None:
    """Print the server's address, where its data is, the first instructor's link, and how phones get in."""
    host = settings.host
    shown = {"0.0.0.0": "127.0.0.1", "*": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    click.echo(f"Dealer Trainer is at http://{shown}:{port}/ (Ctrl+C stops it)\nIts data is in {place}")
    if path := first_instructors_path(engine):
        click.echo(f"To become its first instructor, open http://{shown}:{port}{path}")
    if settings.behind_proxy:
        return
    click.echo(f"\n{_about_phones(host, port)}")
    with Session(engine) as db:
        is_first_run = admission.is_unused(db)
    if browser and path and is_first_run and _is_a_desktop():
        # Starting a browser can last for as long as it stays open.
        Thread(target=webbrowser.open, args=[f"http://{shown}:{port}{path}"], daemon=True).start()


def _about_phones(host: str, port: int) -> str:
    if network.is_loopback(host):
        return (
            "Only this computer can open it. To let phones in, press Ctrl+C,\n"
            "and run the same command with --host 0.0.0.0 at its end."
        )
    reachable = [address for address in network.listening_at(host, port) if not network.is_local(address)]
    if not reachable:
        return "Phones cannot open it yet, because this computer is not on a network. Join the room's Wi-Fi."
    return (
        f"Phones on the same Wi-Fi can open {reachable[0]}/, or scan a class's QR code.\n"
        "If this computer asks whether Python may accept connections, allow it."
    )


def _is_a_desktop() -> bool:
    """Whether a browser would open in front of whoever ran the command. With no screen, it would take the terminal."""
    has_screen = sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_screen) and "SSH_CONNECTION" not in os.environ
