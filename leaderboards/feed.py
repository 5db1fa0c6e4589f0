"""Recording in the league's feed that a day has opened, or closed."""

from datetime import date, timedelta

from games.challenges import challenges_on
from games.models import Challenge
from games.schedule import today_is_ready
from leaderboards.boards.exports import has_results_pending
from leaderboards.models import StandingsChange
from leaderboards.ranking import ledger
from league import feed
from league.models import FeedEntry, FeedType
from league.settings import local_date


def record_opened_day() -> bool:
    """Today, once its deals can be played. A day that passed with no worker is not announced."""
    last = FeedEntry.objects.filter(type=FeedType.DAY_OPENED).order_by("-id")
    today = local_date()
    if (entry := last.first()) and entry.about["date"] >= today.isoformat():
        return False
    if not (challenges_on(today) and today_is_ready()):
        return False
    with ledger.locked_standings():
        if last.first() == entry:  # else another worker has recorded it
            feed.record([(FeedType.DAY_OPENED, {"date": today.isoformat()})])
    return True


def record_closed_day() -> bool:
    """The next day whose challenges have all closed, with their last results ranked."""
    last = FeedEntry.objects.filter(type=FeedType.DAY_CLOSED).order_by("-id")
    # A league that has never announced one starts with yesterday, not with its whole history.
    after = (
        date.fromisoformat(entry.about["date"])
        if (entry := last.first())
        else local_date() - timedelta(days=2)
    )
    days = Challenge.objects.daily().opened().filter(date__gt=after).order_by("date")
    if not (day := days.values_list("date", flat=True).first()):
        return False
    if any(not each.has_closed or has_results_pending(each) for each in challenges_on(day)):
        return False
    if StandingsChange.objects.filter(challenge__date=day).exists():  # its podium is not final
        return False
    with ledger.locked_standings():
        if last.first() == entry:  # else another worker has recorded it
            feed.record([(FeedType.DAY_CLOSED, {"date": day.isoformat()})])
    return True
