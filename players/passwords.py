"""Plug-ins for Django's password settings, so that they hold in the API, the admin and commands."""

import unicodedata

from django.contrib.auth.hashers import Argon2PasswordHasher

from common.language import translate as _
from players.models import Player


class NormalisingHasher(Argon2PasswordHasher):
    """Keyboards send `ñ` as one character or as two. Both are the same password."""

    def encode(self, password: str, salt: str) -> str:
        return super().encode(unicodedata.normalize("NFKC", password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        # 1.0.0 hashed a password in whichever form it arrived.
        forms = [unicodedata.normalize(form, password) for form in ("NFKC", "NFC", "NFD")]
        check = super().verify
        return any(check(form, encoded) for form in dict.fromkeys([*forms, password]))


class RevokeTokensOnReset:
    """Staff reset the password of a stolen account, so its tokens must go too."""

    def validate(self, password: str, user: Player | None = None) -> None:
        """Django tells only validators that a password has changed. This one refuses none."""

    def password_changed(self, password: str, user: Player) -> None:
        user.sign_out_everywhere()

    def get_help_text(self) -> str:
        return _("A new password signs the account out of the game, on every device.")
