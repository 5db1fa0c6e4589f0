"""Who may see a result."""

from common.problems import NotFound
from leaderboards.boards.places import with_places
from leaderboards.models import Submission
from players.models import Player


def is_public(submission: Submission) -> bool:
    """A game on a board is anyone's to study once its challenge has closed."""
    return bool(submission.division and submission.challenge and submission.challenge.has_closed)


def find_submission(submission_id: int, viewer: Player | None) -> Submission:
    submission = with_places(Submission.objects.filter(pk=submission_id)).first()
    if submission and (is_public(submission) or (viewer and viewer.pk == submission.player_id)):
        return submission
    raise NotFound("submission")
