"""The `serve` command in a process of its own, on loopback: crowds, stalls, workers, and stopping."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from dealer_trainer.cli import main
from dealer_trainer.cli.storage import URL_VARIABLE
from dealer_trainer.school.storage.data_folder import in_use
from tests.web.server.crowds import HOST, IDLE, STALLS, connect, dropped, is_served, stall

resource = pytest.importorskip("resource", reason="it uses Unix's signals and limits")

ROOT = Path(__file__).parents[3]
# So that no test can pass by waiting for the stalled connections to be closed.
PATIENT = "gateway.IDLE_SECONDS = 600"
FEW_FILES = "resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))"
MACHINES = {
    "256 open files": "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))",
    "256 open files, and more refused": f"""{FEW_FILES}
def refuse(*_): raise ValueError("not allowed")
resource.setrlimit = refuse""",
}


@contextmanager
def serving(folder, *options, first=PATIENT, url=""):
    """Yields the process, with its `port`. It runs the statements in `first` before it starts."""
    imports = "import resource; from dealer_trainer.web.server import gateway; from dealer_trainer.cli import main"
    command = [sys.executable, "-c", f"{imports}\n{first}\nmain()", "--data", folder, "--port", "0", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {URL_VARIABLE: url}, **pipes) as process:
        try:
            process.port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
            yield process
        finally:
            process.kill()


@pytest.fixture
def held():
    """An exit stack for connections, with room for thousands."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2 * IDLE), limits[1]))
    with ExitStack() as stack:
        yield stack
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def complaints(process):
    """Wait for it to end, and return the lines of its log that are not a request's."""
    return [line for line in process.communicate(timeout=60)[1].splitlines() if " INFO " not in line]


def is_free(port):
    with socket.create_server((HOST, port)):
        return True


@pytest.mark.slow
def test_it_serves_beside_idle_and_stalled_connections_and_then_stops(tmp_path, held):
    with serving(tmp_path, first=f"{PATIENT}\n{FEW_FILES}") as server:
        idle = [connect(held, server.port) for _ in range(IDLE)]
        for one in idle:
            one.connect()
        stalled = [one for where in ("in a header", "in a body") for one in stall(held, server.port, where)]
        assert is_served(connect(held, server.port))
        assert dropped(idle[::20]) == dropped(idle[::20]) == 0
        garbled = stall(held, server.port, "in a header", 1)[0]
        garbled.sendall(b"\r\nno colon\r\n\r\n")
        assert b" 400 " in garbled.recv(100)
        for one in stalled[1::2]:
            one.close()
        server.terminate()
        assert complaints(server) == [] and server.returncode == 0


@pytest.mark.slow
def test_a_silent_connection_is_closed_wherever_it_stalls(tmp_path, held):
    with serving(tmp_path, first="gateway.IDLE_SECONDS = 1") as server:
        kept = connect(held, server.port)
        assert is_served(kept)
        for one in (kept.sock, *[stall(held, server.port, where, 1)[0] for where in STALLS]):
            assert one.recv(1) == b""


@pytest.mark.slow
@pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)
def test_more_phones_than_the_system_has_room_for_are_all_served(tmp_path, held, machine):
    with serving(tmp_path, "--no-log-requests", first=f"{PATIENT}\n{machine}") as server:
        phones = [connect(held, server.port) for _ in range(600)]
        assert dropped(phones) == dropped(phones) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_however_it_ends_the_port_and_the_folder_are_free(tmp_path, held, sent, status):
    with serving(tmp_path) as server:
        assert is_served(connect(held, server.port))
        server.send_signal(sent)
        assert complaints(server) == [] and server.returncode == status
    with in_use(tmp_path, "restore"):
        assert is_free(server.port)


def test_workers_are_refused_on_sqlite(tmp_path):
    result = CliRunner().invoke(main, ["serve", "--workers", "2", "--data", str(tmp_path)])
    assert result.exit_code == 2 and "--workers needs PostgreSQL" in result.stderr
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGKILL])
def test_a_worker_serves_the_same_port_and_ends_with_its_server(tmp_path, postgresql_url, held, sent):
    with serving(tmp_path, "--workers", "2", url=postgresql_url) as server:
        server.send_signal(signal.SIGSTOP)
        connection = connect(held, server.port, timeout=60)
        connection.request("GET", "/teach/sign-in")
        assert connection.getresponse().status == 200
        server.send_signal(signal.SIGCONT)
        server.send_signal(sent)
        # The pipes close only when every process has ended.
        assert complaints(server) == []
        assert is_free(server.port)


def test_the_server_stops_and_says_so_when_a_worker_is_killed(tmp_path, postgresql_url):
    kill = "lambda *_: multiprocessing.active_children()[0].kill()"
    first = f"import multiprocessing, signal; signal.signal(signal.SIGUSR1, {kill})"
    with serving(tmp_path, "--workers", "2", first=first, url=postgresql_url) as server:
        server.send_signal(signal.SIGUSR1)
        assert "A worker crashed or was killed" in server.communicate(timeout=60)[1] and server.returncode == 1
