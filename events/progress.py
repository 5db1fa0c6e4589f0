"""What rivals and spectators may follow while an event runs: scores, and never cards or moves."""

from datetime import datetime
from functools import cache
from typing import TypedDict
from uuid import UUID

from common.db.sql import run_sql
from common.deleted import PlayerNameJson
from events.models import Event, Status

LEADING_GAMES = 20  # of those under way, and again of those finished

# A round's best games of one kind: the first entries of an index, however many are playing.
_BEST_OF_ROUND = """
    SELECT * FROM (
        SELECT a.player_id, a.deal_id, {round} AS round, a.score, a.{counted} AS counted,
               a.scored_at, a.finished
        FROM games_attempt a
        WHERE a.challenge_id = (
            SELECT id FROM games_challenge WHERE event_id = %(event)s AND round = {round}
        ) AND a.ranked AND {kind} AND (
            SELECT total FROM events_entrant WHERE event_id = %(event)s AND player_id = a.player_id
        ) IS NOT NULL
        ORDER BY a.{counted}, a.scored_at, a.player_id LIMIT {limit}
    ) best
"""
# The rounds take turns at the places, so that none hides another.
_LEADING = """
    WITH placed AS (
        SELECT *, ROW_NUMBER() OVER (
            PARTITION BY finished, round ORDER BY counted, scored_at, player_id
        ) AS place FROM ({games}) games
    ), in_turn AS (
        SELECT *, ROW_NUMBER() OVER (PARTITION BY finished ORDER BY place, round DESC) AS turn
        FROM placed
    )
    SELECT p.id, p.name, g.round, g.score, g.counted, g.finished, p.is_bot, p.is_house
    FROM in_turn g JOIN players_player p ON p.id = g.player_id JOIN games_deal d ON d.id = g.deal_id
    WHERE g.turn <= {limit}
    ORDER BY g.counted - d.par, g.scored_at NULLS LAST, p.id, g.round
"""


class GameProgressJson(TypedDict):
    """`best_score` would count if time ran out now. In a finished game it is the `score`."""

    player: PlayerNameJson
    round: int
    score: int
    best_score: int
    finished: bool
    bot: bool
    house: bool


class ProgressJson(TypedDict):
    """`revision` changes whenever the event, its entrants or its board do."""

    topic: str
    status: Status
    revision: str
    opens_at: datetime | None
    closes_at: datetime | None
    final: bool
    entrants: int
    rematch: UUID | None
    progress: list[GameProgressJson]


def progress_of(event: Event) -> ProgressJson:
    """The same for everyone who may see the event."""
    leading = run_sql(_leading_games(len(event.rulesets), LEADING_GAMES), event=event.pk)
    return {
        "topic": event.topic,
        "status": event.status,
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
                "best_score": best,
                "finished": bool(finished),
                "bot": bool(bot),
                "house": bool(house),
            }
            for player, name, number, score, best, finished, bot, house in leading
        ],
    }


@cache
def _leading_games(rounds: int, limit: int) -> str:
    """A SELECT for each round, since SQLite has no LATERAL."""
    games = " UNION ALL ".join(
        _BEST_OF_ROUND.format(round=number, kind=kind, counted=counted, limit=limit)
        for number in range(1, rounds + 1)
        for kind, counted in (("NOT a.finished", "best_score"), ("a.finished", "score"))
    )
    return _LEADING.format(games=games, limit=limit)
