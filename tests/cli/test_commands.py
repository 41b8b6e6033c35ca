import json
import os
import socket
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from dealer_trainer.cli import main
from dealer_trainer.formats.phh import read_hand
from dealer_trainer.formats.report import report
from dealer_trainer.formats.room_files import write_room
from dealer_trainer.school.accounts import passwords, people
from dealer_trainer.school.classes import enrolments, joining
from tests.builders import OUR_ROOM, committed
from tests.school_builders import PASSWORD, instructor, school

COMMAND = [sys.executable, "-m", "dealer_trainer"]
TRAPS = str(Path(__file__).parent.parent / "cases" / "traps.phhs")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_replay_plays_on_past_a_faulty_hand_and_exits_1():
    result = run("replay", TRAPS, "--json")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert (result.exit_code, len(lines), sum("error" in line for line in lines)) == (1, 67, 5)


def test_replay_narrates_each_ruling_with_its_reason():
    told = run("replay", TRAPS).stdout
    assert "Seat 2 has the lowest upcard, 3♦, and brings it in. The ace is high for the bring-in." in told
    assert "Error in action 3: Seat 1 has the bring-in card" in told


def test_a_house_rulebook_file_overrides_the_hands_own(tmp_path):
    (house := tmp_path / "house.toml").write_text('base = "roberts"\nname = "Anchor"\nraises = 4\n', "utf-8-sig")
    capped = json.loads(run("replay", TRAPS, "--json", "--rules", house).stdout.splitlines()[11])
    assert capped["raise_to"] == [50]


def test_drills_follow_the_room_in_a_rulebook_file(tmp_path):
    (house := tmp_path / "house.toml").write_bytes(write_room(OUR_ROOM))
    printed = run("drills", "--rules", house, "--format", "json", "--count", 40, "--seed", 1).stdout
    drills = list(map(json.loads, printed.splitlines()))
    assert {drill["game"] for drill in drills} == set(OUR_ROOM.games)
    assert {tomllib.loads(drill["phh"])["small_bet"] for drill in drills} == {3, 6}
    assert {drill["facts"]["schedule"]["cap"] for drill in drills if drill["skill"] == "rake"} == {4}
    assert '"rake"' not in run("drills", "--format", "json", "--count", 40, "--seed", 1).stdout


def test_drills_in_json_agree_with_replay():
    for line in run("drills", "--format", "json", "--count", 60, "--seed", 5, "--level", 3).stdout.splitlines():
        drill = json.loads(line)
        reported = report(read_hand(drill["phh"]))
        if drill["skill"] in ("bring-in", "first-to-act"):
            assert drill["answer"] == reported["to_act"]
        elif drill["skill"] == "shared-river":
            assert drill["answer"] == reported["river"]
        elif drill["skill"] == "split-pot":
            assert drill["answer"] == [sum(won) for won in zip(*(pot["won"] for pot in reported["pots"]), strict=True)]
        elif drill["skill"] == "double-bet":
            assert drill["answer"] == (len(reported["raise_to"]) == 2)


