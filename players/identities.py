"""Who a host site, a chat bot or an OpenID provider says that someone is."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from common.names import nearest_label
from players.models import BlockedName, Identity, Player
from players.registration import NAME_BLOCKED_FOR
from players.tokens import digest_of


class Claims(NamedTuple):
    """Already verified. The first three are the identity."""

    kind: str
    issuer: str
    subject: str
    name: str = ""
    team: str = ""

    def identity(self) -> QuerySet[Identity]:
        same = Identity.objects.filter(kind=self.kind, issuer=self.issuer, subject=self.subject)
        return same.select_related("player")


def is_identifier(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 255 and value.isprintable()


def add_identity(player: Player, claims: Claims, *, is_linked: bool = False) -> Identity:
    return player.identities.create(
        kind=claims.kind,
        issuer=claims.issuer,
        subject=claims.subject,
        name=nearest_label(claims.name),
        is_linked=is_linked,
    )


def remove_identity(identity: Identity) -> None:
    """What staff did to its player is kept as hashes, or deleting the account would undo it."""
    for field, digest in _sanction_digests(identity).items():
        if getattr(identity.player, field):
            BlockedName(digest, until=timezone.now() + NAME_BLOCKED_FOR).save()
    identity.delete()


def take_sanctions(claims: Claims) -> dict[str, Any]:
    """The fields that this identity's next player starts with. Staff can lift them there."""
    now = timezone.now()
    return {
        field: now if field == "left_at" else True
        for field, digest in _sanction_digests(claims).items()
        if BlockedName.objects.filter(digest=digest, until__gt=now).delete()[0]
    }


def _sanction_digests(who: Identity | Claims) -> dict[str, str]:
    fields = ("is_hidden", "is_banned", "left_at")
    return {each: digest_of(f"{each}\n{who.kind}\n{who.issuer}\n{who.subject}") for each in fields}
