"""What a host site would sign, with none of our code or libraries."""

import base64
import hmac
import json
import time
import uuid

from tests.support.api import Api

HOST_SECRET = "a secret that the host site and the league share"


def assertion(sub="7", name="Anna", *, secret=HOST_SECRET, alg="HS256", **claims):
    """A claim that is None is left out."""
    claims = {"sub": sub, "name": name, "exp": time.time() + 60, "jti": uuid.uuid4().hex} | claims
    parts = [{"alg": alg}, {key: value for key, value in claims.items() if value is not None}]
    signed = b".".join(_encoded(json.dumps(part).encode()) for part in parts)
    signature = b"" if alg == "none" else hmac.digest(secret.encode(), signed, f"sha{alg[2:]}")
    return (signed + b"." + _encoded(signature)).decode()


def vouched(api, *who, guest=None, **claims):
    body = {"assertion": assertion(*who, **claims)}
    if guest:
        body["guest_token"] = guest.player["token"]
    return Api(api.http, api.post("/tokens", body, expect=201))


def _encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")
