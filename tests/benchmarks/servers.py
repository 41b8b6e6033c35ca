"""Our server against others that run on Linux, macOS and Windows, each under the same bare Flask page.

pip install waitress granian uvicorn httptools a2wsgi asgiref
python -m tests.benchmarks.servers [NAME...]

Each has 8 threads where it takes a number, and its limits on connections raised. It is asked to:

- hold 2,000 idle connections, and then serve each again, 50 at a time;
- serve a request within 3 s while 300 connections stall in a header, and then in a body;
- close a stalled connection within 35 s, so that they cannot pile up;
- refuse a body that is over the page's limit while it is still coming, and not store it first;
- leave nothing on its port once it is killed.

It takes about 45 s for each. Unix only.
"""

import os
import resource
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic, sleep

from flask import Flask, request

from tests.web.server.crowds import HOST, IDLE, PAGE, connect, dropped, is_served, stall

HERE = "tests.benchmarks.servers"
GRANIAN = f"granian --host {HOST} --port PORT --backpressure 4000 --backlog 4096 --no-log --interface"
UVICORN = f"uvicorn --host {HOST} --port PORT --timeout-keep-alive 30 --log-level critical --lifespan off --factory"
COMMANDS = {
    "aiohttp": f"{HERE} --serve PORT",
    "waitress": f"waitress --listen {HOST}:PORT --threads 8 --connection-limit 4000 --asyncore-use-poll "
    f"--channel-timeout 30 --cleanup-interval 2 {HERE}:app",
    "granian": f"{GRANIAN} wsgi --blocking-threads 8 {HERE}:app",
    "granian+asgiref": f"{GRANIAN} asginl --factory {HERE}:through_asgiref",
    "uvicorn+asgiref": f"{UVICORN} {HERE}:through_asgiref",
    "uvicorn+a2wsgi": f"{UVICORN} {HERE}:through_a2wsgi",
}
PATIENCE, CLOSED_WITHIN = 3, 35

app = Flask(__name__, static_folder=None)
app.config["MAX_CONTENT_LENGTH"] = 1_000_000
app.get(PAGE, endpoint="page")(lambda: "<svg/>")
app.post("/sign-in", endpoint="form")(lambda: request.form["name"])


def through_asgiref():
    from asgiref.wsgi import WsgiToAsgi

    return WsgiToAsgi(app)


def through_a2wsgi():
    from a2wsgi import WSGIMiddleware

    return WSGIMiddleware(app, workers=8)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@contextmanager
def running(name):
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", *COMMANDS[name].replace("PORT", str(port)).split()]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    sys.exit(f"{name} did not start. Is it installed?")
                sleep(0.1)
            yield process, port
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def holds_idle(port):
    with ExitStack() as held:
        connections = [connect(held, port) for _ in range(IDLE)]
        first = dropped(connections)
        began = monotonic()
        second = dropped(connections)
        return f"{first + second} of {2 * IDLE} dropped, {IDLE / (monotonic() - began):.0f} a second"


def serves_beside(port, where):
    with ExitStack() as held:
        stall(held, port, where)
        sleep(0.5)
        return is_served(connect(held, port, PATIENCE))


def ends_stalls(port):
    """The places where a stalled connection is closed, or answered."""
    with ExitStack() as held:
        stalled = {where: stall(held, port, where, 1) for where in ("in a header", "in a body")}
        sleep(CLOSED_WITHIN)
        return [where for where, sockets in stalled.items() if select.select(sockets, [], [], 0)[0]]


def refuses_early(port):
    with socket.create_connection((HOST, port), PATIENCE) as sender:
        sender.sendall(
            b"POST /sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000000\r\n"
            b"Content-Type: application/x-www-form-urlencoded\r\n\r\n"
        )
        with suppress(OSError):
            sender.sendall(bytes(2_000_000))
        with suppress(OSError):
            return b" 413 " in sender.recv(100)
        return False


def measure(name):
    with running(name) as (process, port):
        print(f"{name}\n  {IDLE} idle connections: {holds_idle(port)}")
        print(f"  ends a stall: {', '.join(ends_stalls(port)) or 'never'}")
        print(f"  refuses a large body early: {refuses_early(port)}")
        for where in ("in a header", "in a body"):
            print(f"  serves beside stalls {where}: {serves_beside(port, where)}")
        process.kill()
        sleep(1)
        print(f"  frees its port when killed: {not is_listening(port)}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        from dealer_trainer.web.server.listening import serve

        serve(app, HOST, int(sys.argv[2]), lambda _port: None)
    else:
        resource.setrlimit(resource.RLIMIT_NOFILE, (2 * IDLE, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
        for name in sys.argv[1:] or COMMANDS:
            measure(name)
