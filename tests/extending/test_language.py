"""A language is one catalogue. Part of a Spanish one is dropped into a copy of the app, which is then used."""

import json
import re
from html import unescape
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from click.testing import CliRunner

from dealer_trainer.cli import main
from dealer_trainer.drills.words.names import card_count, player_count
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.glossary import GLOSSARY
from dealer_trainer.lessons.path import LESSONS
from dealer_trainer.school.database import open_database
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests import catalogue
from tests.extending.project_copy import ProjectCopy
from tests.web.client import text

EN = translator("en")
ANTES, DEALT = (EN(step.text) for step in LESSONS["one-hand"].steps[:2])
BOOKS = EN(LESSONS["rulebooks"].steps[0].text)
PAGES = ["/", "/learn", "/practise", "/learn/glossary", "/rules/stud", "/learn/rulebooks/1"]
PAGES += [f"/learn/one-hand/{number}" for number in range(1, 5)]
BROWSERS = {"es-MX, en;q=0.8": "es", "de, es;q=0.7, fr;q=0.5": "es", "fr-CA, es": "fr", "est, es;q=0": "en"}


def spanish():
    made = Catalog("es", fuzzy=False)
    made.add("Learn", "Aprender")
    made.add("Name", "Nombre")
    made.add("Practise", "Practicar", flags=["fuzzy"])
    made.add("Progress", "")
    made.add("Glossary", "Glosario 100 %")
    made.add("Seat %(seat)s", "Asiento %(asiento)s")
    made.add("Hand %(name)s", "Mano %(name)s")
    made.add("Back", "Anterior", context="previous step")
    # Spanish has a form for one, a form for millions, and a form for the rest.
    made.add(("%(num)s card", "%(num)s cards"), ("una carta", "%(num)s de cartas", "%(num)s cartas"))
    made.add(("%(num)s player", "%(num)s players"), ("%(num)s jugador", "", ""))
    made.add(EN(LESSONS["one-hand"].title), "Una mano entera", context="lesson title")
    made.add(ANTES, "El 10% va al [bote]: es la [ciega]. Quedan sus [fichas|stack].", context="lesson")
    made.add(DEALT, "Reparta dos *cartas tapadas.", context="lesson")
    made.add(BOOKS, "Su reglamento es {libro}.", context="lesson")
    made.add(EN(GLOSSARY["pot"].listed_forms), "bote, botes", context="glossary forms")
    made.add(EN(GLOSSARY["pot"].meaning), "Las fichas del centro.", context="glossary meaning")
    return made


def use_the_app():
    """Run in the copy: visit pages and give commands, and print what came of each."""

    def command(line):
        return CliRunner().invoke(main, line.split(), catch_exceptions=False).stdout

    client = create_app(Settings(), open_database(Path("data"))).test_client()
    seen = {}
    for accepted in BROWSERS:
        seen[accepted] = client.get("/", headers={"Accept-Language": accepted}).text
    client.get("/?lang=es")
    for address in PAGES:
        page = client.get(address, follow_redirects=True)
        assert page.status_code == 200, address
        seen[address] = page.text
    seen["worksheet"] = command("drills --count 2 --seed 1 --skill winner --format html --lang es")
    seen["replay"] = command("replay hand.phh --lang es")
    _ = translator("es")
    seen["counts"] = [count(number, _) for count in (card_count, player_count) for number in (1, 2)]
    seen["back"] = [_("Back"), _.pgettext("previous step", "Back")]
    print(json.dumps(seen))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    project = ProjectCopy(tmp_path_factory.mktemp("copy"))
    folder = project.folder
    with (folder / "dealer_trainer/locale/es.po").open("wb") as file:
        write_po(file, spanish())
    hands = (catalogue.ROOT / "tests/cases/traps.phhs").read_text("utf-8")
    (folder / "hand.phh").write_text(re.split(r"(?m)^\[\d+\]$", hands)[1], "utf-8")
    return project


@pytest.fixture(scope="module")
def seen(copy):
    done = copy.run("-c", "from tests.extending.test_language import use_the_app; use_the_app()")
    return json.loads(done.stdout) | {"log": done.stderr}


