"""Worksheets and answer keys: each one self-contained page, made without an app or a request."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from ...drills.question import Question
from ...drills.snapshots import as_asked, sheet_code
from ...drills.words.books import book_name, house_rules
from ...i18n import Translator, language_tag
from .. import jinja
from ..server.static_files import stylesheet
from ..settings import asset_folder

# As on the drawn cards, the red suits are hollow.
_SIGNS = {ord(sign): f'<span class="sign">{shown}</span>' for sign, shown in zip("♣♦♥♠", "♣♢♡♠", strict=True)}
_SCRIPT = 'Object.assign(document.querySelector("#print"), { hidden: false, onclick: () => print() });'


def render_paper(
    title: str,
    versions: Mapping[str, Sequence[Question]],
    _: Translator,
    *,
    key: bool,
    back: str | None = None,
    printed_codes: Mapping[str, str] | None = None,
) -> str:
    """Write a worksheet, or its key. `versions` maps each letter to its questions; `back` is the set's address."""
    codes = {letter: sheet_code(map(as_asked, asked)) for letter, asked in versions.items()}
    books = {one.room.rules for asked in versions.values() for one in asked}
    houses = [book for book in books if book.house_rules]
    # One house's rules are printed once, at the head. Those of several go with each question.
    at_head = houses[0] if len(houses) == 1 else None
    unanswered = partial(_asked, _=_, with_rules=not at_head)
    template = _environment(_).get_template("teach/paper/key.html" if key else "teach/paper/worksheet.html")
    return template.render(
        title=title,
        language=language_tag(_.language),
        style=Markup(_style()),
        script=Markup(_SCRIPT),
        back=back,
        house=at_head and (book_name(at_head, _), house_rules(at_head, _)),
        codes={letter: (printed_codes or {}).get(code, code) for letter, code in codes.items()},
        versions=versions if key else {letter: list(map(unanswered, asked)) for letter, asked in versions.items()},
    )


def content_policy() -> str:
    """The Content-Security-Policy that admits the page's one style element and one script, and nothing else."""
    style, script = (b64encode(sha256(text.encode()).digest()).decode() for text in (_style(), _SCRIPT))
    return f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'"


def _asked(question: Question, _: Translator, with_rules: bool) -> dict[str, object]:
    """What the worksheet shows of a question: neither the key nor a hidden card."""
    view = question.view(_)
    return {
        "prompt": question.prompt(_),
        "table": view if with_rules or not view else replace(view, house_rules=()),
        "kind": question.controls_template,
        "controls": question.controls(_),
        "game": question.room.game,
    }


@cache
def _style() -> str:
    return stylesheet() + (asset_folder("static") / "teach/paper.css").read_text("utf-8")


@cache
def _environment(_: Translator) -> Environment:
    environment = Environment(loader=FileSystemLoader(asset_folder("templates")), autoescape=True)
    jinja.set_up(environment, lambda: _)
    environment.filters["unbroken"] = lambda text: Markup(str(jinja.unbroken(text)).translate(_SIGNS))
    return environment
