"""Making teams, and putting players in them."""

from collections.abc import Collection
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import Q

from common.language import translate as _
from common.names import clean_label, spelling_key
from common.problems import Conflict
from events.models import Audience
from leaderboards.models import Division
from leaderboards.ranking import ledger
from league.settings import local_date
from matches.days import DAY, last_decided_day
from matches.models import COMPETING
from matches.teams.models import Team, TeamMember
from players.locks import lock_player
from players.models import Player

MOST_TEAMS = 200


def team_named(name: str) -> Team:
    """In any case or spelling. It is made if there is none."""
    key = spelling_key(name := clean_label(name))
    require_room_for([name])
    return Team.objects.get_or_create(name_key=key, defaults={"name": name})[0]


def require_room_for(names: Collection[str]) -> None:
    existing = set(Team.objects.values_list("name_key", flat=True))
    if (new := set(map(spelling_key, names)) - existing) and len(existing | new) > MOST_TEAMS:
        raise Conflict("too_many_teams", _("A league has {most} teams at most.", most=MOST_TEAMS))


def save_team(team: Team, name: str) -> None:
    """Make it, or rename it."""
    if not team.pk:
        require_room_for([name])
    team.name = clean_label(name)
    team.name_key = spelling_key(team.name)
    try:
        with transaction.atomic():
            team.save()
    except IntegrityError:
        raise Conflict("name_taken", _("Another team has that name.")) from None


@ledger.locked_standings()
def delete_team(team: Team) -> None:
    """With its points. Its members are then in no team."""
    team.delete()


def open_day() -> date:
    """Today, unless a new time zone has led back into a day that is decided."""
    return max(local_date(), (last_decided_day() or date.min) + DAY)


@transaction.atomic
def set_team_by_name(player: Player, name: str) -> None:
    set_team(player, team_named(name))


@transaction.atomic
def set_team(player: Player, team: Team | None) -> None:
    """A move applies from the next day. Whoever is in no team today joins at once.

    One who may not compete leaves likewise, and their place waits until they may again.
    """
    lock_player(player)
    today, memberships = open_day(), TeamMember.objects.filter(player=player)
    competes = Player.objects.filter(COMPETING, pk=player.pk).exists()
    memberships.filter(Q(first_day=None) | Q(first_day__gt=today)).delete()
    current = memberships.on(today)
    if team and competes and current.filter(team=team).update(last_day=None):
        return
    first_day = today + DAY if current.update(last_day=today) else today
    if team:
        memberships.create(player=player, team=team, first_day=first_day if competes else None)


def follow_account(player: Player) -> None:
    """After they are hidden, banned, shut out, declared a bot or restored."""
    if chosen := TeamMember.objects.chosen().filter(player=player).first():
        set_team(player, chosen.team)


def transfer_team(guest: Player, account: Player) -> None:
    """A guest who signs in would be absent for ever. Their place passes to an account with none."""
    chosen = TeamMember.objects.chosen()
    if place := chosen.filter(player=guest).first():
        set_team(guest, None)
        if not chosen.filter(player=account).exists():
            set_team(account, place.team)


def forget_player(player: Player, *, keeps_points: bool) -> None:
    """Before their account is deleted, under the ledger's lock. Their days stand, unnamed."""
    set_team(player, None)
    for member in TeamMember.objects.filter(player=player):
        if keeps_points:
            results = player.submissions.filter(
                division=Division.PEOPLE,
                challenge__event=None,
                challenge__date__range=(member.first_day, member.last_day),
            )
            member.kept_points = dict(results.values_list("challenge", "points"))
            final = player.entrants.filter(event__audience=Audience.PUBLIC, event__is_final=True)
            member.kept_entrants = list(final.values_list("pk", flat=True))
        member.player = None
        member.save()