def says(page):
    return text(SimpleNamespace(text=page))


def terms_on(page):
    """Each word that can be tapped, with its meaning."""
    links = re.findall(r'<a class="term"[^>]*data-meaning="([^"]*)">([^<]*)', page)
    return {words: unescape(meaning) for meaning, words in links}


def test_it_is_offered_by_its_own_name_and_chosen_for_browsers_that_ask(seen):
    assert re.search(r'href="\?lang=es"[^>]*>Español<', seen["fr-CA, es"])
    for accepted, language in BROWSERS.items():
        assert f'<html lang="{language}"' in seen[accepted]
    assert all('<html lang="es"' in seen[address] and "\x04" not in seen[address] for address in PAGES)


def test_what_is_missing_empty_or_fuzzy_shows_in_english(seen):
    assert "Aprender Practise Progress Class" in says(seen["/"])
    assert "Una mano entera" in says(seen["/learn"]) and EN(LESSONS["bring-in"].title) in says(seen["/learn"])
    assert seen["counts"] == ["una carta", "2 cartas", "1 jugador", "2 players"]
    assert seen["back"] == ["Back", "Anterior"]


def test_a_translated_step_links_the_terms_that_it_can(seen):
    page = seen["/learn/one-hand/1"]
    assert "El 10% va al bote: es la ciega. Quedan sus fichas." in says(page)
    assert terms_on(page) == {"bote": "Las fichas del centro.", "fichas": EN(GLOSSARY["stack"].meaning)}


def test_an_english_step_links_to_the_translated_glossary(seen):
    assert terms_on(seen["/learn/one-hand/4"])["pot"] == "Las fichas del centro."
    glossary = says(seen["/learn/glossary"])
    assert "Glosario 100 %" in glossary and "Bote Las fichas del centro." in glossary
    assert f"Rank {EN(GLOSSARY['rank'].meaning)}" in glossary


def test_a_broken_mark_or_placeholder_shows_in_english(seen):
    assert "Deal each player two hole cards" in says(seen["/learn/one-hand/2"])
    assert "Robert’s Rules" in says(seen["/learn/rulebooks/1"]) and "reglamento" not in seen["/learn/rulebooks/1"]
    assert not any("Asiento" in seen[address] for address in PAGES)
    assert "Asiento %(asiento)s" in seen["log"] and "{libro}" in seen["log"]


def test_the_commands_take_it(seen):
    assert '<html lang="es"' in seen["worksheet"] and "Nombre Date" in says(seen["worksheet"])
    assert seen["replay"].startswith("Mano ") and "Seat 1" in seen["replay"]


def test_replay_in_english_reads_no_catalogue_and_no_lesson(copy):
    program = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from dealer_trainer.cli import main
try:
    main(["replay", "hand.phh"])
finally:
    assert "hand.phh" in opened and not [path for path in opened if path.endswith(".po") or "/lessons/" in path]
"""
    assert copy.run("-c", program).stdout.startswith("Hand ")


def test_the_extractor_starts_a_catalogue_and_keeps_what_is_translated(tmp_path, monkeypatch):
    source = Catalog()
    source.add("Learn")
    source.add(("%(num)s card", "%(num)s cards"))
    monkeypatch.setattr(catalogue, "messages_in_source", lambda: source)
    monkeypatch.setattr(catalogue, "CATALOGUES", tmp_path)
    assert CliRunner().invoke(catalogue.update, ["pl"]).output == "pl: 2 to translate\n"
    path = tmp_path / "pl.po"
    path.write_bytes(path.read_bytes().replace(b'"Learn"\nmsgstr ""', b'"Learn"\nmsgstr "Nauka"'))
    assert CliRunner().invoke(catalogue.update, ["pl"]).output == "pl: 1 to translate\n"
    assert read_po(BytesIO(path.read_bytes()))["%(num)s card"].string == ("", "", "")
    assert "not the code of a language" in CliRunner().invoke(catalogue.update, ["polish"]).output
