"""Changing teams and their members, with each change in the log."""

from collections.abc import Iterable

from django.db import transaction

from common.language import translate_lazy as _
from matches.teams import members
from matches.teams.models import Team, TeamMember
from players.models import Player
from staff import log
from staff.models import Category


@transaction.atomic
def name_team(team: Team, name: str, by: Player | None) -> None:
    was = team.name
    done = _("Renamed the team “{was}” to “{team}”") if team.pk else _("Made the team “{team}”")
    members.save_team(team, name)
    log.record(by, Category.LEAGUE, _(done, was=was, team=team))


@transaction.atomic
def remove_team(team: Team, by: Player | None) -> None:
    members.delete_team(team)
    log.record(by, Category.LEAGUE, _("Deleted the team “{team}”", team=team))


def chosen_teams(players: Iterable[Player]) -> dict[int | None, Team]:
    """By player's id."""
    chosen = TeamMember.objects.chosen().filter(player__in=list(players))
    return {each.player_id: each.team for each in chosen.select_related("team")}


@transaction.atomic
def place_players(places: dict[Player, Team | None], by: Player | None) -> int:
    """Says how many that moved."""
    before = chosen_teams(places)
    moving = [player for player, team in places.items() if before.get(player.pk) != team]
    for player in sorted(moving, key=lambda each: each.pk):  # the order of their locks
        members.set_team(player, team := places[player])
        summary = _("Put in the team “{team}”", team=team) if team else _("Taken out of their team")
        log.record(by, Category.LEAGUE, summary, player=player)
    return len(moving)
