"""Answering with a page or a redirect, and showing a page again when its form is refused."""

import inspect
from collections.abc import Callable
from functools import wraps

from flask import Response, make_response, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...engine import CodedError
from ...errors import Refusal
from ..request.errors import status_of
from .base import Form, Refused

View = Callable[..., ResponseReturnValue]


class Page(Response):
    """A rendered template. It keeps its values, so that it can be rendered again with a refusal."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(render_template(template, **values))
        self.template = template
        self.values = values

    def with_refusal(self, refused: Refused) -> str:
        """Render it with the refusal, and with what was typed in the form that was refused."""
        values = {name: one.shown(refused) if isinstance(one, Form) else one for name, one in self.values.items()}
        return render_template(self.template, **values, refused=refused)


def shown_again_on(page: View, form: type | tuple[()] = ()) -> Callable[[View], View]:
    """Mark a view that takes a form from this page. A page that must know of the refusal takes `refused`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def submit(**arguments: object) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except (Refusal, CodedError) as refusal:
                # In no variable here, or its traceback would keep this frame, and an upload with it, from being freed.
                return _show_again(page, arguments, Refused(refusal, form))

        return submit

    return decorate


def _show_again(page: View, arguments: dict[str, object], refused: Refused) -> ResponseReturnValue:
    known = {**arguments, "refused": refused}
    wanted = inspect.signature(page).parameters
    response = make_response(page(**{name: known[name] for name in wanted if name in known}))
    if response.status_code != 200:
        return response
    if isinstance(response, Page):
        return response.with_refusal(refused), status_of(refused.cause)
    return response, status_of(refused.cause)


def see_other(address: str) -> Response:
    """Redirect to an address, which the browser then asks for with a GET."""
    return make_response(redirect(address, 303))


def redirect_to(endpoint: str, **values: object) -> Response:
    return see_other(url_for(endpoint, **values))  # type: ignore[arg-type]
