"""Who did what, and when. No entry names a card or a deck number."""

from typing import Any

from django.db.models import QuerySet

from players.models import Player
from staff.models import Action, Topic
from staff.roles import Role, has_role

_READERS = {
    Topic.SCHEDULE: Role.CURATOR,
    Topic.ROLES: Role.ADMINISTRATOR,
    Topic.LEAGUE: Role.ADMINISTRATOR,
    Topic.WEBHOOK: Role.ADMINISTRATOR,
}


def record(by: Player | None, topic: Topic, summary: str, **details: Any) -> Action:
    """`by` is None for a script that names nobody."""
    return Action.objects.create(by=by.name if by else "", topic=topic, summary=summary, **details)


def entries_for(reader: Player) -> QuerySet[Action]:
    topics = [topic for topic in Topic if has_role(reader, _READERS.get(topic, Role.MODERATOR))]
    return Action.objects.filter(topic__in=topics).select_related("player").order_by("-id")


def history_of(topic: Topic, target_id: int) -> QuerySet[Action]:
    actions = Action.objects.filter(topic=topic, subject_id=target_id)
    return actions.select_related("player").order_by("-id")
