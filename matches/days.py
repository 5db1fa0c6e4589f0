"""Match days: which they are, their deals, and what players earned on them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import date, timedelta

from games.challenges import opened_dailies
from games.models import Challenge, PausedRuleset
from games.schedule import offered_rulesets
from leaderboards.boards.seasons import seasons_in_order
from leaderboards.models import Season, Status, Submission
from leaderboards.ranking.points import points_for
from matches.models import MatchDay

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)


def days_from(first: date, last: date) -> Iterator[date]:
    return (first + n * DAY for n in range((last - first).days + 1))


def season_on(day: date) -> Season | None:
    """The latest begun of those that cover it."""
    latest_first = reversed(seasons_in_order())
    return next((each for each in latest_first if each.first_day <= day <= each.last_day), None)


def is_day_off(day: date) -> bool:
    season = season_on(day)
    return bool(season and season.weekdays and day.weekday() not in season.weekdays)


def next_match_day(day: date) -> date:
    """This day or the first after it that is not off. It may yet be voided, or have no deals."""
    while is_day_off(day):
        day += DAY
    return day


def chosen_deals(first: date, last: date) -> dict[date, list[Challenge]]:
    """The opened dailies that count on each day, void or not. A closed day's never change."""
    closed = dict(
        MatchDay.objects.filter(date__range=(first, last)).values_list("date", "rulesets")
    )
    ran_until = {ruleset.id: date.max for ruleset in offered_rulesets()}
    for ruleset, until in PausedRuleset.objects.values_list("ruleset", "ran_until"):
        ran_until[ruleset] = until or date.min
    dailies = defaultdict(list)
    for daily in opened_dailies(date__gte=first, date__lte=last):
        dailies[daily.date].append(daily)
    chosen = {}
    for day, deals in sorted(dailies.items()):
        running = {ruleset for ruleset, until in ran_until.items() if day <= until}
        rulesets = closed[day] if day in closed else _rulesets_on(day, deals, running)
        chosen[day] = [deal for deal in deals if deal.ruleset in rulesets]
    return chosen


def _rulesets_on(day: date, dailies: list[Challenge], running: set[str]) -> Collection[str]:
    if is_day_off(day):
        return []
    if (season := season_on(day)) and season.rulesets:
        return list(season.rulesets)
    last_first = (each for each in reversed(dailies) if each.ruleset in running)
    return {each.rules.game: each.ruleset for each in last_first}.values()


def match_days(first: date, last: date) -> dict[date, list[Challenge]]:
    """The match days of a period that have opened, in order, each with its deals."""
    return {
        day: standing
        for day, deals in chosen_deals(first, last).items()
        if (standing := [deal for deal in deals if not deal.is_void])
    }


def deals_on(day: date) -> list[Challenge]:
    """Empty unless it is a match day that has opened."""
    return match_days(day, day).get(day, [])


def points_on(deals: Collection[Challenge], players: Collection[int] | None = None) -> Counter[int]:
    """Of these players, or of everyone on the people's boards. It has only those who played."""
    results = Submission.objects.filter(challenge__in=deals, ranked=True, status=Status.VERIFIED)
    if players is None:
        results = results.filter(division="people")
    else:  # even a hidden one, since their decided matches stand
        results = results.filter(player__in=players)
    pars = {each.pk: each.deal.par or 0 for each in deals}
    points = Counter[int]()
    for player, challenge, score in results.values_list("player", "challenge", "score").iterator():
        points[player] += points_for(score, pars[challenge])
    return points


def last_decided_day() -> date | None:
    """Every earlier day is decided too."""
    decided = MatchDay.objects.filter(is_decided=True).order_by("-date")
    return decided.values_list("date", flat=True).first()


def is_decided(day: date) -> bool:
    return day <= (last_decided_day() or date.min)
