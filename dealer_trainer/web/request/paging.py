"""The page of a long list that a request asks for."""

from flask import request


def page_number(last: int = 100_000) -> int:
    return min(max(request.args.get("page", 1, type=int), 1), max(last, 1))
