"""The log: a line for each request and each error, with no secret in it.

Addresses hold tokens and class codes, and an exception's message may quote any value. So neither is ever written.
"""

import logging
import re
import time
import traceback

from aiohttp.http_exceptions import HttpProcessingError
from flask import Flask, Response, g, request

REQUESTS = logging.getLogger("dealer_trainer.requests")
_PART = re.compile(r"<(?:[^<>]*:)?(\w+)>")


class LoggingFlask(Flask):
    def log_exception(self, exc_info: object) -> None:
        self.logger.exception("%s %s failed", request.method, _route())


def install(app: Flask) -> None:
    """It must come before any part that can refuse a request, so that those are timed too."""
    app.before_request(_start_timing)
    app.after_request(_log_request)
    app.logger.addFilter(_without_messages)


def write_to_stderr(with_requests: bool) -> None:
    """Set up this process's log, as a server of our own."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z")
    REQUESTS.setLevel(logging.INFO if with_requests else logging.WARNING)
    for sieve in (_is_our_fault, _without_messages):
        logging.getLogger("aiohttp.server").addFilter(sieve)


def _start_timing() -> None:
    g.started = time.perf_counter()


def _log_request(response: Response) -> Response:
    if REQUESTS.isEnabledFor(logging.INFO):
        taken = 1000 * (time.perf_counter() - g.started)
        REQUESTS.info("%s %s %s %s %.0f ms", request.remote_addr, request.method, _route(), response.status_code, taken)
    return response


def _route() -> str:
    """Return the request's route with only its numbers filled in, as in /rounds/<token>/3."""
    if request.url_rule is None:
        return "(no such page)"
    numbers = {name: value for name, value in (request.view_args or {}).items() if isinstance(value, int)}
    return _PART.sub(lambda part: str(numbers.get(part[1], f"<{part[1]}>")), request.url_rule.rule)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Keep a request that is not HTTP out of the log. Its sender is told what is wrong with it."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _without_messages(record: logging.LogRecord) -> bool:
    """Have a record give its exception's kind and the lines that led to it, and nothing that it says."""
    if record.exc_info and (error := record.exc_info[1]):
        kinds = [type(one).__name__ for one in (error, error.__cause__) if one]
        lines = "".join(traceback.format_tb(error.__traceback__))
        record.exc_text = f"{lines}{' from '.join(kinds)}"
        record.exc_info = None
    return True
