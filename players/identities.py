"""Who a host site, a chat bot or an OpenID provider says that someone is."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from players.models import BlockedName, Identity, Player, SpentProof
from players.registration import NAME_BLOCKED_FOR
from players.tokens import digest_of

SPENT_FOR = timedelta(days=1)  # far longer than any proof lasts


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


def spend(kind: str, proof_id: str) -> bool:
    """Whether this is its first use."""
    _, is_new = SpentProof.objects.get_or_create(
        digest=digest_of(f"{kind} {proof_id}"), defaults={"until": timezone.now() + SPENT_FOR}
    )
    return is_new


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


def unlink_added(player: Player) -> None:
    """For an account that may have been in the wrong hands, which could have linked their own."""
    player.identities.filter(is_linked=True).delete()
