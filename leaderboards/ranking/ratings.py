"""A rating for each game, from the quick races among people that stand.

A `RatingChange` holds what its racer's rating was before the race, and their next change, or else
their `Rating`, what it was afterwards. So a race can be rated again by itself. Where that alters
what a later race began with, that race is outdated, and a worker replays those in order.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import OuterRef, Subquery

from cardrules.registry import RULESETS
from common.skill import Skill, after_race
from events.models import NEVER_MOVED, Event, Rating, RatingChange
from leaderboards.queues import REPLAY_RATINGS
from leaderboards.ranking import rating_counts


class State(NamedTuple):
    """All that a race reads and changes of a rating."""

    mu: float
    sigma: float
    races: int
    newcomer_races: int

    @classmethod
    def of(cls, row: Rating | RatingChange) -> Self:
        return cls._make(getattr(row, name) for name in cls._fields)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


def rate_again(race: Event) -> None:
    """Inside `locked_event`, after a change to a final race's board."""
    if race.rating_changes.exclude(mu=None).exists():
        rating_counts.lock(game_of(race))
        replay(race.pk)
        counts = race.rating_changes.exclude(after=None).exists()
        Event.objects.filter(pk=race.pk).update(is_rated=counts)


def differences(race: Event, repair: bool) -> int:
    """For `rebuild_boards`. If every race passes, the ratings equal a replay of them all."""
    if repair:
        rating_counts.lock(game_of(race))
    changes = _changes_in(race.pk)
    if any(change.is_outdated for change in changes):  # a worker is on its way
        return 0
    wrong = len(list(_corrected(changes)))
    if wrong and repair:
        rate_again(race)
    return wrong


def game_of(race: Event) -> str:
    return RULESETS[race.rulesets[0]].game


def _changes_in(race_id: UUID) -> list[RatingChange]:
    changes = RatingChange.objects.filter(event=race_id).exclude(mu=None)
    return list(changes.select_related("entrant").order_by("id"))


def replay(race_id: UUID) -> None:
    """The caller holds the lock of its game's ratings."""
    corrected = list(_corrected(_changes_in(race_id)))
    for row in corrected:
        row.save()
    RatingChange.objects.filter(event=race_id, is_outdated=True).update(is_outdated=False)
    rating_counts.count([row for row in corrected if isinstance(row, Rating)])
    if any(isinstance(row, RatingChange) and row.event_id != race_id for row in corrected):
        REPLAY_RATINGS.enqueue()


def _corrected(changes: list[RatingChange]) -> Iterator[Rating | RatingChange]:
    """The rows that disagree with one race as it now stands, put right but not saved."""
    outcomes = _outcomes(changes)
    for change, following in zip(changes, _what_follows(changes), strict=True):
        state = outcomes.get(change) or State.of(change)
        shown = state.skill.shown
        if change.after != (after := shown if change in outcomes else None):
            change.after = after
            yield change
        is_last = isinstance(following, Rating)
        fields = state._asdict() | {"rating" if is_last else "before": shown}
        # Not to the last digit, in which another machine's arithmetic may differ.
        if not all(math.isclose(getattr(following, name), fields[name]) for name in fields):
            for name, value in (fields if is_last else fields | {"is_outdated": True}).items():
                setattr(following, name, value)
            yield following


def _outcomes(changes: list[RatingChange]) -> dict[RatingChange, State]:
    """For those still on the race's board. It takes two of them, and a move by one."""
    places = {
        change: (change.entrant.total, change.entrant.tie)
        for change in changes
        if change.entrant and change.entrant.total is not None
    }
    if len(places) < 2 or all(total == NEVER_MOVED for total, _ in places.values()):
        return {}
    newcomers = [index for index, change in enumerate(places) if change.is_newcomer]
    skills = after_race(
        [State.of(change).skill for change in places],
        [sorted(places.values()).index(place) for place in places.values()],
        newcomers,
    )
    outcomes = {}
    for change, skill in zip(places, skills, strict=True):
        met_only_newcomers = all(rival.is_newcomer for rival in places if rival != change)
        outcomes[change] = State(
            *skill, change.races + 1, change.newcomer_races + met_only_newcomers
        )
    return outcomes


def _what_follows(changes: list[RatingChange]) -> list[Rating | RatingChange]:
    """For each, the row that holds its racer's rating after the race."""
    ratings = Rating.objects.filter(pk__in=[change.rating_id for change in changes])
    last = max((change.pk for change in changes), default=0)  # races take turns, so ids are in runs
    later = RatingChange.objects.filter(rating=OuterRef("pk"), pk__gt=last).order_by("id")
    next_ids = ratings.annotate(next=Subquery(later.values("pk")[:1])).values("next")
    rows: dict[int, Rating | RatingChange] = {each.pk: each for each in ratings}
    rows |= {each.rating_id: each for each in RatingChange.objects.filter(pk__in=next_ids)}
    return [rows[change.rating_id] for change in changes]
