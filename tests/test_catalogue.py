import ast
import re

from jinja2 import Environment

from tests.catalogue import ROOT, french, messages_in_source


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_exactly_the_messages_in_the_source():
    assert {message.id for message in french()} == {message.id for message in messages_in_source()}


def test_every_message_is_translated_and_keeps_its_placeholders():
    for message in french():
        for english, translated in zip(forms(message.id), forms(message.string), strict=True) if message.id else ():
            assert translated, english
            assert set(re.findall(r"%\S?\w*\)?", translated)) == set(re.findall(r"%\S?\w*\)?", english)), english


def test_no_message_hides_from_the_extractor():
    """It cannot see into an f-string, nor a message passed to the translator under another name."""
    known = {form for message in french() for form in forms(message.id)}
    for path in (ROOT / "dealer_trainer").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("_", "words()", "Refusal", "flash"):
                message = call.args[0]
                assert not isinstance(message, ast.JoinedStr), path
                assert not isinstance(message, ast.Constant) or message.value in known, (path, message.value)


def test_templates_hold_no_words_outside_the_catalogue():
    for path in (ROOT / "templates").rglob("*.html"):
        # These two blocks hold a class and a method, not words.
        source = re.sub(r"{% block (layout|method) %}.*?{% endblock %}", "", path.read_text("utf-8"))
        literal = "".join(text for _, kind, text in Environment().lex(source) if kind == "data")
        labels = re.findall(r'(?:aria-label|placeholder|title|alt|data-confirm)="([^"]*)"', literal)
        shown = " ".join([re.sub(r'<style.*?</style>|<[^>]*>|&\w+;|[\w-]+="[^"]*"', " ", literal, flags=re.S), *labels])
        assert not re.findall(r"[A-Za-z]{2,}", shown.replace("Dealer Trainer", "")), path
