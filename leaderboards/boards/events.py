"""Reading an event's board: by over par, then its tie-break, then order of joining."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import orjson
from django.db.models import Max, Sum

from common.db.sql import run_sql
from common.deleted import player_or_deleted
from events.models import NEVER_MOVED, Entrant, Event
from games.models import Challenge
from leaderboards.boards.base import BaseBoard, Entry, Key
from leaderboards.models import Status, Submission
from leaderboards.ranking.events import COUNTS, Row, as_points, games_in, row_for, scores_of
from leaderboards.ranking.ranks import rank_after
from players.models import Player

_ENTRIES = """
    SELECT e.total, e.tie, e.milliseconds, e.undos, e.results, e.id,
           p.id, p.name, e.is_bot, p.is_house
    FROM events_entrant e LEFT JOIN players_player p ON p.id = e.player_id
    WHERE e.event_id = %(event)s AND e.total IS NOT NULL
"""
_AFTER = f"""{_ENTRIES}
    AND (e.total, e.tie, e.id) > (%(total)s, %(tie)s, %(id)s)
    ORDER BY e.total, e.tie, e.id LIMIT %(limit)s
"""
_BEFORE = f"""{_ENTRIES}
    AND (e.total, e.tie, e.id) < (%(total)s, %(tie)s, %(id)s)
    ORDER BY e.total DESC, e.tie DESC, e.id DESC LIMIT %(limit)s
"""
_MINE = f"{_ENTRIES} AND e.player_id = %(player)s"


@dataclass(unsafe_hash=True)
class EventBoard(BaseBoard):
    event: Event
    revision: int
    par: int  # of all rounds together
    count: int

    def rank_key(self, key: Key) -> tuple[int, ...]:
        return key[:2]

    def entries(self, beyond: Key | None, backwards: bool, limit: int) -> list[Entry]:
        total, tie, row_id = beyond or (-1, 0, 0)
        sql = _BEFORE if backwards else _AFTER
        return self._read(sql, total=total, tie=tie, id=row_id, limit=limit)

    def place(self, value: int, tie: int = 0) -> tuple[int, int]:
        return COUNTS.place(self.event.tally.pk, as_points(value, tie))

    def entry_of(self, player: Player | None) -> Entry | None:
        return next(iter(self._read(_MINE, player=player.pk)), None) if player else None

    def figures(self, row: Row) -> dict[str, Any]:
        scores = scores_of(self.event.rulesets, row.results)
        submissions = {number: submission for number, _, submission in row.results}
        return {
            "over_par": sum(scores) - self.par,
            "scores": scores,
            "submissions": [submissions.get(index + 1) for index in range(len(scores))],
            "milliseconds": row.milliseconds,
            "undos": row.undos,
            "moved": row.total != NEVER_MOVED,
        }

    def _read(self, sql: str, **parameters: int) -> list[Entry]:
        rows = run_sql(sql, event=self.event.pk, **parameters) if self.count else []
        return [self._entry(*row) for row in rows]

    def _entry(self, *columns: Any) -> Entry:
        total, tie, milliseconds, undos, results, row_id, player_id, name, bot, house = columns
        row = {
            "player": player_or_deleted(player_id, name),
            "bot": bool(bot),
            "house": bool(house),
            **self.figures(Row(total, tie, milliseconds, undos, orjson.loads(results))),
        }
        return Entry((total, tie, row_id), player_id, row)


def event_board(event: Event) -> EventBoard:
    """A cancelled event has no result, so its board is empty."""
    par = event.rounds.opened().aggregate(par=Sum("deal__par", default=0))["par"]
    count = 0 if event.is_cancelled else event.tally.players
    return EventBoard(event, event.tally.revision, par, count)


def places_of(entrants: Sequence[Entrant]) -> list[tuple[int, int]]:
    """Each one's rank and over par, on as many boards, in two statements."""
    rounds = Challenge.objects.opened().filter(event_id__in=[each.event_id for each in entrants])
    pars = dict(rounds.values_list("event_id").annotate(Sum("deal__par")))
    ahead = COUNTS.ahead_on_each(
        {each.event.tally.pk: as_points(each.total or 0, each.tie) for each in entrants}
    )
    return [
        (
            rank_after(ahead[each.event.tally.pk]),
            sum(scores_of(each.event.rulesets, each.results)) - pars.get(each.event_id, 0),
        )
        for each in entrants
    ]


def practice_row(event: Event, player: Player) -> dict[str, Any]:
    """Where their latest game of each round, played after the end, would have come."""
    played_later = player.submissions.filter(
        challenge__in=event.rounds,
        challenge__is_void=False,
        ranked=False,
        status=Status.VERIFIED,
        submitted_at__gte=event.closes_at,
    )
    latest = played_later.values("challenge").annotate(last=Max("pk")).values("last")
    games = games_in(Submission.objects.filter(pk__in=latest)).get(player.pk, [])
    board, row = event_board(event), row_for(event, games)
    ahead, _ = board.place(row.total or 0, row.tie)
    return {"rank": rank_after(ahead), "count": board.count, **board.figures(row)}
