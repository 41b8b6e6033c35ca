"""Leading back, after signing in, to the page that was asked for. It travels as `next`."""

import re
from urllib.parse import quote, urlsplit

from flask import request

# A path on this site. Browsers take two slashes, or a backslash, for another host, and skip tabs and line ends.
_LOCAL = re.compile(r"/(?!/)[!-\[\]-~]{0,999}")


def next_page() -> str | None:
    """The page that this address asks to be led back to, if it is one of ours."""
    return _if_local(request.args.get("next", ""))


def this_page() -> str | None:
    """The page to come back to: the one asked for, or the one that sent this form."""
    if request.method == "GET":
        path = quote(request.script_root + request.path)
        query = request.query_string.decode("latin-1")
    elif (request.referrer or "").startswith(request.host_url):
        _scheme, _host, path, query, _fragment = urlsplit(request.referrer)
    else:
        return None
    return _if_local(f"{path}?{query}" if query else path)


def _if_local(address: str) -> str | None:
    return address if _LOCAL.fullmatch(address) else None
