"""Listening on a port, and serving the app there with aiohttp."""

import asyncio
import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess

from aiohttp import web
from flask import Flask

from . import gateway

# Python's own loop on Windows stops listening for good when one phone drops its connection too early.
if sys.platform == "win32":
    from winloop import run
else:
    import resource

    from uvloop import run

THREADS = 8
# macOS allows no more by default.
OPEN_FILES = 10_240
LONGEST_HEADER = 32_000
MOST_HEADERS = 64
# A browser reads why its file was refused only once it has sent all of it, which is thrown away meanwhile.
DISCARDING_SECONDS = 600
STOPPING_SECONDS = 2
# At Python's own 700, garbage would be looked for in the middle of most requests.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


class CannotListen(Exception):
    """Holds the cause, in words for the command line."""


class WorkerFailed(Exception):
    """Another of the server's processes crashed or was killed, and the rest have stopped with it."""


def serve(
    app: Flask, host: str, port: int, ready: Callable[[int], None], others: Sequence[Callable[[], Flask]] = ()
) -> None:
    """Run the app until Ctrl+C or SIGTERM. `ready` is called with the port once it is listening.

    Each of `others` makes an app in a process of its own, which shares the port. When any process ends, all do.
    """
    listeners = _listen(host, port)
    spawning = multiprocessing.get_context("spawn")
    workers = [spawning.Process(target=_work, args=(make_app, listeners), daemon=True) for make_app in others]
    for worker in workers:
        worker.start()
    run(_serve(app, listeners, workers, partial(ready, listeners[0].getsockname()[1])))
    failed = any(worker.exitcode for worker in workers)
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()
    if failed:
        raise WorkerFailed


def _work(make_app: Callable[[], Flask], listeners: list[socket.socket]) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    run(_serve(make_app(), listeners, [parent], lambda: None))


async def _serve(
    app: Flask, listeners: list[socket.socket], watched: Sequence[BaseProcess], ready: Callable[[], None]
) -> None:
    """Serve in this process until it is told to stop, or one that it watches ends."""
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(THREADS))
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.set))
    for process in watched:
        loop.add_reader(process.sentinel, stopped.set)
    runner = _runner(app)
    await runner.setup()
    for listener in listeners:
        await web.SockSite(runner, listener, backlog=socket.SOMAXCONN).start()
    # What is loaded by now lives for ever, and scanning it would stall every request for a moment.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    ready()
    await stopped.wait()
    for process in watched:
        loop.remove_reader(process.sentinel)
    await runner.cleanup()


def _runner(app: Flask) -> web.AppRunner:
    # The other half is for new connections, large bodies, and the app's own files.
    most_kept_open = _raise_open_files() // 2

    async def answer(request: web.Request) -> web.Response:
        reply = await gateway.answer(app, request)
        # Closing an idle connection instead could drop a request that is on its way.
        if runner.server and len(runner.server.connections) > most_kept_open:
            reply.force_close()
        return reply

    site = web.Application()
    site.router.add_route("*", r"/{path:[\s\S]*}", answer)
    runner = web.AppRunner(
        site,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=gateway.IDLE_SECONDS,
        lingering_time=DISCARDING_SECONDS,
        max_field_size=LONGEST_HEADER,
        max_line_size=LONGEST_HEADER,
        max_headers=MOST_HEADERS,
        shutdown_timeout=STOPPING_SECONDS,
    )
    return runner


def _raise_open_files() -> int:
    """Ask the system for more open files, since each connection is one. Returns how many there may be."""
    if sys.platform == "win32":
        return OPEN_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    except (ValueError, OSError):
        # macOS reports no hard limit, and may still refuse.
        return soft
    return wanted


def _listen(host: str, port: int) -> list[socket.socket]:
    """Open a socket on each of a host's addresses."""
    try:
        name = None if host == "*" else host.strip("[]")
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    except (OSError, ValueError) as error:
        raise CannotListen("it is not an address of this machine") from error
    listeners: list[socket.socket] = []
    try:
        for family, _type, _protocol, _name, address in dict.fromkeys(found):
            listeners.append(socket.create_server(address, family=family, backlog=socket.SOMAXCONN))
    except OSError as error:
        for listener in listeners:
            listener.close()
        in_use = error.errno == errno.EADDRINUSE
        cause = "it is in use; choose another with --port" if in_use else os.strerror(error.errno or errno.EINVAL)
        raise CannotListen(cause) from error
    return listeners