@pytest.mark.slow
def test_a_seed_gives_the_same_questions_in_every_process():
    arguments = [*COMMAND, "drills", "--seed", "7", "--count", "100", "--lang", "fr"]
    first, second = (
        subprocess.run(arguments, capture_output=True, check=True, env=os.environ | {"PYTHONHASHSEED": seed}).stdout
        for seed in "12"
    )
    assert first == second
    assert "Réponse" in first.decode()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["drills", "--skill", "shared-river", "--game", "stud5"], "never runs short"),
        (["drills", "--rules", "vegas"], "not a rulebook (roberts"),
        (["drills", "--rules", TRAPS], "is not a key that can be used here. Use base, name"),
        (["drills", "--count", "0"], "--count"),
        (["drills", "--output", "/no/such/folder/out.txt"], "Cannot write"),
        (["replay", __file__], "no hand here in the PHH format"),
        (["replay", "missing.phh"], "No such file"),
        (["--data", f"{__file__}/inside"], "Cannot use the data folder"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    result = run(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr


@pytest.mark.slow
def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [*COMMAND, "--data", tmp_path, "--port", str(taken.getsockname()[1])]
        assert b"it is in use" in subprocess.run(arguments, capture_output=True).stderr


@pytest.mark.slow
def test_with_no_command_it_serves_and_prints_the_address(tmp_path):
    environment = os.environ | {"DEALER_TRAINER_DATA": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "--port", "0"], stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            address = server.stdout.readline().split()[4]
            with build_opener(ProxyHandler({})).open(address + "?lang=fr") as page:
                assert "Je n’ai jamais distribué" in page.read().decode()
            server.stdout.readline()
            with build_opener(ProxyHandler({})).open(server.stdout.readline().split()[-1]) as page:
                assert "Create your instructor account" in page.read().decode()
        finally:
            server.terminate()
    assert (tmp_path / "dealer-trainer.sqlite3").exists()


def test_a_command_resets_an_instructors_password(tmp_path, db):
    zoe = instructor(db, "Zoé")
    reset = ["reset-password", "--data", str(tmp_path)]
    assert "Instructors: Zoé" in run(*reset, "Sam").stderr
    assert CliRunner().invoke(main, [*reset, "zoe"], input="a new one\na new one\n").exit_code == 0
    db.expire_all()
    assert committed(db, passwords.authenticate, zoe, "a new one", "") is zoe


def test_the_command_resets_any_account_and_tells_namesakes_apart(tmp_path, db):
    first, second = school(db, count=1), school(db, teacher="Zoé", count=1)
    own = committed(db, people.sign_up, "Zoé", PASSWORD, "")
    solo = committed(db, joining.join_as_newcomer, first.classroom, "Solo", PASSWORD)
    committed(db, enrolments.reset_password, solo)
    everyone = [own, solo.person, first.owner, second.owner, *(one.person for one in first.trainees + second.trainees)]

    def changed_by(*arguments):
        before = [person.password_hash for person in everyone]
        result = CliRunner().invoke(main, ["reset-password", "--data", tmp_path, *arguments], input="a new one\n" * 2)
        db.expire_all()
        changed = [one for one, stored in zip(everyone, before, strict=True) if one.password_hash != stored]
        assert result.exit_code == (0 if changed else 1)
        return changed or result.stderr

    assert changed_by("zoe") == [second.owner]
    assert changed_by("zoe", "--own") == [own]
    assert changed_by("zoe", "--class", second.classroom.code.lower()) == [second.trainees[0].person]
    assert changed_by("solo") == [solo.person] and solo.slip is None
    assert all(f"--class {made.classroom.code}" in changed_by("Sam") for made in (first, second))
    assert "Nobody of that name matches --own" in changed_by("Sam", "--own")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("count", "shown"), [(510, True), (20, False)])
@pytest.mark.slow
def test_a_long_deal_shows_its_progress_on_a_terminal(tmp_path, count, shown):
    screen, terminal = os.openpty()
    arguments = ["drills", "--skill", "bring-in", "--level", "1", "--count", str(count), "--format", "json"]
    running = subprocess.Popen([*COMMAND, *arguments, "--output", tmp_path / "dealt"], stderr=terminal)
    os.close(terminal)
    text = b""
    # Linux ends a terminal's output with an error, and macOS with an empty read.
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as output:
        while more := output.read(4096):
            text += more
    assert (running.wait(), b"100%" in text) == (0, shown)
    assert len((tmp_path / "dealt").read_text().splitlines()) == count


def test_a_flag_before_the_command_is_explained():
    result = run("--data", "folder", "backup", "monday.sqlite3")
    assert (result.exit_code, "dealer-trainer backup --data" in result.stderr) == (2, True)
