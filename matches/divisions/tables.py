"""Divisions' tables, which follow from their matches, and the end of their week."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from common.db.sql import update_rows
from leaderboards.ranking.periods import monday_of
from league import feed
from league.models import FeedType
from league.settings import current
from matches.days import next_match_day
from matches.divisions import ladder
from matches.divisions.drawing import DIVISIONS_AT_A_TIME
from matches.locks import locked_for_deciding
from matches.models import Division, Draw, Match, MatchStatus, Seat


class Place(NamedTuple):
    row: ladder.Row
    seat: Seat
    next_tier: int  # as it was set at the end of the week, or else as things stand


def tables_of(divisions: Collection[Division]) -> dict[int, list[Place]]:
    """By id, in two statements. The divisions come with their draws."""
    seats: dict[int, dict[int, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(division__in=divisions).order_by("id"):
        seats[seat.division_id][seat.player_id] = seat
    played = defaultdict(list)
    decided = Match.objects.filter(division__in=divisions, status=MatchStatus.DECIDED)
    for pk, *match in decided.values_list("division", *ladder.Played._fields):
        played[pk].append(ladder.Played._make(match))

    def places(division: Division) -> list[Place]:
        seat_of = seats[division.pk]
        rows = ladder.table(list(seat_of), played[division.pk])
        tiers = ladder.next_tiers(rows, division.tier, division.draw.tiers)
        return [
            Place(row, seat_of[row.player], seat_of[row.player].next_tier or tier)
            for row, tier in zip(rows, tiers, strict=True)
        ]

    return {division.pk: places(division) for division in divisions}


def with_draws() -> QuerySet[Division]:
    return Division.objects.select_related("draw").defer("draw__plan")


def end_next(day: date) -> bool:
    """Promote in a batch of divisions, if their last match day came before this undecided one."""
    latest = Draw.objects.filter(plan__isnull=True).order_by("-monday")
    monday = latest.values_list("monday", flat=True).first()
    if not monday or monday >= monday_of(next_match_day(day)):
        return False
    running = with_draws().filter(draw=monday, has_ended=False).order_by("number")
    if not running.exists():
        return False
    with locked_for_deciding():
        divisions = list(running[:DIVISIONS_AT_A_TIME])
        places = [place for table in tables_of(divisions).values() for place in table]
        rows = [(each.next_tier, ladder.has_won(each.row), each.seat.pk) for each in places]
        update_rows(Seat, ("next_tier", "has_won"), rows)
        Division.objects.filter(pk__in=[each.pk for each in divisions]).update(has_ended=True)
        if current().has_divisions:
            won = {each.seat.division_id for each in places if ladder.has_won(each.row)}
            feed.record((FeedType.DIVISION_ENDED, {"division": pk}) for pk in sorted(won))
    return True


def wrong_winners(ids: Collection[int | None], *, repair: bool) -> list[Seat]:
    """In those of these divisions that have ended. A title follows a void, and promotions stand."""
    ended = with_draws().filter(pk__in=[each for each in ids if each], has_ended=True)
    tables = tables_of(list(ended))
    places = (place for table in tables.values() for place in table)
    wrong = [each.seat for each in places if each.seat.has_won != ladder.has_won(each.row)]
    if repair:
        update_rows(Seat, ("has_won",), [(not seat.has_won, seat.pk) for seat in wrong])
    return wrong
