import ast
import re

import pytest
from jinja2 import Environment

from dealer_trainer.i18n import NC_, translator
from tests.catalogue import ROOT, french, messages_in_source

# Placeholders that hold a limit or a fixed length, and those that hold no count at all.
NEVER_ONE = {"most", "longest", "days", "seconds", "minutes"}
NOT_COUNTS = {"seat", "card", "hand", "chips"}
FIXED_COUNTS = r"of its last|dernières réponses|At least|Au moins|Only the first|premières mains"
PLACEHOLDER = r"%\S?\w*\)?|\{\w*\}?"


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_exactly_the_messages_in_the_source():
    in_source = {(message.context, message.id) for message in messages_in_source()}
    assert {(message.context, message.id) for message in french()} == in_source


def test_a_context_tells_two_meanings_apart_and_is_never_shown():
    for language, meanings in {"en": ("Back", "Back"), "fr": ("Retour", "Précédent")}.items():
        _ = translator(language)
        assert (_("Back"), _.pgettext("previous step", "Back")) == meanings
        assert _(NC_("previous step", "Back")) == meanings[1]
        assert _.pgettext("no such context", "Back %(seat)s", seat=2) == "Back 2"


def test_french_elides_before_aces_and_leaves_names_alone():
    _ = translator("fr")
    assert _("a pair of %(ranks)s", ranks=_("aces")) == "une paire d’as"
    assert _("Join %(name)s", name="Club de as") == "Rejoindre Club de as"


def test_every_message_is_translated_and_keeps_its_placeholders():
    for message in french():
        for english, translated in zip(forms(message.id), forms(message.string), strict=True) if message.id else ():
            # A fuzzy entry is left out when the catalogue is compiled, and would show in English.
            assert translated and not message.fuzzy, english
            assert set(re.findall(PLACEHOLDER, translated)) == set(re.findall(PLACEHOLDER, english)), english


def test_no_message_hides_from_the_extractor():
    """It cannot see into an f-string, nor a message passed under another name, and nested calls can mislead it."""
    catalogue = french()
    known = {form for message in catalogue if not message.context for form in forms(message.id)}
    counted = {message.id[0] for message in catalogue if message.pluralizable}
    takes_message = ("_", "N_", "_.ngettext", "translator()", "translator().ngettext", "Refusal", "flash")
    for path in (ROOT / "dealer_trainer").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in takes_message:
                message = call.args[0]
                assert not isinstance(message, ast.JoinedStr), path
                assert not isinstance(message, ast.Constant) or message.value in known, (path, message.value)
                if ast.unparse(call.func).endswith("ngettext"):
                    assert message.value in counted, (path, message.value)
            elif isinstance(call, ast.Call) and ast.unparse(call.func).endswith(("NC_", "pgettext")):
                context, message = call.args[:2]
                if isinstance(context, ast.Constant):
                    assert catalogue.get(ast.literal_eval(message), context.value), (path, context.value)


def test_templates_hold_no_words_outside_the_catalogue():
    for path in (ROOT / "templates").rglob("*.html"):
        # These two blocks hold a class and a method, not words.
        source = re.sub(r"{% block (layout|method) %}.*?{% endblock %}", "", path.read_text("utf-8"))
        literal = "".join(text for _, kind, text in Environment().lex(source) if kind == "data")
        labels = re.findall(r'(?:aria-label|placeholder|title|alt|data-confirm)="([^"]*)"', literal)
        shown = " ".join([re.sub(r'<style.*?</style>|<[^>]*>|&\w+;|[\w-]+="[^"]*"', " ", literal, flags=re.S), *labels])
        assert not re.findall(r"[A-Za-z]{2,}", shown.replace("Dealer Trainer", "")), path


@pytest.mark.parametrize(("language", "singular_up_to"), [("en", {1}), ("fr", {0, 1})])
def test_every_counted_message_agrees_with_0_1_and_2(language, singular_up_to):
    counted = [message for message in french() if message.pluralizable]
    assert len(counted) > 30
    for message in counted:
        one, many = message.id if language == "en" else message.string
        for count in (0, 1, 2):
            said = translator(language).catalogue.ngettext(*message.id, count)
            assert said == (one if count in singular_up_to else many), (message.id, count)
        # The singular must not have been written with a plural after its count, nor the plural with a singular.
        after = [re.search(r"%\(num\)s (?:right |new |whole |bonnes? |nouveaux? )?(\w+)", form) for form in (one, many)]
        if all(after):
            assert after[1][1] in (after[0][1] + "s", after[0][1] + "es", after[0][1] + "x"), (one, many)


def test_no_count_stands_before_a_plural_in_a_message_that_has_no_singular():
    """Such a message reads "1 times". Limits and fixed lengths, which are never 0 or 1, are let be."""
    for message in french():
        for form in () if message.pluralizable else (message.id, message.string):
            for count in re.findall(r"%\((\w+)\)s (?!dans )\w{3,}s\b", form):
                assert count in NEVER_ONE | NOT_COUNTS or re.search(FIXED_COUNTS, form), form
