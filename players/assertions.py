"""Assertions: JWTs in which a host site or a chat bot vouches for one of its users."""

import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from common.names import clean_label
from common.problems import Problem, Unauthorized
from players.identities import Claims, is_identifier
from players.models import IdentityKind, SpentProof
from players.tokens import digest_of

MAX_LENGTH = 4096
LONGEST_LIFE_SECONDS = 300
LEEWAY_SECONDS = 60  # between the two servers' clocks
SPENT_FOR = timedelta(days=1)


def redeem_assertion(assertion: str) -> Claims:
    claims = {"iss": "host", **_verified(assertion)}
    for name in ("jti", "name", "team"):
        if type(claims.get(name)) in (int, float):  # such as a counter, or class 7
            claims[name] = str(claims[name])
    for name in ("iss", "sub", "jti"):
        if not is_identifier(claims.get(name)):
            raise _refusal(f"needs {name}: a string of 1 to 255 printable characters", "malformed")
    for name in ("name", "team"):
        if not isinstance(claims.get(name), str | None):
            raise _refusal(f"has a {name} that is not a string", "malformed")
    try:
        team = clean_label(claims["team"]) if claims.get("team") else ""
    except Problem as problem:
        raise _refusal(f"has an unusable team. {problem.detail[:-1]}", "malformed") from None
    spent = {"until": timezone.now() + SPENT_FOR}
    _, is_new = SpentProof.objects.get_or_create(spent, digest=digest_of(claims["jti"]))
    if not is_new:
        raise _refusal("has been used. Each needs a new jti", "used")
    return Claims(IdentityKind.HOST, claims["iss"], claims["sub"], claims.get("name") or "", team)


def _verified(assertion: str) -> dict[str, Any]:
    from joserfc import errors, jwk, jwt  # heavy, and most leagues never need it

    if not settings.HOST_SECRET:
        raise _refusal("cannot be checked: the league has no PATIENCE_HOST_SECRET", "not_set_up")
    if len(assertion) > MAX_LENGTH:
        raise _refusal(f"is longer than {MAX_LENGTH} characters", "malformed")
    try:
        key = jwk.OctKey.import_key(settings.HOST_SECRET)
        claims = jwt.decode(assertion, key, algorithms=["HS256"]).claims
        times = {name: claims[name] for name in claims.keys() & {"exp", "nbf", "iat"}}
        jwt.JWTClaimsRegistry(leeway=LEEWAY_SECONDS, exp={"essential": True}).validate(times)
    except errors.BadSignatureError:
        raise _refusal("was not signed with PATIENCE_HOST_SECRET", "forged") from None
    except errors.ExpiredTokenError:
        raise _refusal("has expired, or the two servers' clocks differ", "expired") from None
    except errors.ClaimError as error:
        raise _refusal(f"has a bad {error.claim}. {error.description}", "malformed") from None
    except (errors.JoseError, ValueError, TypeError, RecursionError):
        raise _refusal("is not a JWT signed with HS256", "malformed") from None
    if claims["exp"] > time.time() + LONGEST_LIFE_SECONDS + LEEWAY_SECONDS:
        raise _refusal("lasts too long: exp may be five minutes ahead, in seconds", "malformed")
    return claims


def _refusal(fault: str, cause: str) -> Unauthorized:
    return Unauthorized("invalid_assertion", f"The assertion {fault}.", cause=cause)
