from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from common.problems import Unavailable, problem_response
from games.schedule import today_is_ready


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "alive"})


@never_cache
def readyz(request: HttpRequest) -> HttpResponse:
    try:
        if today_is_ready():
            return JsonResponse({"status": "ready"})
    except (OperationalError, InterfaceError):
        return problem_response(Unavailable("unavailable", "The database is away.", retry_after=2))
    return problem_response(Unavailable("not_ready", "Today's deals are being prepared."))
