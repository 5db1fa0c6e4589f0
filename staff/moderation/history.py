"""What would be rewritten if a player left the boards, for a moderator to read first."""

from django.db.models import Count, Exists, OuterRef
from django.template.defaultfilters import pluralize

from leaderboards.boards.podiums import podium_of
from leaderboards.models import Season
from league.settings import local_date
from players.models import Player


def rewritten_without(player: Player) -> list[str]:
    results = player.submissions.exclude(division="").filter(challenge__event=None)
    daily = results.aggregate(results=Count("pk"), days=Count("challenge__date", distinct=True))
    events = player.entrants.filter(event__is_final=True).exclude(total=None).count()
    in_season = results.filter(challenge__date__range=(OuterRef("first_day"), OuterRef("last_day")))
    ended = Season.objects.filter(Exists(in_season), last_day__lt=local_date())

    lines = [_season(season, player) for season in ended.order_by("first_day")]
    if days := daily["days"]:
        lines.append(
            f"The boards and standings of {days:,} day{pluralize(days)}, where they have "
            f"{daily['results']:,} result{pluralize(daily['results'])}"
        )
    if events:
        lines.append(
            f"The places in {events:,} final {pluralize(events, 'event,events and races')}"
        )
    if player.ratings.exists():
        lines.append("The ratings of those whom they raced")
    return lines


def _season(season: Season, player: Player) -> str:
    top, _ = podium_of(season.period)
    rank = next((row["rank"] for row in top["podium"] if row["player"]["id"] == player.pk), None)
    place = "" if not rank else ", which they won" if rank == 1 else ", and its podium"
    return f"The ended season “{season}”{place}"
