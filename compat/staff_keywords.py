"""The admin's functions whose parameters were renamed with them, under the names of 1.0.0."""

from collections.abc import Callable
from typing import Any

from staff import log, secrecy
from staff.moderation import actions, targets
from staff.views import actions as views

_RENAMED = {
    "deed": "action_type",
    "sight": "visibility",
    "subject": "target",
    "subject_id": "target_id",
}


def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        renamed = {_RENAMED.get(name, name): value for name, value in keywords.items()}
        return function(*arguments, **renamed)

    return call


deeds_for = _with_old_keywords(actions.available_actions)
describe = _with_old_keywords(targets.describe_target)
do_deed = _with_old_keywords(views.moderate)
do_deed_on_day = _with_old_keywords(views.moderate_day)
find_subject = _with_old_keywords(targets.find_target)
history_of = _with_old_keywords(log.history_of)
perform = _with_old_keywords(actions.perform_action)
perform_on_day = _with_old_keywords(actions.perform_day_action)
player_behind = _with_old_keywords(targets.owner_of)
reveal = _with_old_keywords(secrecy.reveal_deal)
state_of = _with_old_keywords(targets.moderated_state)
