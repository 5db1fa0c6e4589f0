"""What deeds are done to: finding one, naming it, and reading and restoring its state."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.db.models import QuerySet

from accounts.changes import change_player
from common.problems import NotFound
from games.models import Challenge
from leaderboards.models import Submission
from leaderboards.results import moderation
from players.models import Player
from staff.models import Flag, Topic
from staff.moderation.deeds import set_dismissed

Subject: TypeAlias = Submission | Player | Challenge | Flag


@dataclass(frozen=True)
class Kind:
    rows: Callable[[], QuerySet[Any]]
    fields: tuple[str, ...]  # all that a deed may change
    put_back: Callable[..., None]  # takes the subject, and some of those fields by name


KINDS = {
    Topic.RESULT: Kind(Submission.objects.all, ("status",), moderation.set_status),
    Topic.PLAYER: Kind(
        Player.objects.all, ("name", "is_hidden", "is_banned", "is_bot"), change_player
    ),
    Topic.CHALLENGE: Kind(Challenge.objects.opened, ("is_void",), moderation.set_challenge_void),
    Topic.FLAG: Kind(Flag.objects.all, ("is_dismissed",), set_dismissed),
}


def find_subject(topic: Topic, subject_id: int) -> Subject:
    subject: Subject | None = KINDS[topic].rows().filter(pk=subject_id).first()
    if not subject:
        raise NotFound(topic.value)
    return subject


def state_of(topic: Topic, subject: Subject) -> dict[str, Any]:
    return {field: getattr(subject, field) for field in KINDS[topic].fields}


def player_behind(subject: Subject) -> Player | None:
    match subject:
        case Player():
            return subject
        case Submission():
            return subject.player
        case Flag():
            return subject.submission.player
    return None


def describe(subject: Subject) -> str:
    """Without a player's name, which must not outlive their account in the log."""
    match subject:
        case Player():
            return f"player {subject.pk}"
        case Submission():
            return f"result {subject.pk}"
        case Flag():
            return f"the flag “{subject.get_kind_display()}” on result {subject.submission_id}"
    return f"challenge {subject.slug}"
