"""Text in which the dealer's words can be tapped for their meaning."""

import re

from flask import url_for
from markupsafe import Markup, escape

from ...lessons.glossary import pieces
from .language import language

_RUN = re.compile(r"\(?\b(?:10|[2-9AJQK])(?:-(?:10|[2-9AJQK]))+\b")


def unbroken(text: str) -> Markup:
    """Keep a run of ranks such as 8-6-4-2-A on one line."""
    return Markup(_RUN.sub(r'<span class="one-line">\g<0></span>', str(escape(text))))


def with_terms(text: str) -> Markup:
    """Link each term of a text to the glossary, the first time that it comes. One being explained stands out."""
    spoken, linked, parts = language(), set(), []
    explained = {piece.term for piece in pieces(text, spoken) if piece.explained}
    for words, term, explains in pieces(text, spoken):
        if term is None or term in linked or (term in explained and not explains):
            parts.append(unbroken(words))
            continue
        linked.add(term)
        link = Markup('<a class="term" href="{}" data-meaning="{}">{}</a>').format(
            url_for("reference.glossary", _anchor=term.id), term.meaning[spoken], words
        )
        parts.append(Markup("<dfn>{}</dfn>").format(link) if explains else link)
    return Markup().join(parts)
