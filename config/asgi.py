from common.asgi import Receive, Scope, Send
from config import wsgi  # sets Django up, which the imports below need

# isort: split
from api.live.application import LiveApplication
from ops import open_files
from ops.gateway import Gateway

_requests = Gateway(wsgi.application)
_sockets = LiveApplication(open_files.shares().sockets)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await _requests(scope, receive, send)
    elif scope["type"] == "websocket":
        await _sockets(scope, receive, send)
