"""A copy of the project, to add things to as a developer would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


class ProjectCopy:
    def __init__(self, folder):
        self.folder = folder
        for part in ("dealer_trainer", "templates", "static", "tests"):
            shutil.copytree(ROOT / part, folder / part)
        shutil.copy(ROOT / "pyproject.toml", folder)

    def write(self, name, text):
        path = self.folder / "dealer_trainer" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")

    def read(self, name):
        return (self.folder / "dealer_trainer" / name).read_text("utf-8")

    def insert(self, name, text, *, before):
        source = self.read(name)
        assert before in source
        self.write(name, source.replace(before, text + before, 1))

    def run(self, *arguments):
        """Run Python in the copy. It must succeed."""
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done
