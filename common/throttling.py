"""Rate limits, and whose address a request counts against."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any, Protocol

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItem, parse
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from common.counters import Storage, counters
from common.hosts import proxies_before
from common.language import translate as _
from common.problems import Problem, TooFast


@dataclass(frozen=True)
class Limit:
    what: str
    rate: RateLimitItem

    def spend(self, *who: object, cost: int = 1) -> None:
        """Count a use. Raises `TooFast` past the limit."""
        key = self._key(who)

        def count(storage: Storage) -> None:
            if storage.incr(key, self.rate.get_expiry(), amount=cost) > self.rate.amount:
                raise self._refusal(storage.get_expiry(key))

        if settings.THROTTLE:
            counters().use(count)

    def require_room(self, *who: object) -> None:
        """Raise `TooFast` at the limit, without counting."""
        key = self._key(who)

        def check(storage: Storage) -> None:
            if storage.get(key) >= self.rate.amount:
                raise self._refusal(storage.get_expiry(key))

        if settings.THROTTLE:
            counters().use(check)

    def forgive(self, *who: object) -> None:
        counters().use(lambda storage: storage.clear(self._key(who)))

    def _key(self, who: tuple[object, ...]) -> str:
        return self.rate.key_for(self.what, *map(str, who))

    def _refusal(self, ends_at: float) -> TooFast:
        seconds = max(1, math.ceil(ends_at - time.time()))
        detail = _(
            "Too many {what}: the limit is {rate}. Try again in {seconds} s.",
            what=self.what,
            rate=self.rate,
            seconds=seconds,
        )
        return TooFast("too_fast", detail, retry_after=seconds)


class Account(Protocol):
    pk: Any

    def is_established(self) -> bool: ...


@dataclass(frozen=True)
class SharedLimit:
    """A limit for an address, in three allowances, so that one person cannot use it up for all.

    Anonymous callers share the first, and accounts the second. When that runs out, established
    members draw on the third, which new guests cannot touch.
    """

    what: str
    rate: RateLimitItem

    def spend(self, address: str, account: Account | None, cost: int = 1) -> None:
        self._draw(partial(Limit(self.what, self.rate).spend, address, cost=cost), account)

    def require_room(self, address: str, account: Account | None) -> None:
        self._draw(partial(Limit(self.what, self.rate).require_room, address), account)

    def _draw(self, draw_on: Callable[[str], None], account: Account | None) -> None:
        try:
            draw_on("accounts" if account else "anonymous")
        except TooFast:
            if not (account and account.is_established()):
                raise
            draw_on("established")


# Limits by address leave room for a few classrooms behind one router.
ANONYMOUS_REQUESTS = Limit("requests from this address", parse("3000/minute"))
PLAYER_REQUESTS = Limit("requests", parse("1200/minute"))
NEW_PLAYERS = Limit("new players from this address", parse(f"{settings.NEW_PLAYERS_PER_HOUR}/hour"))
SIGN_INS = SharedLimit(
    "sign-ins from this address", parse(f"{max(300, settings.NEW_PLAYERS_PER_HOUR)}/10 minutes")
)
WRONG_PASSWORDS = Limit("wrong passwords for this name", parse("10/5 minutes"))
ACCOUNT_CHANGES = Limit("account changes", parse("30/hour"))
PRACTICE_GAMES = Limit("practice games", parse("60/minute"))
HINTS = Limit("hints", parse("30/minute"))
ROUNDS = Limit("new rounds", parse("120/hour"))
ADDRESS_ROUNDS = SharedLimit("new rounds from this address", parse("1200/hour"))
CUPS = Limit("new cups", parse("10/day"))
PLAYER_WRONG_CODES = Limit("wrong codes", parse("10/10 minutes"))
WRONG_CODES = SharedLimit("wrong codes from this address", parse("200/10 minutes"))
PLAYER_DOWNLOADS = Limit("downloads", parse("30/minute"))
DOWNLOADS = SharedLimit("downloads from this address", parse("60/minute"))


def client_address(request: HttpRequest | Request) -> str:
    return address_in(request.META)


def address_in(meta: dict[str, str]) -> str:
    """Who is calling. Of `X-Forwarded-For`, only what our own proxies added is believed."""
    hops = [*meta.get("HTTP_X_FORWARDED_FOR", "").split(","), meta["REMOTE_ADDR"]]
    try:
        return _subscriber(hops[-1 - proxies_before(hops[-1])])
    except (IndexError, ValueError):
        return str(hops[-1])


@lru_cache(maxsize=256)
def _subscriber(hop: str) -> str:
    address = ip_address(hop.strip())
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def count_anonymous_request(request: HttpRequest | Request) -> None:
    ANONYMOUS_REQUESTS.spend(client_address(request))


@contextmanager
def counting_wrong_code(
    address: str, account: Account | None = None, *, is_long: bool = False
) -> Iterator[None]:
    """Wrap the check of a code of any kind. A `Problem` means that it was wrong.

    Past the limit even a right code is refused, or guessing could go on. A long code cannot be
    guessed, so a right one always works.
    """
    if account:
        PLAYER_WRONG_CODES.require_room(account.pk)
    if not is_long:
        WRONG_CODES.require_room(address, account)
    try:
        yield
    except Problem:
        if account:
            PLAYER_WRONG_CODES.spend(account.pk)
        WRONG_CODES.spend(address, account)
        raise


class RequestThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if request.user:
            PLAYER_REQUESTS.spend(request.user.pk)
        else:
            count_anonymous_request(request)
        return True
