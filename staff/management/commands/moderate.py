from argparse import Namespace
from collections.abc import Callable

from leaderboards.models import Status
from staff.events import event_with_code
from staff.log import actions_for
from staff.management.base import StaffCommand, a_count, a_day
from staff.models import Action, Category
from staff.moderation.action_types import ACTION_TYPES, ActionType
from staff.moderation.actions import perform_action, perform_day_action, undo
from staff.moderation.lookup import opened_challenge
from staff.moderation.queue import open_flags, results_with
from staff.moderation.targets import Target, number_of
from staff.roles import Role
from staff.team import player_named

# The other targets are given by number.
_FINDERS: dict[Category, Callable[[str], Target]] = {
    Category.PLAYER: player_named,
    Category.CHALLENGE: opened_challenge,
    Category.EVENT: event_with_code,
}


class Command(StaffCommand):
    help = "Put results, players, days and events right. Everything is logged, as in the admin."
    role = Role.MODERATOR

    def add_verbs(self) -> None:
        self.verb("queue", self.queue, "List the held results and the open flags.")
        log = self.verb("log", self.log, "List the latest entries of the log.")
        log.add_argument("--last", type=a_count, default=50, metavar="N")

        undo = self.verb("undo", self.undo, "Put back what an entry of the log changed.")
        undo.add_argument("entry", type=int)
        undo.add_argument("--reason", required=True)

        for name, each in (("void-day", "void-challenge"), ("restore-day", "restore-challenge")):
            verb = self.verb(name, self.do_on_day, f"{each} for each challenge of a day.")
            verb.add_argument("day", type=a_day)
            verb.add_argument("--reason", required=True)
            verb.set_defaults(action_type=ACTION_TYPES[each])

        for action_type in ACTION_TYPES.values():
            self._add_action(action_type)

    def _add_action(self, action_type: ActionType) -> None:
        verb = self.verb(action_type.name, self.do, str(action_type.consequence))
        read = str if action_type.category in _FINDERS else int
        verb.add_argument("target", metavar=action_type.category.upper(), type=read)
        if action_type.takes_name:
            verb.add_argument("new_name")
        verb.add_argument("--reason", required=True)
        verb.set_defaults(action_type=action_type)

    def queue(self, given: Namespace) -> None:
        # No `iterator()`: its cursor would outlive a transaction, which PgBouncer does not allow.
        for pk, because in results_with(Status.HELD).values_list("pk", "held_because"):
            self.say("held", f"result {pk}", because)
        for pk, result, evidence in open_flags().values_list("pk", "submission", "evidence"):
            self.say(f"flag {pk}", f"result {result}", evidence)

    def log(self, given: Namespace) -> None:
        actions = actions_for(self.by) if self.by else Action.objects.order_by("-id")
        for action in reversed(actions[: given.last]):
            self._show(action)

    def undo(self, given: Namespace) -> None:
        self._show(undo(given.entry, self.by, given.reason))

    def do_on_day(self, given: Namespace) -> None:
        for action in perform_day_action(given.action_type, given.day, self.by, given.reason):
            self._show(action)

    def do(self, given: Namespace) -> None:
        action_type, target_id = given.action_type, given.target
        if find := _FINDERS.get(action_type.category):
            target_id = number_of(find(given.target))
        details = {"name": given.new_name} if action_type.takes_name else {}
        self._show(perform_action(action_type, target_id, self.by, given.reason, **details))

    def _show(self, action: Action) -> None:
        at = action.at.isoformat(timespec="seconds")
        # repr keeps a reason on its line, and its escape codes away from the terminal.
        self.say(action.pk, at, action.by or "a script", action.summary, repr(action.reason))
