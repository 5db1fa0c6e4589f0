"""The job that decides each day's matches once the feed says that it has closed.

It takes the calendar a day at a time, so it catches up in order after the league was down. Each
call is one short transaction, and stores how far it got.
"""

from collections import Counter
from datetime import date

from common.db.sql import update_rows
from games.challenges import challenges_on
from leaderboards.boards.seasons import unsettled_days
from leaderboards.feed import last_recorded
from leaderboards.models import Recount
from league import feed
from league.models import FeedType
from league.settings import current, local_date
from matches.cup_rounds import advance_due_cups
from matches.days import DAY, chosen_deals, deals_on, last_decided_day, points_on
from matches.deciding import Outcome, corrected
from matches.divisions.drawing import draw_next, give_the_field
from matches.divisions.tables import end_next, wrong_winners
from matches.locks import locked_for_deciding
from matches.models import Cup, Kind, Match, MatchDay, MatchStatus, Redecision

MATCHES_AT_A_TIME = 400


def settle_next() -> bool:
    """One batch. False if there is nothing to do until another day closes."""
    day = _next_day()
    if MatchDay.objects.filter(date=day).exists():
        _decide_batch(day)
        return True
    if not last_decided_day():  # nothing is drawn for a day before the league knew of matches
        return _begin(day)
    # Voids go first, so that they count for promotion.
    return (
        _redecide_next(day) or advance_due_cups() or end_next(day) or draw_next(day) or _begin(day)
    )


def _next_day() -> date:
    if last := last_decided_day():
        return last + DAY
    if begun := MatchDay.objects.first():
        return begun.date
    # A league that has decided none starts with yesterday, not with its whole history.
    first_match = Match.objects.exclude(kind=Kind.DUEL).order_by("day").first()
    return min(local_date() - DAY, first_match.day if first_match else date.max)


def _has_closed(day: date) -> bool:
    """The feed says nothing of a day that had no deals."""
    if day <= (last_recorded(FeedType.DAY_CLOSED) or date.min):
        return True
    return day < local_date() and not challenges_on(day)


def _begin(day: date) -> bool:
    """Fix a closed day's deals and its field."""
    if not _has_closed(day):
        return False
    rulesets = [each.ruleset for each in chosen_deals(day, day).get(day, [])]
    totals = _gather_field(day, is_first=True)
    MatchDay.objects.get_or_create(date=day, defaults={"rulesets": rulesets, "totals": totals})
    return True


def _gather_field(day: date, *, is_first: bool) -> dict[str, int]:
    """Gives the day's totals. The first time that it has any, everyone who played gets a match."""
    points = points_on(deals_on(day))
    if points and is_first and current().has_divisions:
        give_the_field(day, points)
    return Counter(map(str, points.values()))


@locked_for_deciding()
def _decide_batch(date: date) -> None:
    if not (day := MatchDay.objects.filter(date=date, is_decided=False).first()):
        return  # another worker has finished it
    left = Match.objects.on_points(date).filter(pk__gt=day.done_up_to_match).order_by("id")
    matches = list(left[:MATCHES_AT_A_TIME])
    day.done_up_to_match = matches[-1].pk if matches else 0
    day.is_decided = len(matches) < MATCHES_AT_A_TIME
    day.save(update_fields=["done_up_to_match", "is_decided"])
    if not current().has_divisions:
        Match.objects.filter(pk__in=[each.pk for each in matches], kind=Kind.DIVISION).delete()
        matches = [each for each in matches if each.kind != Kind.DIVISION]
    decide(day, matches)
    if day.is_decided:
        Cup.objects.filter(ended_on=None).update(is_due=True)


def decide(day: MatchDay, matches: list[Match], *, new_field: bool = False) -> None:
    """Under the matches' lock, for the first time or afresh. Only a new outcome is announced."""
    changed = corrected(day, matches, new_field)
    update_rows(Match, Outcome._fields, [(*new, match.pk) for match, new in changed.items()])
    # Even a first decision can alter an ended division, if a day off has become a match day.
    wrong_winners({each.division_id for each in changed}, repair=True)
    if day.is_decided:  # else a cup's next round could be drawn for this same day
        cups = {each.cup_id for each in changed if each.cup_id}
        Cup.objects.filter(pk__in=cups).update(is_due=True)
    news = (match for match, new in changed.items() if _is_news(match, new))
    feed.record((FeedType.MATCH_DECIDED, {"match": match.pk}) for match in news)


def _is_news(match: Match, new: Outcome) -> bool:
    """Whether the verdict is new. A bye is no news, nor a division's match that nobody played."""
    is_same = (new.status, new.winning_side) == (match.status, match.winning_side)
    if is_same or new.status != MatchStatus.DECIDED:
        return False
    if match.kind == Kind.CUP:
        return match.second_id is not None
    return bool(new.first_points or (match.second_id and new.second_points))


def _redecide_next(undecided: date) -> bool:
    """Decide a batch afresh, skipping days whose results are being verified or counted again."""
    waiting = Redecision.objects.filter(day__lt=undecided).order_by("id")
    if not waiting.exists():
        return False
    recounts = Recount.objects.filter(due_at__isnull=False, challenge__event=None)
    busy = unsettled_days().union(recounts.values_list("challenge__date", flat=True))
    if not (redecision := waiting.exclude(day__in=busy).first()):
        return False
    days = MatchDay.objects.filter(date=redecision.day)
    if not (redecision.player_id or redecision.done_up_to_match) and (day := days.first()):
        days.update(totals=_gather_field(day.date, is_first=not day.totals))
    _redecide_batch(redecision.pk)
    return True


@locked_for_deciding()
def _redecide_batch(pk: int) -> None:
    if not (redecision := Redecision.objects.filter(pk=pk).first()):
        return
    left = Match.objects.on_points(redecision.day).filter(pk__gt=redecision.done_up_to_match)
    if redecision.player_id:
        left = left.of(redecision.player_id)
    matches = list(left.order_by("id")[:MATCHES_AT_A_TIME])
    if day := MatchDay.objects.filter(date=redecision.day).first():
        decide(day, matches, new_field=not redecision.player_id)
    if len(matches) < MATCHES_AT_A_TIME:
        redecision.delete()
    else:
        redecision.done_up_to_match = matches[-1].pk
        redecision.save()
