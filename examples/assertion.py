"""Vouches for a user of your site. Make a new one each time, and give it to that user alone."""

import base64
import hmac
import json
import os
import secrets
import time


def assertion(user_id, name):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    expiry, once = int(time.time()) + 120, secrets.token_hex(16)
    claims = {"sub": str(user_id), "name": name, "exp": expiry, "jti": once}
    signed = encoded(b'{"alg":"HS256"}') + b"." + encoded(json.dumps(claims).encode())
    signature = hmac.digest(os.environ["PATIENCE_HOST_SECRET"].encode(), signed, "sha256")
    return (signed + b"." + encoded(signature)).decode()
