"""Performing and undoing actions. Each needs a reason, and is logged with what it changed."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial

from django.utils.text import format_lazy
from django_stubs_ext import StrOrPromise

from common.language import translate as _
from common.language import translate_lazy
from common.problems import Conflict, Forbidden, Problem
from games.challenges import challenges_on
from games.models import Challenge
from leaderboards.ranking import ledger
from players.models import Player
from staff import log
from staff.models import MAX_REASON_LENGTH, Action, Category
from staff.moderation import targets
from staff.moderation.action_types import ACTION_TYPES, ActionType
from staff.moderation.targets import (
    Target,
    describe_target,
    find_target,
    moderated_state,
    number_of,
    owner_of,
)


def available_actions(category: Category, target: Target, by: Player) -> list[ActionType]:
    of_topic = (each for each in ACTION_TYPES.values() if each.category == category)
    return [each for each in of_topic if each.applies_to(target) and not _why_forbidden(target, by)]


def perform_action(
    action_type: ActionType, target_id: int, by: Player | None, reason: str, **details: str
) -> Action:
    with ledger.exclusive():
        target = find_target(action_type.category, target_id)
        name = describe_target(target)
        if not action_type.applies_to(target):
            detail = _(
                "“{label}” does not apply to {name} as it is.", label=action_type.label, name=name
            )
            raise Conflict("not_applicable", detail)
        change = partial(action_type.do, target, **details)
        summary = format_lazy("{}: {}", action_type.done, name)
        return _logged(action_type.category, target, change, by, summary, reason)


def perform_day_action(
    action_type: ActionType, day: date, by: Player | None, reason: str
) -> list[Action]:
    """On each of the day's challenges to which it applies."""
    with ledger.exclusive():
        if not (challenges := reached_by(action_type, challenges_on(day))):
            detail = _("“{label}” applies to nothing on {day}.", label=action_type.label, day=day)
            raise Conflict("not_applicable", detail)
        actions = [perform_action(action_type, each.pk, by, reason) for each in challenges]
        Action.objects.filter(pk__in=[each.pk for each in actions]).update(is_of_whole_day=True)
        return actions


def reached_by(action_type: ActionType, of_a_day: Iterable[Challenge]) -> list[Challenge]:
    """What an action on their whole day changes. It restores none that was voided by itself."""
    challenges = list(filter(action_type.applies_to, of_a_day))
    if action_type.name != "restore-challenge":
        return challenges
    voids = Action.objects.filter(
        category=Category.CHALLENGE,
        subject_id__in=[each.pk for each in challenges],
        before__is_void=False,
        is_superseded=False,
        is_of_whole_day=True,
    )
    with_the_day = set(voids.values_list("subject_id", flat=True))
    return [each for each in challenges if each.pk in with_the_day]


def undo(action_id: int, by: Player | None, reason: str) -> Action:
    """Put back exactly what was there. The undoing is an action too, and can be undone."""
    with ledger.exclusive():
        if not (action := Action.objects.filter(pk=action_id).first()):
            raise Problem("unknown_action", _("The log has no entry {number}.", number=action_id))
        if not (action.before and action.subject_id):
            raise Conflict("not_undoable", _("That entry changed nothing that could be put back."))
        if action.is_superseded:
            raise Conflict("superseded", _("That has been undone or changed again since."))
        category = Category(action.category)
        target = find_target(category, action.subject_id)
        Action.objects.filter(pk=action.pk).update(is_superseded=True)
        summary = translate_lazy(
            "Undid entry {number}: {target}", number=action.pk, target=describe_target(target)
        )
        change = partial(targets.KINDS[category].put_back, target, **action.before)
        return _logged(category, target, change, by, summary, reason, action.is_of_whole_day)


def _logged(
    category: Category,
    target: Target,
    change: Callable[[], None],
    by: Player | None,
    summary: StrOrPromise,
    reason: str,
    is_of_whole_day: bool = False,
) -> Action:
    if not 0 < len(reason := reason.strip()) <= MAX_REASON_LENGTH:
        raise Problem(
            "no_reason", _("Give a reason, in {most} characters at most.", most=MAX_REASON_LENGTH)
        )
    if refusal := _why_forbidden(target, by):
        raise Forbidden("staff_account", refusal)
    old = moderated_state(category, target)
    change()
    before = {field: value for field, value in old.items() if value != getattr(target, field)}
    earlier = Action.objects.filter(category=category, subject_id=number_of(target))
    for field in before:
        earlier.filter(before__has_key=field).update(is_superseded=True)
    return log.record(
        by,
        category,
        summary,
        reason=reason,
        subject_id=number_of(target),
        player=owner_of(target),
        before=before,
        is_of_whole_day=is_of_whole_day,
    )


def _why_forbidden(target: Target, by: Player | None) -> str | None:
    if by and owner_of(target) == by:
        return _("You cannot moderate your own account, results, flags or events. Ask a colleague.")
    # A ban or a new name would lock a colleague out of the admin.
    if by and isinstance(target, Player) and target.is_staff and not by.is_superuser:
        return _("Only an administrator can moderate a staff account.")
    return None
