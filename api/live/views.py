from django.http import HttpRequest, HttpResponse

from common.problems import Problem, problem_response


def not_a_socket(request: HttpRequest) -> HttpResponse:
    """A plain request, or a handshake that reached a WSGI server or lost its headers to a proxy."""
    detail = "This is a WebSocket, which needs config.asgi and a proxy that passes Upgrade on."
    return problem_response(Problem("websocket_required", f"{detail} Without one, poll."))
