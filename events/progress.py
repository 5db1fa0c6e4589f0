"""What rivals and spectators may follow while an event runs: scores, and never cards or moves."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from common.db.sql import Columns, run_sql
from events.models import Event, EventTally
from players.api.accounts import PlayerNameJson

LEADING_GAMES = 20

# Plain SQL, since these are read again after every move of a race.
_EVENT = Columns(Event, "e", "opens_at closes_at is_ready is_cancelled is_final rematch")
_TALLY = Columns(EventTally, "t", "event players revision")
_EVENT_AND_TALLY = f"""
    SELECT {_EVENT}, {_TALLY}
    FROM events_event e JOIN events_eventtally t ON t.event_id = e.id WHERE e.id = %(event)s
"""
_LEADING = f"""
    SELECT p.id, p.name, c.round, a.score, a.finished, p.is_bot, p.is_house
    FROM games_challenge c
    JOIN games_deal d ON d.id = c.deal_id
    JOIN games_attempt a ON a.challenge_id = c.id AND a.ranked
    JOIN events_entrant e ON e.event_id = c.event_id AND e.player_id = a.player_id
    JOIN players_player p ON p.id = a.player_id
    WHERE c.event_id = %(event)s AND e.total IS NOT NULL
    ORDER BY a.score - d.par, a.scored_at NULLS LAST, p.id LIMIT {LEADING_GAMES}
"""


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


def watched_event(event_id: UUID) -> Event:
    """With no more loaded than `progress_of` needs."""
    if not (rows := run_sql(_EVENT_AND_TALLY, event=event_id)):
        raise Event.DoesNotExist
    row = iter(rows[0])
    event = _EVENT.take(row)
    event.tally = _TALLY.take(row)
    return event


def progress_of(event: Event) -> ProgressJson:
    """The same for everyone who may see the event."""
    leading = run_sql(_LEADING, event=event.pk)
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
                "finished": bool(finished),
                "bot": bool(bot),
                "house": bool(house),
            }
            for player, name, number, score, finished, bot, house in leading
        ],
    }
