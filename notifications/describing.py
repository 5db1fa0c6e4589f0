"""What the feed's entries say: what the boards show now, and no more."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from events.models import Event
from games.challenges import challenges_on
from games.models import Challenge
from leaderboards.boards.events import event_board
from leaderboards.boards.places import place_of, with_places
from leaderboards.boards.seasons import podium, podium_of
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
    described = {}
    for entry in entries:
        day = entry.about["date"]
        podium, players = podium_of(day)
        challenges = [challenge.slug for challenge in challenges_on(date.fromisoformat(day))]
        described[entry.pk] = {
            "date": day,
            "challenges": challenges,
            "players": players,
            **podium,
        }
    return described


def describe_events(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    ids = {entry: UUID(entry.about["event"]) for entry in entries}
    events = Event.objects.visible_to(reader).select_related("tally").in_bulk(ids.values())
    return {
        entry.pk: _describe(events[pk], entry.type) for entry, pk in ids.items() if pk in events
    }


def _describe(event: Event, kind: str) -> Data:
    top = podium(event_board(event)) if kind == FeedType.EVENT_ENDED else None
    leaders = top["podium"] if top else []
    return {
        "event": event.pk,
        "name": event.name,
        "kind": event.kind,
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
        "cancelled": event.is_cancelled,
        "entrants": event.tally.players,
        "podium": [
            {name: row[name] for name in ("rank", "player", "over_par", "bot", "house")}
            for row in leaders
            if row["moved"]
        ],
        "podium_more": top["podium_more"] if top and leaders and leaders[-1]["moved"] else 0,
    }
