"""The recipients of a mail, as a mail program copies them: its To line, alone or among the other headers."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header, make_header

from .cells import GridRow, clean

_ADDRESS = r"[^\s@<>()\[\],;:\"]{1,100}+@[^\s@<>()\[\],;\"]{1,200}+"
_BRACKETED = re.compile(rf"[<(\[](?:mailto:)?({_ADDRESS})[>)\]]")
_ANY_ADDRESS = re.compile(rf"(?:[<(\[](?:mailto:)?)?(?<![^\s<(\[,;:\"'])({_ADDRESS})[>)\]]*+")
_RECIPIENTS = re.compile(r" *+(?:to|cc|bcc|cci|à|a|pour|destinataires?|required|optional)\s?:", re.I)
_HEADER = re.compile(r" *+[\w -]{1,20}\s?:")
_NAME, _MAILBOX, _OTHER = range(3)


def mail_rows(text: str) -> list[GridRow] | None:
    """A row for each recipient, and one with no name for each other line. None if the text is not from a mail."""
    lines = [line for line in text.split("\n") if line.strip()]
    counts = [len(_BRACKETED.findall(line)) for line in lines]
    if any(map(_RECIPIENTS.match, lines)):
        fields = re.split(rf"\n(?={_HEADER.pattern}|[ \t]*+\n)", text)
        parts = [(_RECIPIENTS.match(field), field) for field in fields if field.strip()]
        cells = [
            cell
            for label, field in parts
            for cell in (_recipients(field[label.end() :]) if label else [{_OTHER: clean(field)}])
        ]
    elif 2 * sum(map(bool, counts)) > len(lines) and "\t" not in text:
        # A long line may have been wrapped in the middle of a name.
        cells = [cell for field in ([text] if max(counts) > 1 else lines) for cell in _recipients(field)]
    else:
        return None
    return [GridRow(number, one) for number, one in enumerate(cells, 1)]


def _recipients(field: str) -> Iterator[dict[int, str]]:
    """Each name with its address. A comma parts people only where no address or semicolon does."""
    pieces = _ANY_ADDRESS.split(field)
    for names, address in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        *alone, name = names.split(";" if ";" in field or len(pieces) > 1 else ",")
        for written, mailbox in (*((one, "") for one in alone), (name, address)):
            cells = {_NAME: _unquoted(written), _MAILBOX: clean(mailbox)}
            if any(cells.values()):
                yield {column: cell for column, cell in cells.items() if cell}


def _unquoted(name: str) -> str:
    name = clean(name).strip(", ")
    if len(name) > 1 and name[0] in "\"'“" and name[-1] in "\"'”":
        name = name[1:-1]
    try:
        return clean(str(make_header(decode_header(name))) if name.startswith("=?") else name.strip('"'))
    except (HeaderParseError, LookupError, ValueError):
        return name
