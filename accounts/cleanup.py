"""What nobody will come back for. A guest who has anything to lose is kept."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.deletion import delete_player
from common.jobs.failures import for_batch, for_each
from events.models import Entrant, Event
from games.models import Attempt, Deal, Origin
from leaderboards.models import Submission
from leaderboards.ranking.seasons import leftover_rows
from league.settings import local_date
from players.models import BlockedName, IdempotencyKey, Membership, Player, SignInCode, SpentProof
from training.models import PuzzleTry

GUESTS_KEPT_FOR = timedelta(days=90)
PRACTICE_KEPT_FOR = timedelta(days=30)
KEYS_KEPT_FOR = timedelta(days=1)


def remove_idle(limit: int) -> int:
    """Remove up to `limit` of each kind, and say how many went."""
    now = timezone.now()
    removed = for_each(_guests_with_nothing(), delete_player, limit)

    long_ago = now - PRACTICE_KEPT_FOR
    stale: list[QuerySet[Any]] = [
        Attempt.objects.filter(ranked=False, in_duel=False, finished=False, played_at__lt=long_ago),
        Deal.objects.filter(
            origin=Origin.PRACTICE,
            attempts=None,
            duels=None,
            in_stock=None,
            created_at__lt=long_ago,
        ),
        Session.objects.filter(expire_date__lt=now),
        IdempotencyKey.objects.filter(created_at__lt=now - KEYS_KEPT_FOR),
        BlockedName.objects.filter(until__lt=now),
        SignInCode.objects.filter(expires_at__lt=now),
        SpentProof.objects.filter(until__lt=now),
        *leftover_rows(),
    ]
    return removed + sum(_delete(rows, limit) for rows in stale)


def _guests_with_nothing() -> QuerySet[Player]:
    """Long away, with no name of their own and no game, puzzle, group, event or code."""
    belongings: list[QuerySet[Any]] = [
        Submission.objects.all(),
        Attempt.objects.filter(Q(version__gt=0) | Q(finished=True)),
        PuzzleTry.objects.all(),
        Membership.objects.all(),
        Entrant.objects.all(),
        SignInCode.objects.filter(expires_at__gt=timezone.now()),
    ]
    return Player.objects.filter(
        *(~Exists(rows.filter(player=OuterRef("pk"))) for rows in belongings),
        ~Exists(Event.objects.filter(host=OuterRef("pk"))),
        is_guest=True,
        is_on_roster=False,
        spelling_key=None,  # which only a chosen name has
        last_seen_on__lt=local_date() - GUESTS_KEPT_FOR,
    )


def _delete(rows: QuerySet[Any], limit: int) -> int:
    ids = list(rows.values_list("pk", flat=True)[:limit])
    return for_batch("the stale rows", ids, lambda some: rows.filter(pk__in=some).delete())
