from argparse import Namespace

from staff import team
from staff.management.base import StaffCommand
from staff.roles import GRANTABLE, Role


class Command(StaffCommand):
    help = "See and change who is a curator or a moderator."
    role = Role.ADMINISTRATOR

    def add_verbs(self) -> None:
        self.verb("show", self.show, "List the curators and moderators.")
        give = self.verb("set", self.set, "Give an account exactly these roles.")
        give.add_argument("name")
        give.add_argument("roles", nargs="+", choices=GRANTABLE)
        remove = self.verb("remove", self.set, "Take an account off the staff.")
        remove.add_argument("name")
        remove.set_defaults(roles=[])

    def show(self, given: Namespace) -> None:
        for member, roles in team.members().items():
            self.say(member.name, *roles)

    def set(self, given: Namespace) -> None:
        team.set_roles(given.name, given.roles, self.by)
