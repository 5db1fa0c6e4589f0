"""What would be rewritten if a player left the boards, for a moderator to read first."""

from django.db.models import Count
from django.utils.translation import ngettext

from common.language import thousands
from common.language import translate as _
from leaderboards.boards.podiums import podium_of
from leaderboards.models import Season
from league.settings import local_date
from players.models import Player


def rewritten_without(player: Player) -> list[str]:
    results = player.submissions.exclude(division="").filter(challenge__event=None)
    daily = results.aggregate(results=Count("pk"), days=Count("challenge__date", distinct=True))
    events = player.entrants.filter(event__is_final=True).exclude(total=None).count()
    ended = Season.objects.filter(last_day__lt=local_date()).order_by("first_day")
    places = player.standings.filter(table__period__in=[season.period for season in ended])
    periods = set(places.values_list("table__period", flat=True))

    lines = [_season(season, player) for season in ended if season.period in periods]
    if days := daily["days"]:
        count = daily["results"]
        held = ngettext("{count} result", "{count} results", count).format(count=thousands(count))
        text = ngettext(
            "The boards and standings of {count} day, where they have {results}",
            "The boards and standings of {count} days, where they have {results}",
            days,
        )
        lines.append(text.format(count=thousands(days), results=held))
    if events:
        text = ngettext(
            "The places in {count} final event",
            "The places in {count} final events and races",
            events,
        )
        lines.append(text.format(count=thousands(events)))
    if player.ratings.exists():
        lines.append(_("The ratings of those whom they raced"))
    return lines


def _season(season: Season, player: Player) -> str:
    top = podium_of(season.period)[0]
    rank = next((row["rank"] for row in top["podium"] if row["player"]["id"] == player.pk), None)
    if rank == 1:
        return _("The ended season “{season}”, which they won", season=season)
    if rank:
        return _("The ended season “{season}”, and its podium", season=season)
    return _("The ended season “{season}”", season=season)
