"""Finding what a moderator looks at. A player is found among a million by index alone."""

from django.db.models import Q, QuerySet

from common.names import name_key
from common.problems import or_not_found
from games.models import Challenge
from players.models import Identity, Player
from staff.models import Action, Category


def accounts() -> QuerySet[Player]:
    """Every player but the house's, which staff neither list nor moderate."""
    return Player.objects.filter(is_house=False)


def players_like(text: str, limit: int) -> list[Player]:
    """The player of that number, then those whose names begin with it."""
    numbered = accounts().filter(pk=int(text)) if text.isdecimal() else []
    key = name_key(text)
    # A range can use the index of names on both databases. LIKE cannot.
    following = accounts().filter(name_key__gte=key).order_by("name_key")[:limit]
    named = [player for player in following if player.name_key.startswith(key)]
    return list(dict.fromkeys([*numbered, *named]))


def removed_players() -> QuerySet[Player]:
    """Hidden, banned or shut out by a moderator, or as their identity's last player was."""
    moderated = Action.objects.filter(category=Category.PLAYER).values("subject_id")
    candidates = moderated.union(Identity.objects.values("player"), all=True)
    off = Q(is_hidden=True) | Q(is_banned=True) | Q(left_at__isnull=False)
    return accounts().filter(off, pk__in=candidates).order_by("name_key")


def opened_challenge(slug: str) -> Challenge:
    """A daily, or a round of any event."""
    return or_not_found(Challenge.objects.opened().filter(slug=slug).first(), "challenge")
