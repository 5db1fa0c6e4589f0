"""Who may see a result."""

from django.db.models import QuerySet

from common.db.prepared import Prepared
from common.problems import NotFound
from games.challenges import sealed_by
from games.visibility import may_see
from leaderboards.boards.places import with_places
from leaderboards.models import Submission
from players.models import Player


def is_public(submission: Submission, viewer: Player | None) -> bool:
    """Once its challenge has closed, a game on a board is for all who may see the challenge."""
    challenge = submission.challenge
    if not (challenge and challenge.has_closed and may_see(challenge.event_id, viewer)):
        return False
    return bool(submission.division) or (not challenge.is_daily and submission.player.is_house)


def _is_rivals(submission: Submission, viewer: Player) -> bool:
    """A duel shows each side the other's moves once both have finished, unless it is sealed."""
    finished = viewer.duel_sides.filter(deal=submission.deal_id, result__isnull=False)
    is_shown = submission.duel_sides.filter(duel__in=finished.values("duel")).exists()
    return is_shown and submission.player.is_listed and not sealed_by(submission.deal)


@Prepared
def _with_id(submission_id: int) -> QuerySet[Submission]:
    return with_places(Submission.objects.filter(pk=submission_id))


def find_submission(submission_id: int, viewer: Player | None) -> Submission:
    submission = _with_id.first(submission_id)
    if submission and (
        (viewer and viewer.pk == submission.player_id)
        or is_public(submission, viewer)
        or (viewer and _is_rivals(submission, viewer))
    ):
        return submission
    raise NotFound("submission")
