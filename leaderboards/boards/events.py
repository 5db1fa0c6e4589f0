"""Reading an event's board: by over par, then its tie-break, then order of joining."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

import orjson
from django.db.models import Max, QuerySet, Sum
from django.utils import timezone

from common.db.keysets import Keyset
from common.db.prepared import Prepared
from common.deleted import player_or_deleted
from events.models import NEVER_MOVED, Entrant, Event
from games.models import Challenge
from leaderboards.boards.base import KeysetBoard, Row
from leaderboards.models import Status, Submission
from leaderboards.ranking.events import COUNTS, Figures, as_points, figures_for, games_in, scores_of
from leaderboards.ranking.ranks import rank_after
from players.models import Player


@dataclass(unsafe_hash=True)
class EventBoard(KeysetBoard):
    event: Event
    revision: int
    par: int  # of all rounds together
    count: int

    ranked_by = 2
    keyset = Keyset(
        """SELECT e.total, e.tie, e.milliseconds, e.undos, e.results, e.id,
                  p.id, p.name, e.is_bot, p.is_house
           FROM events_entrant e LEFT JOIN players_player p ON p.id = e.player_id""",
        scope=("e.event_id",),
        order=("e.total", "e.tie", "e.id"),
    )

    @property
    def scope(self) -> tuple[UUID]:
        return (self.event.pk,)

    def row_from(self, *columns: Any) -> Row:
        total, tie, milliseconds, undos, results, row_id, player_id, name, bot, house = columns
        shown = {
            "player": player_or_deleted(player_id, name),
            "bot": bool(bot),
            "house": bool(house),
            **self.show(Figures(total, tie, milliseconds, undos, orjson.loads(results))),
        }
        return Row((total, tie, row_id), player_id, shown)

    def place(self, key: Sequence[int]) -> tuple[int, int]:
        return COUNTS.place(self.event.tally.pk, as_points(key[0], key[1]))

    def show(self, row: Figures) -> dict[str, Any]:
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


def event_board(event: Event) -> EventBoard:
    """A cancelled event has no result, so its board is empty."""
    par = sum(par or 0 for (par,) in _pars_of_opened_rounds(event.pk, timezone.now()))
    count = 0 if event.is_cancelled else event.tally.players
    return EventBoard(event, event.tally.revision, par, count)


@Prepared
def _pars_of_opened_rounds(event_id: UUID, now: datetime) -> QuerySet[Challenge, tuple[int | None]]:
    return Challenge.objects.filter(event=event_id, opens_at__lte=now).values_list("deal__par")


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
    board, row = event_board(event), figures_for(event, games)
    ahead, _ = board.place((row.total or 0, row.tie))
    return {"rank": rank_after(ahead), "count": board.count, **board.show(row)}
