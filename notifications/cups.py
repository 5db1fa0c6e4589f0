"""What the feed says of a cup."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict
from uuid import UUID

from common.deleted import PlayerOrDeletedJson
from league.models import FeedEntry, FeedType
from matches.describing import shown_players
from matches.models import Cup
from notifications.describing import Described
from players.models import Player


class CupDataJson(TypedDict):
    """`player` is the winner, in `cup.ended`."""

    cup: UUID
    name: str
    players: int
    first_day: date
    player: PlayerOrDeletedJson | None


def describe_cups(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    """Nothing of a cancelled cup, or of the end of one whose final is being played again."""
    ids = {entry: UUID(entry.about["cup"]) for entry in entries}
    cups = Cup.objects.visible_to(reader).in_bulk(ids.values())
    winners = shown_players((cup.winner_id for cup in cups.values() if cup.winner_id), reader)
    described = {}
    for entry, pk in ids.items():
        if not (cup := cups.get(pk)):
            continue
        winner = cup.winner_id if entry.type == FeedType.CUP_ENDED else None
        if winner or entry.type == FeedType.CUP_STARTED:
            data = {
                "cup": pk,
                "name": cup.name,
                "players": len(cup.seeds),
                "first_day": cup.first_day,
                "player": winners[winner] if winner else None,
            }
            described[entry.pk] = f"/cups/{pk}", data
    return described
