"""Who may see a result."""

from collections.abc import Collection

from django.db.models import QuerySet

from common.db.prepared import Prepared
from common.problems import NotFound
from games.challenges import sealed_by
from games.visibility import may_see
from leaderboards.boards.places import with_places
from leaderboards.models import Submission
from matches.duels.models import DuelSide
from players.models import Player


def is_public(submission: Submission, viewer: Player | None) -> bool:
    """Once its challenge has closed, a game on a board is for all who may see the challenge."""
    challenge = submission.challenge
    if not (challenge and challenge.has_closed and may_see(challenge.event_id, viewer)):
        return False
    return bool(submission.division) or (not challenge.is_daily and submission.player.is_house)


def rivals_among(viewers: Collection[int | None], submission: Submission) -> set[int]:
    """A duel shows each side the other's moves once both have finished, unless it is sealed."""
    sides = DuelSide.objects.filter(deal=submission.deal_id, player__in=viewers)
    finished = sides.filter(duel__in=submission.duel_sides.values("duel"), result__isnull=False)
    rivals = set(finished.values_list("player", flat=True))
    is_shown = rivals and submission.player.is_listed and not sealed_by(submission.deal)
    return rivals if is_shown else set()


@Prepared
def _with_id(submission_id: int) -> QuerySet[Submission]:
    return with_places(Submission.objects.filter(pk=submission_id))


def find_submission(submission_id: int, viewer: Player | None) -> Submission:
    submission = _with_id.first(submission_id)
    if submission and (
        (viewer and viewer.pk == submission.player_id)
        or is_public(submission, viewer)
        or (viewer and rivals_among([viewer.pk], submission))
    ):
        return submission
    raise NotFound("submission")
