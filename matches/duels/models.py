from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.codes import random_code
from common.jobs.leases import Job
from games.models import Attempt, Challenge, Deal
from leaderboards.models import Submission
from players.models import Player

LASTS = timedelta(days=30)  # a link, and each of its matches


def new_code() -> str:
    return random_code(10)


def new_deadline() -> datetime:
    return timezone.now() + LASTS


class DuelLink(models.Model):
    """An offer to beat one game."""

    code = models.CharField(max_length=10, unique=True, default=new_code)
    result = models.ForeignKey(Submission, models.CASCADE, "duel_links")
    expires_at = models.DateTimeField(default=new_deadline)

    def __str__(self) -> str:
        return f"Link to result {self.result_id}"


class DuelQuerySet(models.QuerySet["Duel"]):
    def reconsider(self) -> None:
        """Have a worker decide them again, from what the results and accounts then say."""
        self.update(due_at=timezone.now())

    def resting_on(self, results: models.QuerySet[Submission]) -> "DuelQuerySet":
        """It goes by player and deal, since a new result is not yet known to its side."""
        sides = DuelSide.objects.filter(
            deal__in=results.values("deal"), player__in=results.values("player")
        )
        return self.filter(pk__in=sides.values("duel"))

    def open_for(self, player: Player) -> "DuelQuerySet":
        return self.filter(pk__in=player.duel_sides.values("duel"), match__status="open")


class Duel(Job):
    """What a duel's match is played on. It is due when its outcome may have changed."""

    match = models.OneToOneField("matches.Match", models.CASCADE, related_name="duel")
    deal = models.ForeignKey(Deal, models.PROTECT, "duels")
    challenge = models.ForeignKey(Challenge, models.PROTECT, "+", null=True, db_index=False)
    link = models.ForeignKey(DuelLink, models.SET_NULL, "duels", null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    in_tally = models.BooleanField(default=True)
    ends_at = models.DateTimeField(default=new_deadline)

    objects = DuelQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Duel of match {self.match_id}"


class DuelSide(models.Model):
    """One player's game in a duel. It goes with their account, while the match keeps its score."""

    duel = models.ForeignKey(Duel, models.CASCADE, "sides")
    player = models.ForeignKey(Player, models.CASCADE, "duel_sides", db_index=False)
    rival = models.ForeignKey(Player, models.DO_NOTHING, "+", db_index=False, db_constraint=False)
    deal = models.ForeignKey(Deal, models.PROTECT, "+", db_index=False)
    attempt = models.ForeignKey(Attempt, models.SET_NULL, "+", null=True)
    result = models.ForeignKey(Submission, models.SET_NULL, "duel_sides", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "player", "rival"], name="one_duel_a_deal")
        ]
        indexes = [
            models.Index(fields=["player", "id"], name="duels_by_player"),
            models.Index(fields=["rival", "player"], name="duels_by_pair"),
            models.Index(fields=["player"], condition=Q(result=None), name="duels_to_play"),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in duel {self.duel_id}"
