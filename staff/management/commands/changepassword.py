from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from players.codes import issue_code
from players.models import CodeKind, Player


class Command(changepassword.Command):
    help = "Change an account's password, and print a recovery code in place of its last."

    def handle(self, *args: Any, **options: Any) -> str:
        changed = super().handle(*args, **options)
        player = Player.objects.get(name=options["username"] or getuser())
        return f"{changed}\nThe new recovery code: {issue_code(player, CodeKind.RECOVERY).code}"
