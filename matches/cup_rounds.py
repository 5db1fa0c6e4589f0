"""Keeping each cup's rounds in step with its matches, which `settling.py` decides.

What happens next follows from the matches and the calendar alone, so it is safe to repeat.
"""

from collections.abc import Collection
from datetime import date
from itertools import groupby
from typing import cast
from uuid import UUID

from common.db.sql import update_rows
from common.jobs.failures import for_each
from league import feed
from league.models import FeedType
from matches import brackets
from matches.days import DAY, deals_on, last_decided_day, next_match_day
from matches.deciding import Outcome
from matches.locks import locked_for_deciding
from matches.models import Cup, Kind, Match, MatchStatus

CUPS_AT_A_TIME = 20


def rounds_of(cup: Cup) -> list[list[Match]]:
    """Those that have been drawn, each from the top of the bracket down."""
    matches = cup.matches.order_by("round", "place")
    return [list(round_) for _, round_ in groupby(matches, lambda match: match.round)]


def first_days(cups: Collection[Cup]) -> dict[UUID, date]:
    """Of their first rounds, which days off and void days put later than the day asked for."""
    opening = Match.objects.filter(cup__in=cups, round=1, place=0).values_list("cup", "day")
    return {cup.pk: cup.first_day for cup in cups} | dict(opening)  # one may just be cancelled


def make_round(cup: Cup, number: int, pairs: list[brackets.Pair], day: date) -> None:
    Match.objects.bulk_create(
        Match(
            kind=Kind.CUP, cup=cup, round=number, place=place, day=day, first_id=high, second_id=low
        )
        for place, (high, low) in enumerate(pairs)
    )


def advance_due_cups() -> bool:
    """One batch. False if none was due."""
    return bool(for_each(Cup.objects.filter(is_due=True), _advance, CUPS_AT_A_TIME))


@locked_for_deciding()
def _advance(seen: Cup) -> None:
    if not (cup := Cup.objects.filter(pk=seen.pk, is_due=True).first()):
        return  # another worker has advanced it
    rounds = rounds_of(cup)
    if len(rounds) > 1 and not _has_begun(cup, rounds[-1]):  # else it stands
        _redraw_last(cup, rounds)
    latest, final = rounds[-1], None
    next_day = next_match_day(max(cup.first_day, (last_decided_day() or date.min) + DAY))
    if not _is_decided(latest):
        # Its day was void or had no deals, or it is still to come and a season may have changed.
        to_move = cup.matches.filter(round=len(rounds)).exclude(day=next_day)
        to_move.update(day=next_day, **Outcome(MatchStatus.OPEN.value)._asdict())
    elif len(latest) > 1:
        make_round(cup, len(rounds) + 1, _pairs_after(cup, latest), next_day)
    else:
        [final] = latest
    Cup.objects.filter(pk=cup.pk).update(
        is_due=False, ended_on=final and final.day, winner=final and final.winner_id
    )
    if final and final.winner_id != cup.winner_id:
        feed.record([(FeedType.CUP_ENDED, {"cup": str(cup.pk)})])


def _redraw_last(cup: Cup, rounds: list[list[Match]]) -> None:
    """A void may have changed the round before it, or may mean that it is played again."""
    *_, before, last = rounds
    if _is_decided(before):
        pairs = zip(_pairs_after(cup, before), last, strict=True)
        update_rows(Match, ("first_id", "second_id"), [(*pair, match.pk) for pair, match in pairs])
    else:
        cup.matches.filter(round=len(rounds)).delete()
        rounds.pop()


def _has_begun(cup: Cup, last: list[Match]) -> bool:
    """A round has not begun if its day is void or has no deals, since it will move to another."""
    return bool(cup.ended_on or deals_on(last[0].day))


def _is_decided(matches: list[Match]) -> bool:
    return all(match.status == MatchStatus.DECIDED for match in matches)


def _pairs_after(cup: Cup, decided: list[Match]) -> list[brackets.Pair]:
    return brackets.next_round([cast(int, match.winner_id) for match in decided], cup.seeds)
