"""What the web server and the views that it runs must agree on."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

PLAYER_KEY = "patience.player"  # in `META`, for the web server to share out its threads
NEWCOMER_KEY = "patience.newcomer"  # likewise: the Authorization that they will send, and their id
DOWNLOADS_AT_ONCE = 2  # how many of a process's few threads downloads may use
MAX_FORM_BYTES = 2 * 1024 * 1024
MAX_LOGO_BYTES = 16 * 1024 * 1024


def admin_body_limit(path: str) -> int:
    """The largest body that a page of the admin takes."""
    return MAX_FORM_BYTES + (MAX_LOGO_BYTES if path == "/admin/league/" else 0)
