"""Doing a deed, and undoing one. Each needs a reason, and is logged with what it changed."""

from collections.abc import Callable
from datetime import date

from django.db.models import QuerySet

from common.problems import Conflict, Forbidden, Problem
from games.challenges import challenges_on
from leaderboards.ranking import ledger
from players.models import Player
from staff import log
from staff.curation.dates import spell
from staff.models import MAX_REASON_LENGTH, Action, Topic
from staff.moderation.deeds import DEEDS, Deed
from staff.moderation.subjects import (
    KINDS,
    Subject,
    describe,
    find_subject,
    player_behind,
    state_of,
)


def deeds_for(topic: Topic, subject: Subject, by: Player) -> list[Deed]:
    if _why_forbidden(subject, by):
        return []
    return [deed for deed in DEEDS.values() if deed.topic == topic and deed.applies_to(subject)]


def perform(deed: Deed, subject_id: int, by: Player | None, reason: str, **details: str) -> Action:
    with ledger.exclusive():
        subject = find_subject(deed.topic, subject_id)
        if not deed.applies_to(subject):
            raise Conflict(
                "not_applicable", f"“{deed.label}” does not apply to {describe(subject)} as it is."
            )
        summary = f"{deed.done}: {describe(subject)}"
        return _logged(
            deed.topic, subject, lambda: deed.do(subject, **details), by, summary, reason
        )


def perform_on_day(deed: Deed, day: date, by: Player | None, reason: str) -> list[Action]:
    """On each of the day's challenges to which it applies."""
    with ledger.exclusive():
        if not (challenges := list(filter(deed.applies_to, challenges_on(day)))):
            raise Conflict("not_applicable", f"“{deed.label}” applies to nothing on {spell(day)}.")
        return [perform(deed, challenge.pk, by, reason) for challenge in challenges]


def undo(action_id: int, by: Player | None, reason: str) -> Action:
    """Put back exactly what was there. The undoing is an action too, and can be undone."""
    with ledger.exclusive():
        if not (action := Action.objects.filter(pk=action_id).first()):
            raise Problem("unknown_action", f"The log has no entry {action_id}.")
        if not (action.before and action.subject_id):
            raise Conflict("not_undoable", "That entry changed nothing that could be put back.")
        if action.is_superseded:
            raise Conflict("superseded", "That has been undone or changed again since.")
        topic = Topic(action.topic)
        subject = find_subject(topic, action.subject_id)
        Action.objects.filter(pk=action.pk).update(is_superseded=True)
        summary = f"Undid entry {action.pk}: {describe(subject)}"
        put_back = KINDS[topic].put_back
        return _logged(
            topic, subject, lambda: put_back(subject, **action.before), by, summary, reason
        )


def _logged(
    topic: Topic,
    subject: Subject,
    change: Callable[[], None],
    by: Player | None,
    summary: str,
    reason: str,
) -> Action:
    if not 0 < len(reason := reason.strip()) <= MAX_REASON_LENGTH:
        raise Problem("no_reason", f"Give a reason, in {MAX_REASON_LENGTH} characters at most.")
    if refusal := _why_forbidden(subject, by):
        raise Forbidden("staff_account", refusal)
    old = state_of(topic, subject)
    change()
    before = {
        field: old[field] for field, new in state_of(topic, subject).items() if new != old[field]
    }
    earlier = Action.objects.filter(topic=topic, subject_id=subject.pk)
    for field in before:
        earlier.filter(before__has_key=field).update(is_superseded=True)
    return log.record(
        by,
        topic,
        summary,
        reason=reason,
        subject_id=subject.pk,
        player=player_behind(subject),
        before=before,
    )


def _why_forbidden(subject: Subject, by: Player | None) -> str | None:
    """A ban or a new name would lock a colleague out of the admin."""
    if not (by and isinstance(subject, Player) and subject.is_staff):
        return None
    if subject == by:
        return "You cannot moderate your own account."
    return None if by.is_superuser else "Only an administrator can moderate a staff account."


def history_of(topic: Topic, subject_id: int) -> QuerySet[Action]:
    actions = Action.objects.filter(topic=topic, subject_id=subject_id)
    return actions.select_related("player").order_by("-id")
