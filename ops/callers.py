"""Each caller's share of a web process's threads, and of the room to wait for them."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from common.http import NEWCOMER_KEY, PLAYER_KEY
from common.problems import TooFast, Unavailable
from common.throttling import address_in

# One person, with a token and without, can take three of the gateway's four threads at most.
PLAYER_THREADS, ADDRESS_THREADS = 1, 2
SMALL_REQUEST_BYTES = 8 * 1024  # what any request costs while it waits
MAX_CALLER_BYTES = 24 * 1024 * 1024  # more than the largest upload
MAX_BYTES = 64 * 1024 * 1024
MAX_KNOWN_TOKENS = 20_000

Turn = AbstractAsyncContextManager[None]


@dataclass
class _Caller:
    turn: asyncio.Semaphore
    held_bytes: int = 0


class Callers:
    """A caller is a player, or else an address. So a class behind one router has a share each.

    Only Django can tell whose a token is. Until it has, the token counts as its address, and so
    invented ones gain nothing.
    """

    def __init__(self) -> None:
        self._players: OrderedDict[int, int] = OrderedDict()  # by the hash of their header
        self._callers: dict[int | str, _Caller] = {}
        self._held_bytes = 0

    @contextmanager
    def admit(self, environ: WSGIEnvironment, size: int) -> Iterator[Turn]:
        """What the request must hold while it uses a thread. Raises a `Problem`."""
        if not settings.THROTTLE:
            yield nullcontext()
            return
        token = hash(environ.get("HTTP_AUTHORIZATION"))
        player = self._players.get(token)
        key, threads = (
            (player, PLAYER_THREADS) if player else (address_in(environ), ADDRESS_THREADS)
        )
        caller = self._callers.get(key) or _Caller(asyncio.Semaphore(threads))
        size = max(size, SMALL_REQUEST_BYTES)
        self._require_room(caller.held_bytes + size)
        self._callers[key] = caller
        caller.held_bytes += size
        self._held_bytes += size
        try:
            yield caller.turn
        finally:
            caller.held_bytes -= size
            self._held_bytes -= size
            if not caller.held_bytes:
                del self._callers[key]
            if not player and PLAYER_KEY in environ:
                self._remember(token, environ[PLAYER_KEY])
            if NEWCOMER_KEY in environ:  # or they would queue again, behind all who are signing up
                header, newcomer = environ[NEWCOMER_KEY]
                self._remember(hash(header), newcomer)

    def _require_room(self, wanted: int) -> None:
        if wanted > MAX_CALLER_BYTES:
            raise TooFast("too_fast", "Too many of your requests are waiting.", retry_after=1)
        if self._held_bytes >= MAX_BYTES and wanted > SMALL_REQUEST_BYTES:
            raise Unavailable("busy", "Too many requests are waiting. Try again.", retry_after=2)

    def _remember(self, token: int, player: int) -> None:
        self._players[token] = player
        if len(self._players) > MAX_KNOWN_TOKENS:
            self._players.popitem(last=False)
