"""A match as its readers see it, in the API and the feed."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Literal, NotRequired, TypedDict, cast

from common.deleted import PlayerOrDeletedJson, player_or_deleted
from matches.days import match_days, points_on
from matches.deciding import forfeits
from matches.models import Kind, Match, MatchStatus, Side
from players.models import Player

MatchKind = Literal["duel", "division", "cup"]
MatchState = Literal["open", "decided", "void"]


class MatchSideJson(TypedDict):
    """No `player` means the field, or in a cup a bye. Its `points` are null until it is decided."""

    player: PlayerOrDeletedJson | None
    points: float | None
    played: bool
    field: bool
    forfeit: bool
    won: bool
    score: NotRequired[int | None]


class MatchJson(TypedDict):
    """`winner` is null for a draw, and when the field or a deleted account won: see `won`."""

    id: int
    kind: MatchKind
    status: MatchState
    day: date
    sides: list[MatchSideJson]
    winner: int | None


def shown_players(ids: Iterable[int], viewer: Player | None) -> dict[int, PlayerOrDeletedJson]:
    """To others, a hidden or banned player looks like a deleted account."""
    wanted = set(ids)
    listed = Player.objects.filter(pk__in=wanted, is_hidden=False, is_banned=False)
    names = dict(listed.values_list("pk", "name")) | ({viewer.pk: viewer.name} if viewer else {})
    return {pk: player_or_deleted(pk, names.get(pk)) for pk in wanted}


def describe_matches(matches: Sequence[Match], viewer: Player | None) -> list[MatchJson]:
    """An open match shows the points so far, as the day's boards do."""
    players = shown_players((pk for match in matches for pk in match.player_ids), viewer)
    running = [each for each in matches if each.status == MatchStatus.OPEN]
    forfeiting = forfeits(running)
    so_far = _points_so_far([each for each in running if each.kind != Kind.DUEL])

    def side(match: Match, which: Side) -> MatchSideJson:
        pk, points, score, forfeit = match.side(which)
        if pk and match.status == MatchStatus.OPEN and match.kind != Kind.DUEL:
            forfeit = (match, pk) in forfeiting
            points = None if forfeit else so_far.get(match.day, {}).get(pk)
        if match.status == MatchStatus.VOID:
            points = None
        described: MatchSideJson = {
            "player": players[pk] if pk else None,
            "points": _plain(points) if points is not None else 0 if pk else None,
            "played": points is not None,
            "field": not pk and match.kind == Kind.DIVISION,
            "forfeit": forfeit,
            "won": match.winning_side == which,
        }
        if match.kind == Kind.DUEL:
            described["score"], described["played"] = score, score is not None
        return described

    return [
        {
            "id": match.pk,
            "kind": cast(MatchKind, match.kind),
            "status": cast(MatchState, match.status),
            "day": match.day,
            "sides": [side(match, which) for which in Side],
            "winner": players[match.winner_id]["id"] if match.winner_id else None,
        }
        for match in matches
    ]


def _plain(points: float) -> float:
    """Written as 90, not 90.0."""
    return int(points) if points == int(points) else points


def _points_so_far(matches: list[Match]) -> dict[date, dict[int, int]]:
    if not (days := {match.day for match in matches}):
        return {}
    players = {pk for match in matches for pk in match.player_ids}
    opened = match_days(min(days), max(days))
    return {day: points_on(deals, players) for day, deals in opened.items() if day in days}
