"""What the feed's entries say: what the boards show now, and no more."""

from collections.abc import Sequence
from datetime import date
from typing import TypeAlias
from uuid import UUID

from events.models import Event
from games.challenges import opened_dailies
from games.models import Challenge
from leaderboards.boards.places import place_of, with_places
from leaderboards.boards.podiums import event_podiums, period_podiums
from leaderboards.models import Submission
from leaderboards.ranking.periods import week_of
from league.feed import Data
from league.models import FeedEntry, FeedType
from matches.cup_rounds import first_days
from matches.describing import describe_matches, shown_players
from matches.divisions.describing import describe_tables
from matches.divisions.tables import with_draws
from matches.models import Cup, Division, Kind, Match
from matches.teams.standings import day_podiums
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


def describe_cups(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    """Nothing of a cancelled cup, or of the end of one whose final is being played again."""
    ids = {entry: UUID(entry.about["cup"]) for entry in entries}
    cups = Cup.objects.visible_to(reader).in_bulk(ids.values())
    winners = shown_players((cup.winner_id for cup in cups.values() if cup.winner_id), reader)
    begins = first_days(cups.values())
    described = {}
    for entry, pk in ids.items():
        if not (cup := cups.get(pk)):
            continue
        winner = cup.winner_id if entry.type == FeedType.CUP_ENDED else None
        if winner or entry.type == FeedType.CUP_STARTED:
            data = {
                "cup": pk,
                "name": cup.name,
                "players": len(cup.seeds),
                "first_day": begins[pk],
                "player": winners[winner] if winner else None,
            }
            described[entry.pk] = f"/cups/{pk}", data
    return described


def describe_decided(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    ids = {entry.pk: entry.about["match"] for entry in entries}
    visible = Match.objects.visible_to(reader).select_related("division")
    matches = list(visible.filter(pk__in=ids.values()))
    described = {
        match.pk: (_page_of(match), dict(data))
        for match, data in zip(matches, describe_matches(matches, reader), strict=True)
    }
    return {pk: described[match] for pk, match in ids.items() if match in described}


def describe_divisions(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    ids = {entry.pk: entry.about["division"] for entry in entries}
    divisions = with_draws().in_bulk(ids.values())
    tables = describe_tables(list(divisions.values()), reader)
    return {pk: (_table_of(divisions[each]), dict(tables[each])) for pk, each in ids.items()}


def describe_teams(entries: Sequence[FeedEntry], reader: Player | None) -> Described:
    days = {entry.pk: date.fromisoformat(entry.about["date"]) for entry in entries}
    podiums = day_podiums(days.values())
    return {
        pk: (f"/teams?period={day}", {"date": day, "teams": podiums[day]})
        for pk, day in days.items()
    }


def _page_of(match: Match) -> str:
    if match.kind == Kind.DUEL:
        return f"/duels/{match.pk}"
    if match.cup_id:
        return f"/cups/{match.cup_id}"
    return _table_of(match.division) if match.division else f"/day/{match.day}"


def _table_of(division: Division) -> str:
    return f"/divisions/{division.number}?week={week_of(division.draw_id)}"


DESCRIBE = {
    FeedType.RESULT_RANKED: describe_results,
    FeedType.RESULT_WITHDRAWN: describe_results,
    FeedType.DAY_OPENED: describe_opened_days,
    FeedType.DAY_CLOSED: describe_closed_days,
    FeedType.TEAMS_SCORED: describe_teams,
    FeedType.EVENT_OPENED: describe_events,
    FeedType.EVENT_ENDED: describe_events,
    FeedType.CUP_STARTED: describe_cups,
    FeedType.CUP_ENDED: describe_cups,
    FeedType.MATCH_DECIDED: describe_decided,
    FeedType.DIVISION_ENDED: describe_divisions,
}
