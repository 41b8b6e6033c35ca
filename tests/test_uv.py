"""The README's way in with uv, from an archive of the project and from a wheel."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
PACKED = ("pyproject.toml", "README.md", "dealer_trainer/**/*", "templates/**/*", "static/**/*")


@pytest.fixture
def archive(tmp_path):
    """The project in one folder, as a Git host's ZIP has it."""
    with ZipFile(path := tmp_path / "dealer-trainer.zip", "w") as packed:
        for file in (file for pattern in PACKED for file in ROOT.glob(pattern) if "__pycache__" not in file.parts):
            packed.write(file, Path("dealer-trainer-main", file.relative_to(ROOT)))
    return path


def uv(folder, *arguments):
    own_folders = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    environment = os.environ | own_folders | {"UV_CONSTRAINT": str(ROOT / ".ci" / "constraints.txt")}
    subprocess.run([find_uv_bin(), *arguments], cwd=folder, env=environment, check=True)


def install(folder, file):
    """Run the README's command, with the Python that is here in place of the one that uv would fetch."""
    (command,) = re.findall(r"(?m)^uv (tool install .*)", (ROOT / "README.md").read_text("utf-8"))
    swapped = {"3.13": sys.executable, "dealer-trainer.zip": str(file)}
    uv(folder, *(swapped.get(word, word) for word in shlex.split(command)))


def check_it_serves(folder):
    command = [folder / "bin" / "dealer-trainer", "--port", "0", "--data", folder / "data"]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[4]

            def fetch(path):
                with build_opener(ProxyHandler({})).open(urljoin(address, path)) as reply:
                    return reply.read()

            assert "Je n’ai jamais distribué" in fetch("/?lang=fr").decode()
            assert b"Seven-card stud" in fetch("/learn") and fetch("/static/icon-192.png").startswith(b"\x89PNG")
        finally:
            server.terminate()


@pytest.mark.slow
def test_it_installs_from_an_archive_and_then_upgrades_from_a_wheel(tmp_path, archive):
    install(tmp_path, archive)
    check_it_serves(tmp_path)
    uv(tmp_path, "build", "--wheel", "--out-dir", tmp_path, ROOT)
    install(tmp_path, next(tmp_path.glob("*.whl")))
    check_it_serves(tmp_path)
