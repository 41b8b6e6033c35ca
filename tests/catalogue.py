"""Brings every catalogue up to date with the source, or starts one: python -m tests.catalogue [LANGUAGE]"""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import click
from babel import localedata
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

import dealer_trainer
from dealer_trainer.i18n import CATALOGUES, CONTEXT_END, DATA_MESSAGES, LANGUAGES, language_name, usable_forms

ROOT = Path(__file__).parent.parent
# The tests hold these to every rule of wording. Any other language may be partly translated.
COMPLETE_LANGUAGES = ("en", "fr")
KEYWORDS = DEFAULT_KEYWORDS | {"NC_": DEFAULT_KEYWORDS["pgettext"]}


def messages_in_source():
    found = Catalog()
    for folder, pattern, method in (("dealer_trainer", "**.py", "python"), ("templates", "**.html", "jinja2")):
        options = {pattern: {"trimmed": "true", "silent": "false"}}
        extracted = extract_from_dir(ROOT / folder, [(pattern, method)], options, KEYWORDS, ["Translators:"])
        for _file, _line, message, comments, context in extracted:
            found.add(message, context=context, auto_comments=comments)
    # A data file's messages are known once the module that reads it is imported.
    for module in walk_packages(dealer_trainer.__path__, "dealer_trainer."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    for message in DATA_MESSAGES:
        context, _end, english = message.rpartition(CONTEXT_END)
        found.add(english, context=context or None)
    return found


def read(language):
    """A language's catalogue, or an empty one."""
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        heading = f"# Dealer Trainer: {language_name(language)}."
        return Catalog(language, header_comment=heading, project="Dealer Trainer", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def french():
    return read("fr")


def save(catalogue, language="fr"):
    with (CATALOGUES / f"{language}.po").open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True, sort_output=True)


@click.command(help=__doc__)
@click.argument("language", required=False)
def update(language):
    if language and (language == "en" or language not in localedata.locale_identifiers()):
        raise click.BadParameter(f"{language} is not the code of a language to translate into, such as es or pt_BR.")
    source = messages_in_source()
    for code in [language] if language else LANGUAGES[1:]:
        catalogue = read(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        save(catalogue, code)
        left = sum(not all(usable_forms(message)) for message in catalogue if message.id)
        click.echo(f"{code}: {left} to translate")


if __name__ == "__main__":
    update()
