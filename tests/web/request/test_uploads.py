"""Each kind of upload has a limit near its real size, and is cheap to refuse."""

import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from dealer_trainer.web.request import uploads
from tests.web.actors import Teacher, User, accepted
from tests.web.client import text

ROOT = Path(__file__).parents[3]
ROOM = b'base = "tda"'


def send(user, address, size):
    boundary, body = encode_multipart({"csrf_token": user.token(), "file": FileStorage(BytesIO(b" " * size), "file")})
    # As bytes, because the test client would spool a form to a file and leave that open.
    return user.client.post(address, data=body, content_type=f"multipart/form-data; boundary={boundary}")


def test_too_large_a_body_is_told_the_limit_for_its_kind(app):
    teacher, stranger = Teacher(app), User(app)
    for user, address, size, said in (
        (stranger, "/room/file", 70_000, "64 KB"),
        (teacher, f"{teacher.classroom}/room/file", 70_000, "64 KB"),
        (teacher, "/teach/rulebooks/upload", 70_000, "64 KB"),
        (stranger, "/desk/hands", 510_000, "500 KB"),
        (teacher, f"{teacher.classroom}/trainees", 5_100_000, "5 MB"),
        (stranger, f"{teacher.classroom}/trainees", 1_100_000, "1 MB"),
        (stranger, "/teach/courses/upload", 1_100_000, "1 MB"),
        (stranger, "/sign-in", 1_100_000, "1 MB"),
    ):
        reply = send(user, address, size)
        assert reply.status_code == 413 and said in text(reply), address
    assert "500 KB" in text(stranger.post("/desk/hands", {"text": "a" * 510_000}))
    assert "64 KB" in text(stranger.upload("/room/file", ROOM.ljust(64_001)))
    accepted(stranger.upload("/room/file", ROOM.ljust(64_000)))


@pytest.mark.both_databases
def test_refused_uploads_are_slowed_down_for_their_sender_alone(app, monkeypatch, later):
    monkeypatch.setattr(uploads.REFUSED_UPLOADS, "most", 2)
    teacher, stranger = Teacher(app), User(app)
    for _ in range(3):
        accepted(stranger.upload("/room/file", ROOM))
    assert [stranger.upload("/desk/hands", b"[").status_code, send(stranger, "/room/file", 70_000).status_code] == [
        422,
        413,
    ]
    blocked = User(app).upload("/room/file", ROOM)
    assert blocked.status_code == 429 and "Wait up to 15 minutes" in text(blocked)
    accepted(teacher.upload("/room/file", ROOM))
    accepted(stranger.form("/room").send())
    later(minutes=16)
    accepted(stranger.upload("/room/file", ROOM))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_the_worst_file_of_each_kind_is_refused_in_little_memory(tmp_path):
    command = [sys.executable, "-m", "tests.web.request.worst_uploads", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    replies = json.loads(done.stdout)
    assert len({address for address, *_ in replies}) == 7
    for address, status, expected, said in replies:
        assert status == 422 and expected in said, (address, said[:400])
