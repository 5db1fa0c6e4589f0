"""Results and closed days in the league's feed. They show what the boards show now, and no more."""

from collections.abc import Sequence
from datetime import date, timedelta

from games.challenges import challenges_on
from games.models import Challenge
from leaderboards.boards.exports import has_results_pending
from leaderboards.boards.places import place_of, with_places
from leaderboards.boards.seasons import podium_of
from leaderboards.models import StandingsChange, Submission
from leaderboards.ranking import ledger
from league import feed
from league.feed import Data
from league.models import FeedEntry, FeedType
from league.settings import local_date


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
    with ledger.changing_standings():
        if last.first() == entry:  # else another worker has recorded it
            feed.record([(FeedType.DAY_CLOSED, {"date": day.isoformat()})])
    return True


def describe_results(entries: Sequence[FeedEntry], reader: object) -> dict[int, Data]:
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


def describe_days(entries: Sequence[FeedEntry], reader: object) -> dict[int, Data]:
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
