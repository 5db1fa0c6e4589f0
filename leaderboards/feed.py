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


def last_recorded(kind: FeedType) -> date | None:
    """The latest day that the feed says has opened, or closed."""
    entry = FeedEntry.objects.filter(type=kind).order_by("-id").first()
    return date.fromisoformat(entry.about["date"]) if entry else None


def record_opened_day() -> bool:
    """Today, once its deals can be played. A day that passed with no worker is not announced."""
    today, last = local_date(), last_recorded(FeedType.DAY_OPENED)
    if (last and last >= today) or not (challenges_on(today) and today_is_ready()):
        return False
    _record(FeedType.DAY_OPENED, today, last)
    return True


def record_closed_day() -> bool:
    """The next day whose challenges have all closed, with their last results ranked."""
    last = last_recorded(FeedType.DAY_CLOSED)
    # A league that has never announced one starts with yesterday, not with its whole history.
    after = last or local_date() - timedelta(days=2)
    days = Challenge.objects.daily().opened().filter(date__gt=after).order_by("date")
    if not (day := days.values_list("date", flat=True).first()):
        return False
    if any(not each.has_closed or has_results_pending(each) for each in challenges_on(day)):
        return False
    if StandingsChange.objects.filter(challenge__date=day).exists():  # its podium is not final
        return False
    _record(FeedType.DAY_CLOSED, day, last)
    return True


@ledger.locked_standings()
def _record(kind: FeedType, day: date, last: date | None) -> None:
    if last_recorded(kind) == last:  # else another worker has recorded it
        feed.record([(kind, {"date": day.isoformat()})])
