"""Brings the French catalogue up to date with the source: python -m tests.catalogue"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
FRENCH = ROOT / "dealer_trainer" / "locale" / "fr.po"


def messages_in_source():
    found = Catalog()
    for folder, pattern, method in (("dealer_trainer", "**.py", "python"), ("templates", "**.html", "jinja2")):
        options = {pattern: {"trimmed": "true", "silent": "false"}}
        for _file, _line, message, _comments, context in extract_from_dir(ROOT / folder, [(pattern, method)], options):
            found.add(message, context=context)
    return found


def french():
    with FRENCH.open("rb") as file:
        return read_po(file, locale="fr")


def save(catalogue):
    with FRENCH.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True, sort_output=True)


if __name__ == "__main__":
    updated = french()
    updated.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    save(updated)
    print(
        sum(not all(message.string if message.pluralizable else [message.string]) for message in updated),
        "to translate",
    )
