"""What the feed's entries say: what the boards show now, and no more."""

from collections.abc import Sequence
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


def describe_results(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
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
        challenge, result = (
            challenges[entry.about["challenge"]],
            results.get(entry.about["submission"]),
        )
        data = described[entry.pk] = {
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
    return described


def describe_days(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    days = {entry.pk: entry.about["date"] for entry in entries}
    podiums, dailies = period_podiums(days.values()), opened_dailies(date__in=days.values())
    return {
        pk: {
            "date": day,
            "challenges": [each.slug for each in dailies if each.date.isoformat() == day],
            "players": podiums[day][1],
            **podiums[day][0],
        }
        for pk, day in days.items()
    }


def describe_events(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    ids = {entry: UUID(entry.about["event"]) for entry in entries}
    events = Event.objects.visible_to(reader).select_related("tally").in_bulk(ids.values())
    shown = {entry: events[pk] for entry, pk in ids.items() if pk in events}
    ended = {entry: event for entry, event in shown.items() if entry.type == FeedType.EVENT_ENDED}
    podiums = event_podiums(ended.values())
    return {
        entry.pk: {
            "event": event.pk,
            "name": event.name,
            "kind": event.kind,
            "opens_at": event.opens_at,
            "closes_at": event.closes_at,
            "cancelled": event.is_cancelled,
            "entrants": event.tally.players,
            **(podiums[event.pk] if entry in ended else {"podium": [], "podium_more": 0}),
        }
        for entry, event in shown.items()
    }
