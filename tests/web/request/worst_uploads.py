"""Sends the costliest files that each upload's limit lets in, with memory capped. Prints what is said to each."""

import json
import resource
import sys
from base64 import urlsafe_b64encode
from pathlib import Path
from zlib import compress

from dealer_trainer.formats.room_files import MOST_ROOM_FILE_BYTES
from dealer_trainer.formats.roster import MOST_TEXT
from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import create_app
from dealer_trainer.web.request.uploads import MOST_HANDS_BYTES
from dealer_trainer.web.settings import Settings
from tests.formats.test_roster import with_sheet
from tests.web.actors import Teacher, User
from tests.web.client import text
from tests.web.released_school import SAMPLE

SPARE_BYTES = 150_000_000


def filled(size, piece, start=""):
    """A start, and then a piece with 0, 1, 2… in it, as often as fits."""
    before, _mark, after = piece.partition("#")
    times = (size - len(start)) // (len(piece) + 4)
    return (start + "".join(f"{before}{number:05x}{after}" for number in range(times))).encode()


def toml_files(size):
    yield filled(size, "[t#.a.b]\n"), "far more tables"
    yield filled(size, "t#" + ".a" * 28 + "=1\n"), "far more tables"
    yield b"a" + b".a" * (size // 2 - 1), "too deeply nested"
    yield b"a=".ljust(size, b"["), "too deeply nested"
    yield filled(size // 4, "t#={a=1}" + " " * 40 + "\n", f"[1.{'k' * 2000}]\n"), "too long"


def uploads(teacher, stranger):
    for user, address, size in (
        (stranger, "/room/file", MOST_ROOM_FILE_BYTES),
        (teacher, "/teach/rulebooks/upload", MOST_ROOM_FILE_BYTES),
        (stranger, "/desk/hands", MOST_HANDS_BYTES),
    ):
        yield from ((user, address, *file) for file in toml_files(size))
    yield stranger, "/desk/hands", filled(MOST_HANDS_BYTES, "#=[]\n"), "no hand here"
    row_of_ten = "<row>" + "<c><v>1</v></c>" * 10 + "</row>"
    for data, said in (
        (b"a\n" * (MOST_TEXT // 2), "limit of"),
        (b"a," * (MOST_TEXT // 2), "limit of 150000 cells"),
        (with_sheet("<a>" * 1_600_000), "No names were found"),
        (with_sheet(f"<sheetData>{row_of_ten * 30_000}</sheetData>"), "limit of 150000 cells"),
        (with_sheet(b"<a>" + b" " * 20_000_000), "unpacks to more"),
    ):
        yield teacher, f"{teacher.classroom}/trainees", data, said
    long_hand = json.loads(SAMPLE.with_name("set-1.json").read_bytes())
    long_hand["items"][0]["steps"][0]["phh"] = "a=[]\n" * 1_000_000
    yield teacher, "/teach/sets/upload", json.dumps(long_hand).encode(), "A hand may be at most"
    for address in ("/teach/sets/upload", "/teach/courses/upload"):
        yield teacher, address, b"[" + b"[]," * 4_000_000, "far more tables"
        yield teacher, address, b"[" * 1_000_000, "not valid JSON"
        yield teacher, address, b"```\n" + b"\r\n" * 6_000_000, "not valid JSON"


def main():
    app = create_app(Settings(), open_database(Path(sys.argv[1])))
    teacher, stranger = Teacher(app), User(app)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + SPARE_BYTES, used + SPARE_BYTES))
    replies = [(user.upload(address, data), said) for user, address, data, said in uploads(teacher, stranger)]
    for data, _said in toml_files(MOST_HANDS_BYTES):
        packed = urlsafe_b64encode(compress(data)).decode()
        replies.append((stranger.get("/desk/hand", query_string={"hand": packed}), "does not hold a whole hand"))
    print(json.dumps([(reply.request.path, reply.status_code, said, text(reply)) for reply, said in replies]))


if __name__ == "__main__":
    main()
