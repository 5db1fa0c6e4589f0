import logging
import random
import time
from http import HTTPMethod

from django.http import HttpRequest, HttpResponseBase

from common.http import Handler
from ops import logs
from ops.metrics import REQUEST_SECONDS

logger = logging.getLogger("config.requests")

_METHODS = frozenset(HTTPMethod)


def observe_requests(get_response: Handler) -> Handler:
    """Give each request an id, time it and log it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        # Not reset afterwards: Django logs a failure once the middleware has returned.
        logs.request_id.set(request_id := random.randbytes(8).hex())
        response = get_response(request)
        response["X-Request-ID"] = request_id
        seconds = time.perf_counter() - started

        # Nothing here is the caller's own text, so neither the log nor the labels can be flooded.
        method = request.method if request.method in _METHODS else "OTHER"
        route, status = logs.route_of(request), response.status_code
        REQUEST_SECONDS.labels(method, route, status).observe(seconds)
        if logger.isEnabledFor(logging.INFO):
            milliseconds = round(1000 * seconds, 1)
            fields = {"method": method, "route": route, "status": status, "ms": milliseconds}
            logger.info("Request", extra={"fields": fields})
        return response

    return middleware
