"""A deleted account keeps its place in the seasons that had ended.

Its points stay as `KeptPoints`, so that staff can still void a day or change what a season counts.
Its standings are then `is_kept`: the ledger skips them, and they are written only here.
"""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils import timezone

from common.db.sql import insert_rows
from common.notices import notify
from games.schedule import hours_of
from leaderboards.models import KeptPoints, Season, new_revision
from leaderboards.ranking.rank_counts import STANDINGS
from leaderboards.ranking.season_totals import Game, Totals, season_totals
from leaderboards.ranking.tallies import tables_for
from league.settings import local_date
from players.models import Player


def has_closed(season: Season) -> bool:
    last_day = season.last_day
    return last_day < local_date() and hours_of(last_day)["closes_at"] <= timezone.now()


def keep_season_places(player: Player) -> None:
    """Before their results go, under the ledger's lock."""
    counted = player.submissions.filter(challenge__event=None).exclude(division="")
    for season in filter(has_closed, Season.objects.all()):
        results = counted.filter(challenge__date__range=(season.first_day, season.last_day))
        fields = ("player_id", "challenge_id", "division", "points")
        rows = [(season.pk, *row) for row in results.values_list(*fields)]
        insert_rows(KeptPoints, ("season_id", *fields), rows)
    write_kept_standings(KeptPoints.objects.filter(player_id=player.pk))


def kept_standings(kept: QuerySet[KeptPoints]) -> Totals:
    """A void deal counts as no game, but its player stays in the table."""
    games: defaultdict[int, list[Game]] = defaultdict(list)
    for season, player, day, ruleset, division, points, is_void in kept.values_list(
        *("season", "player_id", "challenge__date", "challenge__ruleset"),
        *("division", "points", "challenge__is_void"),
    ):
        games[season].append((player, day, ruleset, division, points, 0 if is_void else 1))
    standings: Totals = {}
    for each in Season.objects.filter(pk__in=games):
        standings |= season_totals(each, games[each.pk])
    return standings


def write_kept_standings(kept: QuerySet[KeptPoints]) -> None:
    """Under the ledger's lock. `kept` holds all of a player's points in a season, or none."""
    standings = kept_standings(kept)
    for key, table in tables_for(standings).items():
        old = table.standings.filter(player__in=standings[key])
        before = dict(old.values_list("player", "points"))
        old.delete()
        for player, (points, games) in standings[key].items():
            table.standings.create(player_id=player, points=points, games=games, is_kept=True)
        moves = [(before.get(player), points) for player, (points, _) in standings[key].items()]
        table.players += STANDINGS.move(table.pk, moves)
        table.revision = new_revision()
        table.save()
        notify("standings")
