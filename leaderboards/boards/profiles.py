"""A player's record, read from their results. Only the totals of the older ones are stored."""

from collections import Counter
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self

from django.db import OperationalError
from django.db.models import QuerySet

from cardrules.registry import RULESETS
from common.problems import NotFound
from games.models import Challenge
from leaderboards.boards.places import with_places
from leaderboards.models import PastRecord, Status, Submission
from leaderboards.ranking import ledger
from league.settings import local_date
from players.models import Player

DAY = timedelta(days=1)
STORE_AFTER_GAMES = 10  # reading fewer costs less than a write


@dataclass
class Record:
    games: int = 0
    wins: int = 0
    points: int = 0
    spread: Counter[int] = field(default_factory=Counter)  # distance from par to games

    def add(self, other: "Record") -> None:
        self.games += other.games
        self.wins += other.wins
        self.points += other.points
        self.spread.update(other.spread)


@dataclass(frozen=True)
class Profile:
    current_streak: int
    best_streak: int
    overall: Record
    by_ruleset: dict[str, Record]


def find_player(player_id: int, viewer: Player | None) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if not player or not (player.is_listed or player == viewer):
        raise NotFound("player")
    return player


def history_of(
    player: Player, viewer: Player | None, since: date = date.min, until: date = date.max
) -> QuerySet[Submission]:
    results = _daily_results(player)
    if (since, until) != (date.min, date.max):  # else SQLite would start from every daily
        results = results.filter(challenge__date__range=(since, until))
    if player != viewer:
        results = results.exclude(division="")
    return with_places(results).order_by("-id")


def profile_of(player: Player) -> Profile:
    """From the stored totals, and the results since. Those of yesterday may still be coming in."""
    today, past = local_date(), PastRecord.objects.filter(player=player).first()
    totals, games = _Totals.of(past), _games_after(player, past.until if past else None)
    old = [game for game in games if game.day < today - DAY]
    totals.add(old)
    if len(old) >= STORE_AFTER_GAMES:
        with suppress(OperationalError):  # on a full disk, reads go on
            _store(player, past, totals)
    totals.add(games[len(old) :])

    overall = Record()
    for record in totals.records.values():
        overall.add(record)
    excused = set(Challenge.objects.daily().filter(is_void=True).values_list("date", flat=True))
    totals.extend_to(today)  # or later, if the time zone has moved west
    return Profile(*streaks(totals.days, totals.until, excused), overall, totals.records)


def _daily_results(player: Player) -> QuerySet[Submission]:
    return player.submissions.filter(ranked=True, challenge__event=None)


class _Game(NamedTuple):
    day: date
    ruleset: str
    is_void: bool
    par: int | None
    status: str
    score: int
    points: int


def _games_after(player: Player, day: date | None) -> list[_Game]:
    """Oldest first."""
    results = _daily_results(player).exclude(status=Status.VOID)
    if day:  # in this form, SQLite too starts from these few challenges and not from all dailies
        recent = Challenge.objects.filter(closes_at__gt=datetime.combine(day, time.min, UTC))
        results = results.filter(challenge__in=recent.filter(date__gt=day, round=None))
    rows = results.values_list(
        "challenge__date", "challenge__ruleset", "challenge__is_void", "deal__par",
        "status", "score", "points",
    )  # fmt: skip
    return sorted(map(_Game._make, rows))


@dataclass
class _Totals:
    until: date = date.min
    days: str = ""  # 1 for a day played, else 0, ending on `until`
    records: dict[str, Record] = field(default_factory=dict)

    @classmethod
    def of(cls, past: PastRecord | None) -> Self:
        if not (past and past.until):
            return cls()
        records = {
            ruleset: Record(games, wins, points, Counter(dict(spread)))
            for ruleset, (games, wins, points, spread) in past.records.items()
        }
        return cls(past.until, past.days, records)

    def extend_to(self, day: date) -> None:
        if day > self.until:
            self.days += "0" * ((day - self.until).days if self.days else 1)
            self.until = day

    def add(self, games: list[_Game]) -> None:
        for game in games:
            self.extend_to(game.day)
            self.days = self.days[:-1] + "1"  # a pending or held result is no fault of the player's
            if game.status == Status.VERIFIED and not game.is_void:
                record = self.records.setdefault(game.ruleset, Record())
                record.games += 1
                record.wins += game.score == RULESETS[game.ruleset].winning_score
                record.points += game.points
                record.spread[max(0, game.score - (game.par or 0))] += 1


def _store(player: Player, past: PastRecord | None, totals: _Totals) -> None:
    """Store the totals, unless the ledger has changed an old result since `past` was read.

    It can only tell us through a row that is there, so the first time an empty one is made.
    """
    if not past:
        with ledger.exclusive():
            if Player.objects.filter(pk=player.pk).exists():
                PastRecord.objects.get_or_create(player=player)
        return
    records = {
        ruleset: [each.games, each.wins, each.points, list(each.spread.items())]
        for ruleset, each in totals.records.items()
    }
    unchanged = PastRecord.objects.filter(pk=past.pk, revision=past.revision)
    unchanged.update(until=totals.until, days=totals.days, records=records)


def streaks(days: str, today: date, excused: Set[date]) -> tuple[int, int]:
    """The current and the best run of 1s in `days`. Today and excused days break no run."""
    marks = list(days)
    for day in {today, *excused}:
        if 0 <= (age := (today - day).days) < len(marks) and marks[-1 - age] == "0":
            marks[-1 - age] = ""
    runs = "".join(marks).split("0")
    return len(runs[-1]), max(map(len, runs))
