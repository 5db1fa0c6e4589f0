"""Finding a player among a million, by index alone."""

from django.db.models import Q, QuerySet

from players.models import Player
from players.names import name_key
from staff.models import Action, Topic


def players_like(text: str, limit: int) -> list[Player]:
    """The player of that number, then those whose names begin with it."""
    numbered = Player.objects.filter(pk=int(text)) if text.isdecimal() else []
    key = name_key(text)
    # A range can use the index of names on both databases. LIKE cannot.
    following = Player.objects.filter(name_key__gte=key).order_by("name_key")[:limit]
    named = [player for player in following if player.name_key.startswith(key)]
    return list(dict.fromkeys([*numbered, *named]))


def players_off_the_boards() -> QuerySet[Player]:
    """Hidden or banned by a moderator."""
    moderated = Action.objects.filter(topic=Topic.PLAYER).values("subject_id")
    off = Q(is_hidden=True) | Q(is_banned=True)
    return Player.objects.filter(off, pk__in=moderated).order_by("name_key")
