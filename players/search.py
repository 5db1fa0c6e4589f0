from django.db.models import Q

from common.names import name_key, spelling_key
from players.models import Player

MOST_FOUND = 20


def players_named(start: str) -> list[Player]:
    """Among those who are on the boards, however the name is typed."""
    if not name_key(start):
        return []
    listed = Player.objects.filter(is_hidden=False, is_banned=False)
    begins = Q(name_key__startswith=name_key(start)) | Q(
        spelling_key__startswith=spelling_key(start)
    )
    return list(listed.filter(begins).order_by("name_key")[:MOST_FOUND])
