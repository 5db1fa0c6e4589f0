from datetime import date

from django.db import models
from django.db.models import F, Q

from common.names import MAX_KEY_LENGTH, MAX_NAME_LENGTH
from players.models import Player


class Team(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True)

    class Meta:
        ordering = ["name_key"]

    def __str__(self) -> str:
        return self.name


class TeamMemberQuerySet(models.QuerySet["TeamMember"]):
    def on(self, day: date) -> "TeamMemberQuerySet":
        return self.filter(Q(last_day=None) | Q(last_day__gte=day), first_day__lte=day)

    def chosen(self) -> "TeamMemberQuerySet":
        """Where the organiser last put each player, whether or not that applies yet."""
        return self.filter(last_day=None)


class TeamMember(models.Model):
    """The days on which a player is in a team. Those that have passed never change."""

    team = models.ForeignKey(Team, models.CASCADE, "members")
    player = models.ForeignKey(Player, models.SET_NULL, "team_memberships", null=True)
    first_day = models.DateField(null=True, help_text="Null while they may not compete.")
    last_day = models.DateField(null=True)

    # What a deleted account did for the team, so that staff can still void a day or a round.
    kept_points = models.JSONField(default=dict, help_text="By challenge.")
    kept_entrants = models.JSONField(default=list, help_text="Their rows in final public events.")

    objects = TeamMemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(last_day=None), name="one_team_each"
            ),
            models.CheckConstraint(
                condition=Q(first_day__lte=F("last_day")), name="team_member_joins_then_leaves"
            ),
        ]
        indexes = [models.Index(fields=["last_day"], name="team_members_by_end")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in team {self.team_id}"


class TeamTotal(models.Model):
    """A team's points up to a decided day. A period's are the difference between two of these."""

    team = models.ForeignKey(Team, models.CASCADE, "totals")
    date = models.DateField()
    millionths = models.BigIntegerField(help_text="Of a point, so that sums are exact.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "team"], name="one_total_a_day")]

    def __str__(self) -> str:
        return f"Team {self.team_id} up to {self.date}"


class TeamRecount(models.Model):
    """The points of a past day have changed, so the teams' are counted again."""

    date = models.DateField(db_index=True)

    def __str__(self) -> str:
        return f"Recount of the teams on {self.date}"
