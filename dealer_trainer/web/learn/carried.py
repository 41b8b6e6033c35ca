"""What a lesson's address carries from step to step when it was opened from a question."""

import re

from flask import request

from ..core.rooms import usual_room
from ..core.rulebooks import rulebook_key, rulebooks


def carried() -> dict[str, str]:
    """The question's rulebook, if it is not the visitor's own, and the page to go back to."""
    book, back = request.values.get("rules", ""), request.values.get("back", "")
    found = {"rules": book} if book in rulebooks() and book != rulebook_key(usual_room().rules) else {}
    # Only a page of this site: anything else would make the link a way to send people elsewhere.
    return found | {"back": back} if re.fullmatch(r"/\w[\w/?&=%+.,~-]{0,600}", back, re.ASCII) else found
