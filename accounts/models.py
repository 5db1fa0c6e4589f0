from datetime import timedelta
from typing import ClassVar

from django.db import models

from common.jobs.leases import Job
from players.models import Player


class PendingChange(Job):
    """A change to an account that has yet to reach the older part of its history."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    is_deletion = models.BooleanField(default=False)
    keeps_places = models.BooleanField(default=False, help_text="It was listed when deleted.")
    # Both are worked through from the newest. Null means that all are left, and 0 none.
    before_result = models.BigIntegerField(null=True)
    before_entry = models.BigIntegerField(null=True)

    lease: ClassVar[timedelta] = timedelta(seconds=10)

    def __str__(self) -> str:
        return f"Change to player {self.player_id}"
