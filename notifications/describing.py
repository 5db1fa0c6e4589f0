"""What the feed's entries say: what the boards show now, and no more."""

from collections.abc import Sequence
from typing import TypeAlias
from uuid import UUID

from events.models import Event
from games.challenges import opened_dailies
from games.models import Challenge
from leaderboards.boards.places import place_of, with_places
from leaderboards.boards.podiums import event_podiums, period_podiums
from leaderboards.models import Submission
from league.feed import Data
from league.models import FeedEntry, FeedType
from players.models import Player

# By the entry's id: the path of the page that shows it, and its data.
Described: TypeAlias = dict[int, tuple[str, Data]]


def describe_results(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    """One that is off the boards now has no player or figures, whatever became of it."""
    challenges = Challenge.objects.select_related("deal").in_bulk(
        {entry.about["challenge"] for entry in entries}
    )
    ranked = [
        entry.about["submission"] for entry in entries if entry.type == FeedType.RESULT_RANKED
    ]
    results = with_places(Submission.objects.select_related("player")).in_bulk(ranked)
    described = {}
    for entry in entries:
        challenge = challenges[entry.about["challenge"]]
        result = results.get(entry.about["submission"])
        data = {
            "submission": entry.about["submission"],
            "challenge": challenge.slug,
            "date": challenge.date,
            "ruleset": challenge.ruleset,
            "par": challenge.deal.par,
            "after_close": entry.at >= challenge.closes_at,
            **dict.fromkeys(["player", "board", "score", "points", "rank"]),
        }
        if result and (place := place_of(result)):
            data["player"] = {"id": result.player_id, "name": result.player.name}
            data.update(
                board=result.division, score=result.score, points=result.points, rank=place.rank
            )
        described[entry.pk] = f"/board/{challenge.slug}", data
    return described


def describe_opened_days(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    return {pk: (f"/day/{day['date']}", day) for pk, day in _days(entries).items()}


def describe_closed_days(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    days, described = _days(entries), {}
    podiums = period_podiums([day["date"] for day in days.values()])
    for pk, day in days.items():
        podium, players = podiums[day["date"]]
        described[pk] = f"/day/{day['date']}", {**day, "players": players, **podium}
    return described


def _days(entries: Sequence[FeedEntry]) -> dict[int, Data]:
    days = {entry.pk: entry.about["date"] for entry in entries}
    dailies = opened_dailies(date__in=days.values())
    return {
        pk: {"date": day, "challenges": [each.slug for each in dailies if str(each.date) == day]}
        for pk, day in days.items()
    }


def describe_events(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    ids = {entry: UUID(entry.about["event"]) for entry in entries}
    events = Event.objects.visible_to(reader).select_related("tally").in_bulk(ids.values())
    shown = {entry: events[pk] for entry, pk in ids.items() if pk in events}
    ended = {entry: event for entry, event in shown.items() if entry.type == FeedType.EVENT_ENDED}
    podiums = event_podiums(ended.values())
    described = {}
    for entry, event in shown.items():
        data = {
            "event": event.pk,
            "name": event.name,
            "kind": event.kind,
            "opens_at": event.opens_at,
            "closes_at": event.closes_at,
            "cancelled": event.is_cancelled,
            "entrants": event.tally.players,
            **(podiums[event.pk] if entry in ended else {"podium": [], "podium_more": 0}),
        }
        described[entry.pk] = f"/{'race' if event.is_race else 'events'}/{event.pk}", data
    return described
