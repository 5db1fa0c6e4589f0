"""The job that decides each day's matches once the feed says that it has closed.

It takes the calendar a day at a time, so it catches up in order after the league was down. Each
call is one short transaction, and stores how far it got.
"""

from collections import Counter
from datetime import date

from common.db.locks import Lock, locked
from games.challenges import challenges_on
from league.models import FeedEntry, FeedType
from league.settings import local_date
from matches.days import DAY, chosen_deals, deals_on, last_decided_day, points_on
from matches.deciding import outcomes, store
from matches.models import Kind, Match, MatchDay

MATCHES_AT_A_TIME = 400


def settle_next() -> bool:
    """One batch. False if there is nothing to do until another day closes."""
    day = _next_day()
    if MatchDay.objects.filter(date=day).exists():
        _decide_batch(day)
    elif _has_closed(day):
        rulesets = [each.ruleset for each in chosen_deals(day, day).get(day, [])]
        MatchDay.objects.get_or_create(
            date=day, defaults={"rulesets": rulesets, "totals": _totals(day)}
        )
    else:
        return False
    return True


def _next_day() -> date:
    if last := last_decided_day():
        return last + DAY
    if begun := MatchDay.objects.first():
        return begun.date
    # A league that has decided none starts with its latest day, not with its whole history.
    first_match = Match.objects.exclude(kind=Kind.DUEL).order_by("day").first()
    return min(
        _last_closed_day() or local_date() - DAY, first_match.day if first_match else date.max
    )


def _last_closed_day() -> date | None:
    entry = FeedEntry.objects.filter(type=FeedType.DAY_CLOSED).order_by("-id").first()
    return date.fromisoformat(entry.about["date"]) if entry else None


def _has_closed(day: date) -> bool:
    """The feed says nothing of a day that had no deals."""
    if day <= (_last_closed_day() or date.min):
        return True
    return day < local_date() and not challenges_on(day)


def _totals(day: date) -> dict[str, int]:
    return Counter(map(str, points_on(deals_on(day)).values()))


@locked(Lock.MATCHES)
def _decide_batch(date: date) -> None:
    if not (day := MatchDay.objects.filter(date=date, is_decided=False).first()):
        return  # another worker has finished it
    left = Match.objects.on_points(date).filter(pk__gt=day.done_up_to_match).order_by("id")
    if matches := list(left[:MATCHES_AT_A_TIME]):
        store(matches, outcomes(day, matches))
        day.done_up_to_match = matches[-1].pk
    day.is_decided = len(matches) < MATCHES_AT_A_TIME
    day.save(update_fields=["done_up_to_match", "is_decided"])
    if day.is_decided:
        _after_day(date)


def _after_day(day: date) -> None:
    """What must be done before the next day can be decided, in the same transaction."""
