"""Carrying a change to an account through its results and events, newest first, a batch at a time.

A batch holds the ledger's lock, and on SQLite keeps every other writer waiting. So the request
does one batch, which is all that most accounts need, and a worker does the rest.
"""

from typing import TypeVar

from django.db import models
from django.db.models import QuerySet

from accounts.models import PendingChange
from accounts.queues import CONTINUE_CHANGES
from common.jobs.leases import BATCH
from events.entrants import hand_over_events
from leaderboards.models import Submission
from leaderboards.ranking import ledger, rating_counts
from leaderboards.ranking.deleted import keep_season_places
from leaderboards.ranking.events import keep_places, rerank
from matches.teams.members import forget_player
from players.locks import lock_player
from players.models import Player

RESULTS_AT_A_TIME = 50
EVENTS_AT_A_TIME = 4

AnyModel = TypeVar("AnyModel", bound=models.Model)


def begin_change(player: Player, *, with_results: bool) -> None:
    """After a change to the player's row, under the ledger's lock and the player's."""
    change = _change_to(player)
    change.before_entry = None
    if with_results:
        change.before_result = None
    if not change.is_deletion:  # a deletion under way overrules any other change
        rating_counts.count_player(player)
        _apply_batch(change)


def begin_deletion(player: Player, *, keeps_places: bool) -> None:
    """Under the ledger's lock and the player's."""
    change = _change_to(player)
    change.is_deletion = True
    if keeps_places and not change.keeps_places:
        keep_season_places(player)
    forget_player(player, keeps_points=keeps_places)
    change.keeps_places |= keeps_places
    _apply_batch(change)


def _change_to(player: Player) -> PendingChange:
    """The one under way, else an unsaved one with nothing to do."""
    under_way = PendingChange.objects.filter(player=player).first()
    change = under_way or PendingChange(before_result=0, before_entry=0)
    change.player = player
    return change


@ledger.exclusive()
def continue_change(leased: PendingChange) -> None:
    if change := PendingChange.objects.select_related("player").filter(pk=leased.pk).first():
        lock_player(change.player)
        _apply_batch(change)


def _apply_batch(change: PendingChange) -> None:
    """Run the steps in order, until one says that it has more to do."""
    steps = [_update_results, _update_entrants]
    if change.is_deletion:
        # Again for each batch, since a moderator may have restored the player meanwhile.
        Player.objects.filter(pk=change.player_id).update(is_hidden=True)
        rating_counts.count_player(change.player)
        change.before_result = change.before_entry = None
        steps += [_hand_over_events, _delete_other_rows]
    if any(step(change) for step in steps):
        change.save()
        change.run_again()
        CONTINUE_CHANGES.enqueue()
    elif change.is_deletion:
        # The clock may be finishing one of their games, and its result has to go too.
        list(change.player.attempts.select_for_update().filter(finished=False).values("pk"))
        change.player.delete()
    elif change.pk:
        change.delete()


def _left(rows: QuerySet[AnyModel], before: int | None) -> QuerySet[AnyModel]:
    if before is not None:
        rows = rows.filter(pk__lt=before) if before else rows.none()
    return rows.order_by("-id")


def _update_results(change: PendingChange) -> bool:
    left = _left(change.player.submissions.all(), change.before_result)
    if not (ids := _first_batch(left)):
        return False
    batch = Submission.objects.filter(pk__in=ids)
    if change.keeps_places:
        keep_places(change.player_id, batch.values_list("challenge__event_id", flat=True))
    with ledger.locked_results(batch):
        change.before_result = ids[-1]  # the change itself is in the player's row
    if change.is_deletion:
        batch.delete()
    return left.filter(pk__lt=ids[-1]).exists()


def _first_batch(results: QuerySet[Submission]) -> list[int]:
    ids, events = [], set()
    for pk, event_id in results.values_list("pk", "challenge__event_id")[:RESULTS_AT_A_TIME]:
        events |= {event_id} - {None}
        if len(events) > EVENTS_AT_A_TIME:
            break
        ids.append(pk)
    return ids


def _update_entrants(change: PendingChange) -> bool:
    left = _left(change.player.entrants.all(), change.before_entry)
    if not (events := dict(left.values_list("pk", "event")[:EVENTS_AT_A_TIME])):
        return False
    if change.keeps_places:
        keep_places(change.player_id, events.values())
    for event_id in sorted(events.values()):
        rerank(event_id, {change.player_id})
    change.before_entry = min(events)
    if change.is_deletion:
        left.filter(pk__in=events).delete()
    return left.filter(pk__lt=change.before_entry).exists()


def _hand_over_events(change: PendingChange) -> bool:
    hand_over_events(change.player, limit=EVENTS_AT_A_TIME)
    return change.player.events_hosted.exists()


def _delete_other_rows(change: PendingChange) -> bool:
    """Mostly attempts. Once no table has more than a batch, the rest go with the player."""
    for relation in Player._meta.related_objects:
        if relation.on_delete is models.CASCADE:
            rows = relation.field.model._base_manager.filter(**{relation.field.name: change.player})
            if len(ids := list(rows.values_list("pk", flat=True)[:BATCH])) == BATCH:
                rows.filter(pk__in=ids).delete()
                return True
    return False
