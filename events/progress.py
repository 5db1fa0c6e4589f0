"""What rivals and spectators may follow while an event runs: scores, and never cards or moves."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from django.db.models import Exists, F, OuterRef

from events.models import Event
from games.models import Attempt
from players.api.accounts import PlayerNameJson

LEADING_GAMES = 20


class GameProgressJson(TypedDict):
    player: PlayerNameJson
    round: int
    score: int
    finished: bool
    bot: bool
    house: bool


class ProgressJson(TypedDict):
    """`revision` changes whenever the event, its entrants or its board do."""

    topic: str
    status: str
    revision: str
    opens_at: datetime | None
    closes_at: datetime | None
    final: bool
    entrants: int
    rematch: UUID | None
    progress: list[GameProgressJson]


def progress_of(event: Event) -> ProgressJson:
    """The same for everyone who may see the event."""
    listed = event.entrants.filter(player=OuterRef("player"), total__isnull=False)
    games = Attempt.objects.filter(Exists(listed), challenge__event_id=event.pk, ranked=True)
    leading = games.order_by(
        F("score") - F("deal__par"), F("moved_at").asc(nulls_last=True), "player"
    ).values_list(
        *("player", "player__name", "challenge__round", "score", "finished"),
        *("player__is_bot", "player__is_house"),
    )
    return {
        "topic": event.topic,
        "status": event.status.value,
        "revision": str(event.tally.revision),
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
        "final": event.is_final,
        "entrants": event.tally.players,
        "rematch": event.rematch_id,
        "progress": [
            {
                "player": {"id": player, "name": name},
                "round": number,
                "score": score,
                "finished": finished,
                "bot": bot,
                "house": house,
            }
            for player, name, number, score, finished, bot, house in leading[:LEADING_GAMES]
        ],
    }
