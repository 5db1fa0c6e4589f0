"""Who did what, and when. No entry names a card or a deck number."""

from typing import Any

from django.db.models import QuerySet
from django_stubs_ext import StrOrPromise

from players.models import Player
from staff.models import Action, Category
from staff.roles import Role, has_role

_READERS = {
    Category.SCHEDULE: Role.CURATOR,
    Category.ROLES: Role.ADMINISTRATOR,
    Category.LEAGUE: Role.ADMINISTRATOR,
    Category.WEBHOOK: Role.ADMINISTRATOR,
}


def record(by: Player | None, category: Category, summary: StrOrPromise, **details: Any) -> Action:
    """`by` is None for a script that names nobody. A lazy `summary` is kept in every language."""
    return Action.objects.create(
        by=by.name if by else "", category=category, **Action.saying(summary), **details
    )


def actions_for(reader: Player) -> QuerySet[Action]:
    categories = [
        category
        for category in Category
        if has_role(reader, _READERS.get(category, Role.MODERATOR))
    ]
    return Action.objects.filter(category__in=categories).select_related("player").order_by("-id")


def history_of(category: Category, target_id: int) -> QuerySet[Action]:
    actions = Action.objects.filter(category=category, subject_id=target_id)
    return actions.select_related("player").order_by("-id")
