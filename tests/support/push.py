"""A stand-in push service. It checks and decrypts by the RFCs, not by the sender's library."""

import json
import os
import re
import time

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from tests.support.webhooks import Endpoint


class PushService(Endpoint):
    """With one browser behind it."""

    def __init__(self):
        super().__init__()
        self.status = 201
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encode(self._point), "auth": encode(self._auth)}
        self.subscription = {"endpoint": self.address, "keys": keys}

    def subscribe(self, player, kinds=("reminder", "event"), expect=200, **choices):
        body = {**self.subscription, "kinds": list(kinds), **choices}
        reply = player.call("PUT", "/me/push", body, expect=expect)
        self.league_key = reply.get("public_key")
        return reply

    def take(self):
        """What has arrived since the last call, as the browser would read it."""
        arrived, self.received = self.received, []
        return [self._read(each) for each in arrived]

    def texts(self):
        return [each["body"] for each in self.take()]

    def _read(self, request):
        assert request.headers["Content-Encoding"] == "aes128gcm"
        claims = self._verified(request.headers["Authorization"])
        assert claims["aud"] == f"http://127.0.0.1:{self.server_port}"
        assert claims["exp"] <= time.time() + 24 * 3600
        about = {"contact": claims["sub"], "ttl": int(request.headers["TTL"])}
        return json.loads(self._decrypted(request.body)) | about

    def _verified(self, authorization):
        """RFC 8292."""
        token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", authorization).groups()
        assert key == self.league_key
        signed, _, signature = token.rpartition(".")
        halves = map(int.from_bytes, (decode(signature)[:32], decode(signature)[32:]))
        der = utils.encode_dss_signature(*halves)
        _public_key(decode(key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
        return json.loads(decode(signed.partition(".")[2]))

    def _decrypted(self, body):
        """RFC 8291."""
        assert len(body) <= 4096
        salt, theirs, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(theirs))
        info = b"WebPush: info\0" + self._point + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def send_pushes():
    """The worker's job, on this thread and so inside the test's transaction."""
    from notifications.push import occasions, sending

    while occasions.queue_due():
        pass
    sending.send_due()
