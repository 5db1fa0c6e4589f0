"""What can be watched. Each topic is found by the function that its REST route uses."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, NamedTuple
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet, Sum
from django.utils import timezone

from api.groups import group_json
from api.races import queue_json
from common.db.sql import ids_among
from common.json import to_json
from common.problems import NotFound
from events.lookup import find_event
from events.models import Event, read_event
from events.progress import progress_of
from games.challenges import find_challenge
from games.visibility import may_see
from leaderboards.models import Board, Submission, Table
from leaderboards.ranking.periods import ALL_TIME
from leaderboards.results.lookup import find_submission, is_public, rivals_among
from players.groups import group_of
from players.models import Group, Membership, Player

LEAST_PAUSE_SECONDS = 0.05

Viewers = set[int | None]  # players' ids, and None for those who sent no token


class State(NamedTuple):
    body: Mapping[str, Any]
    expires_at: datetime | None = None  # when the clock alone will change it


@dataclass(frozen=True)
class Topic(ABC):
    name: str  # as clients and messages have it
    key: str  # as `notify` has it

    # Between changes. A revision makes every watcher ask for a page, so those are sent seldom.
    pause_seconds: ClassVar[float] = 1

    @abstractmethod
    def read(self) -> State:
        """The same for all who may watch. Raises `ObjectDoesNotExist` once its subject has gone."""

    def still_open_to(self, viewers: Viewers) -> Viewers:
        """Those who may go on watching, in a fixed number of statements."""
        return viewers


@dataclass(frozen=True)
class EventTopic(Topic):
    event_id: UUID
    pause_seconds = LEAST_PAUSE_SECONDS

    def read(self) -> State:
        now = timezone.now()  # before the status is read, so that no moment falls between the two
        event = read_event(self.event_id)
        ahead = [moment for moment in (event.opens_at, event.closes_at) if moment and moment > now]
        return State(progress_of(event), min(ahead, default=None))

    def still_open_to(self, viewers: Viewers) -> Viewers:
        return _who_may_see(self.event_id, viewers)


@dataclass(frozen=True)
class QueueTopic(Topic):
    player: Player
    pause_seconds = LEAST_PAUSE_SECONDS

    def read(self) -> State:
        return State(queue_json(self.player))


@dataclass(frozen=True)
class ChallengeTopic(Topic):
    challenge_id: int
    event_id: UUID | None

    def read(self) -> State:
        return _revision_of(Board.objects.filter(challenge=self.challenge_id))

    def still_open_to(self, viewers: Viewers) -> Viewers:
        return _who_may_see(self.event_id, viewers)


class StandingsTopic(Topic):
    def read(self) -> State:
        return _revision_of(Table.objects.filter(period=ALL_TIME))  # every result counts there


@dataclass(frozen=True)
class GroupTopic(Topic):
    group_id: UUID

    def read(self) -> State:
        shown = to_json(group_json(Group.objects.get(pk=self.group_id)))
        return State({"revision": hashlib.blake2b(shown, digest_size=8).hexdigest()})

    def still_open_to(self, viewers: Viewers) -> Viewers:
        members = Membership.objects.filter(group=self.group_id)
        return viewers.intersection(members.values_list("player", flat=True))


@dataclass(frozen=True)
class SubmissionTopic(Topic):
    submission_id: int
    pause_seconds = LEAST_PAUSE_SECONDS

    def read(self) -> State:
        return State({"status": Submission.objects.get(pk=self.submission_id).status})

    def still_open_to(self, viewers: Viewers) -> Viewers:
        submission = Submission.objects.get(pk=self.submission_id)
        owner = viewers & {submission.player_id}
        if not (others := viewers - owner):
            return owner
        if submission.challenge:
            others = _who_may_see(submission.challenge.event_id, others)
            # It is public to all who may see its challenge, or to none of them.
            if others and is_public(submission, _one_of(others)):
                return owner | others
        return owner | rivals_among(others, submission)


_UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def find_topic(name: str, viewer: Player | None) -> Topic:
    """A topic has one spelling, since all its watchers are sent the same text."""
    match name.split("/"):
        case ["events", id] if re.fullmatch(_UUID, id):
            return EventTopic(name, name, find_event(UUID(id), viewer).pk)
        case ["races", "queue"] if viewer:
            return QueueTopic(name, f"players/{viewer.pk}/queue", viewer)
        case ["challenges", slug] if re.fullmatch("[a-z0-9-]+", slug):
            challenge = find_challenge(slug, viewer)
            return ChallengeTopic(name, f"boards/{challenge.pk}", challenge.pk, challenge.event_id)
        case ["standings"]:
            return StandingsTopic(name, name)
        case ["groups", id] if re.fullmatch(_UUID, id):
            return GroupTopic(name, name, group_of(viewer, UUID(id)).pk)
        case ["submissions", id] if re.fullmatch("[1-9][0-9]{0,17}", id):
            return SubmissionTopic(name, name, find_submission(int(id), viewer).pk)
    raise NotFound("topic")


def _who_may_see(event_id: UUID | None, viewers: Viewers) -> Viewers:
    """In one statement, however many they are."""
    if event_id is None or (None in viewers and may_see(event_id, None)):
        return viewers
    allowed = Exists(Event.objects.visible_to(OuterRef("pk")).filter(pk=event_id))
    return ids_among(Player.objects.filter(allowed), viewers)


def _one_of(viewers: Viewers) -> Player | None:
    return Player.objects.filter(pk=chosen).first() if (chosen := next(iter(viewers))) else None


def _revision_of(rows: QuerySet[Board] | QuerySet[Table]) -> State:
    """Their revisions are random, so a sum of the low bits changes whenever one of them does."""
    total = rows.aggregate(total=Sum(F("revision").bitand(2**32 - 1), default=0))["total"]
    return State({"revision": str(total)})
