"""A school as `deploy/` hosts it: the service's command, behind a real Caddy with the Caddyfile, all on loopback."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dealer_trainer.web.templating import qr_code
from tests.browser.conftest import missing
from tests.browser.test_classroom import press
from tests.browser.visits import PHONE, Visits
from tests.school_builders import PASSWORD

DEPLOY = Path(__file__).parents[2] / "deploy"
COMMAND = [sys.executable, "-m", "dealer_trainer"]
# Caddy signs a certificate for such a name itself, and Chromium takes it to mean this machine.
DOMAIN = "school.localhost"
KEPT_TO_ITSELF = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
ROSTER = {"name": "class.csv", "mimeType": "text/csv", "buffer": "Name,Email\nZoé Roy,zoe@example.org".encode()}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, ready, **options):
    """Run a process until the block ends, once it has written `ready`. Yields the list that its lines end up in."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options) as process:
        lines = []
        try:
            for line in process.stdout:
                lines.append(line)
                if ready in line:
                    break
            assert process.poll() is None, lines
            yield lines
        finally:
            process.terminate()
            lines += process.stdout.readlines()


def service(folder, port):
    (command,) = re.findall(r"(?m)^ExecStart=\S+ (.*)", (DEPLOY / "dealer-trainer.service").read_text("utf-8"))
    arguments = shlex.split(command.replace("8000", str(port)))
    return running([*COMMAND, *arguments], "first instructor", env=os.environ | {"DEALER_TRAINER_DATA": str(folder)})


def caddy(folder, port, app_port):
    written = (DEPLOY / "Caddyfile").read_text("utf-8").replace("\n{\n", f"\n{{\n{KEPT_TO_ITSELF}\n")
    written = written.replace("school.example.org", f"{DOMAIN}:{port}").replace(":8000", f":{app_port}")
    (folder / "Caddyfile").write_text(written.replace("lb_try_duration 30s", "lb_try_duration 1s"), "utf-8")
    own_folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    command = [shutil.which("caddy") or missing("Caddy is not on PATH"), "run"]
    return running(command, "certificate obtained successfully", cwd=folder, env=os.environ | own_folders)


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def hosted(chromium, port):
    visits = Visits(None, chromium, f"https://{DOMAIN}:{port}", b"")
    yield visits
    visits.close()
    assert visits.errors == []


def shows_qr_code_of(page, address):
    return re.search(r' d="([^"]+)"', qr_code(address).rpartition("<path")[2])[1] in page.content()


def test_from_the_first_link_to_a_live_round_and_a_record(hosted, tmp_path, port):
    teacher, zoe, stranger = (hosted.page("cdn-down", PHONE, ignore_https_errors=True) for _ in range(3))
    teacher.on("dialog", lambda dialog: dialog.accept())
    with caddy(tmp_path, port, app_port := free_port()) as caddys_log:
        with service(tmp_path / "data", app_port) as output:
            link = subprocess.check_output([*COMMAND, "invite", hosted.url, "--data", tmp_path / "data"], text=True)
            teacher.goto(link.split()[-1])
            teacher.get_by_label("Your name").fill("Instructor")
            teacher.get_by_label("Choose a password").fill(PASSWORD)
            press(teacher, "Create account")
            press(teacher, "New class")
            teacher.get_by_label("Class name").fill("Autumn")
            teacher.get_by_label("No course").check()
            press(teacher, "Create class")
            code, board = teacher.locator(".code").inner_text(), teacher.url
            assert shows_qr_code_of(teacher, f"{hosted.url}/join/{code}")
            expect(teacher.locator(".is-problem:visible")).to_have_count(0)
            assert [one["secure"] for one in teacher.context.cookies() if one["name"] == "dealer_trainer"] == [True]

            assert stranger.goto("/health").text() == "ok\n"
            assert stranger.goto("/practise").status == 403

            press(teacher, "Add a roster")
            teacher.set_input_files("[type=file]", ROSTER)
            press(teacher, "Preview")
            teacher.get_by_role("button", name="Add and make slips").click()
            slip = teacher.locator(".slip .code").first.inner_text().replace("-", "")
            zoe.goto(f"/join/{slip}")
            zoe.get_by_label("Choose a password").fill(PASSWORD)
            zoe.keyboard.press("Enter")
            press(zoe, "Sign out")
            zoe.goto(f"/sign-in?code={code}")
            zoe.get_by_label("Your name").fill("Zoé Roy")
            zoe.get_by_label("Password").fill(PASSWORD)
            press(zoe, "Sign in")
            zoe.wait_for_url("**/class")

            teacher.goto("/teach/sets/new")
            teacher.get_by_label("What to practise").select_option("")
            press(teacher, "Create set")
            teacher.select_option("[name=skill]", "bring-in")
            teacher.fill("[name=count]", "1")
            press(teacher, "Add questions")
            press(teacher, "Present")
            press(teacher, "Let Autumn answer on their phones")
            expect(teacher.locator("#turnout")).to_be_visible()
            zoe.reload()
            press(zoe, "Join in")
            expect(teacher.locator("#turnout")).to_have_text("1 phone is in.")
            press(teacher, "Start")
            zoe.locator("label:has([name=answer]), button[name=answer]").first.click()
            expect(teacher.locator("#turnout")).to_have_text("1 of 1")
            teacher.keyboard.press("Space")
            expect(zoe.locator("#verdict")).to_be_visible()
            zoe.close()

            teacher.goto(board)
            press(teacher, "Zoé Roy")
            press(teacher, "Record of completion")
            teacher.get_by_label("School").fill("Harbour School")
            teacher.get_by_label("Seven-card stud").check()
            for box in teacher.get_by_label("Issue the record all the same").all():
                box.check()
            press(teacher, "Issue the record")
            record = teacher.locator(".record .address").inner_text()
            assert record.startswith(f"{hosted.url}/records/") and shows_qr_code_of(teacher, record)
            stranger.goto(record)
            expect(stranger.locator(".record")).to_contain_text("Zoé Roy")
        assert stranger.evaluate("(address) => fetch(address).then((reply) => reply.status)", record) == 502

    # The first three lines are standard output, which the service throws away.
    log = "".join(output[3:] + caddys_log)
    assert "GET /records/<token> 200" in log and '"status":502' in log
    secrets = (code, slip, PASSWORD, link.split("/")[-1].strip(), record.split("/")[-1], "zoe@")
    assert [secret for secret in secrets if secret in log] == []
