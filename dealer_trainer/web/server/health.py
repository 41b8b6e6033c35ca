"""The address that a monitor or a container's host asks whether the school is up."""

from flask import Blueprint, Response

from ...school.accounts import admission
from ..request import db

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> Response:
    """Say "ok" once the database has answered. If it cannot, the reply is the usual 503."""
    admission.is_members_only(db())
    return Response("ok\n", mimetype="text/plain")
