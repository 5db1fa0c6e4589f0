import uuid
from datetime import date
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from matches.duels import models as duel_models  # noqa: F401  (so that Django finds them)
from matches.teams import models as team_models  # noqa: F401  (so that Django finds them)
from players.models import Group, Player

# Those who may be drawn. Anyone else forfeits their open matches.
COMPETING = Q(is_hidden=False, is_banned=False, is_bot=False, left_at=None)


class Kind(models.TextChoices):
    DUEL = "duel"
    DIVISION = "division"
    CUP = "cup"


class MatchStatus(models.TextChoices):
    OPEN = "open"
    DECIDED = "decided"
    VOID = "void"


class Side(models.IntegerChoices):
    FIRST = 1
    SECOND = 2


class SideFields(NamedTuple):
    """What a `Match` stores of one side."""

    player_id: int | None
    points: float | None
    score: int | None
    forfeits: bool


class MatchDay(models.Model):
    """A day that has closed, whether or not it had matches. Days are decided in order."""

    date = models.DateField(primary_key=True)
    rulesets = models.JSONField(help_text="Of its deals, void or not. Empty on a day off.")
    totals = models.JSONField(help_text="Points to number of players, for the field's median.")
    done_up_to_match = models.BigIntegerField(default=0)
    is_decided = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.date.isoformat()


class Redecision(models.Model):
    """A result has changed, or with no player a whole deal, so its matches are decided afresh."""

    day = models.DateField()
    player_id = models.BigIntegerField(null=True)
    done_up_to_match = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Redecision of {self.day}"


class Draw(models.Model):
    """One week's divisions."""

    monday = models.DateField(primary_key=True)
    first_day = models.DateField(help_text="Later than Monday in a league that had no divisions.")
    tiers = models.PositiveSmallIntegerField()
    plan = models.JSONField(null=True, help_text="Each division's players, until all are seated.")

    def __str__(self) -> str:
        return f"Draw of {self.monday}"


class Division(models.Model):
    draw = models.ForeignKey(Draw, models.CASCADE, "divisions", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, at the top.")
    tier = models.PositiveSmallIntegerField()
    has_ended = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draw", "number"], name="one_number_each")]

    def __str__(self) -> str:
        return f"Division {self.number} of {self.draw_id}"


class Seat(models.Model):
    """A player's place in a division. It outlives a deleted account, as their matches do."""

    division = models.ForeignKey(Division, models.CASCADE, "seats")
    monday = models.DateField()
    player = models.ForeignKey(
        Player, models.DO_NOTHING, "seats", db_index=False, db_constraint=False
    )
    next_tier = models.PositiveSmallIntegerField(null=True, help_text="Set once, at the end.")
    has_won = models.BooleanField(default=False, db_default=False, help_text="A void may alter it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "monday"], name="one_division_a_week")
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in {self.division}"


class CupQuerySet(models.QuerySet["Cup"]):
    def visible_to(self, viewer: Player | None) -> "CupQuerySet":
        """A group's is for its members, and once the group has gone, for those who were drawn."""
        if viewer is None:
            return self.filter(group=None, is_public=True)
        drawn = Exists(Match.objects.filter(cup=OuterRef("pk"), round=1).of(viewer.pk))
        of_my_groups = Q(group__in=viewer.memberships.values("group"))
        return self.filter(of_my_groups | Q(Q(is_public=True) | drawn, group=None))


class Cup(models.Model):
    """A seeded knockout. A round's matches are made once the round before it is decided."""

    MAX_NAME_LENGTH = 60

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    is_public = models.BooleanField(help_text="The whole league's, which staff start.")
    group = models.ForeignKey(Group, models.SET_NULL, "cups", null=True, db_index=False)
    started_by = models.ForeignKey(Player, models.SET_NULL, "cups_started", null=True)
    created_at = models.DateTimeField(default=timezone.now)
    first_day = models.DateField()
    seeds = models.JSONField(help_text="Its players' ids, the top seed first.")

    is_due = models.BooleanField(default=False, help_text="Its rounds have yet to follow a change.")
    ended_on = models.DateField(null=True, help_text="The day of its final, once that is decided.")
    winner = models.ForeignKey(
        Player, models.DO_NOTHING, "cups_won", null=True, db_constraint=False
    )

    objects = CupQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(ended_on=None, winner=None)
                | Q(ended_on__isnull=False, winner__isnull=False),
                name="a_cup_ends_with_a_winner",
            )
        ]
        indexes = [
            models.Index(fields=["group", "created_at"], name="cups_by_group"),
            models.Index(fields=["id"], condition=Q(is_due=True), name="cups_due"),
        ]

    def __str__(self) -> str:
        return self.name


class MatchQuerySet(models.QuerySet["Match"]):
    def of(self, player_id: int, **when: date) -> "MatchQuerySet":
        """A condition on `day` belongs here, or SQLite may go through everyone's that day."""
        return self.filter(Q(first=player_id, **when) | Q(second=player_id, **when))

    def on_points(self, day: date) -> "MatchQuerySet":
        """Those that a match day decides."""
        return self.filter(day=day).exclude(kind=Kind.DUEL)

    def visible_to(self, viewer: Player | None) -> "MatchQuerySet":
        """The one rule of who may see a match, among those who may read the league."""
        cups = Cup.objects.visible_to(viewer).filter(pk=OuterRef("cup"))
        visible = Q(kind=Kind.DIVISION) | Q(Exists(cups))
        if viewer:
            visible |= Q(first=viewer) | Q(second=viewer)
        return self.filter(visible)


class Match(models.Model):
    """Two players, compared on the same deals.

    A side keeps the id of a deleted account, so read players with `in_bulk`, never with a join.
    """

    kind = models.CharField(max_length=8, choices=Kind)
    status = models.CharField(
        max_length=7, choices=MatchStatus, default=MatchStatus.OPEN, db_default="open"
    )
    day = models.DateField(help_text="Its match day, or the day that a duel began.")
    division = models.ForeignKey(Division, models.CASCADE, "matches", null=True)
    cup = models.ForeignKey(Cup, models.CASCADE, "matches", null=True, db_index=False)
    round = models.PositiveSmallIntegerField(null=True, help_text="In a cup, from 1.")
    place = models.PositiveSmallIntegerField(
        null=True, help_text="In its round, from 0 at the top."
    )

    # In a cup, the first is the higher seed. No second means the field, or in a cup a bye.
    first = models.ForeignKey(Player, models.DO_NOTHING, "+", db_index=False, db_constraint=False)
    second = models.ForeignKey(
        Player, models.DO_NOTHING, "+", null=True, db_index=False, db_constraint=False
    )
    # These are set when it is decided. A side that did not play has no points.
    first_points = models.PositiveSmallIntegerField(null=True)
    second_points = models.FloatField(null=True, help_text="The field's median may end in a half.")
    first_score = models.PositiveSmallIntegerField(null=True, help_text="In a duel.")
    second_score = models.PositiveSmallIntegerField(null=True, help_text="In a duel.")
    first_forfeits = models.BooleanField(default=False, db_default=False)
    second_forfeits = models.BooleanField(default=False, db_default=False)
    winning_side = models.PositiveSmallIntegerField(choices=Side, null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(condition=~Q(first=F("second")), name="nobody_meets_themselves"),
            models.CheckConstraint(
                condition=Q(status=MatchStatus.DECIDED) | Q(winning_side=None),
                name="only_a_decided_match_is_won",
            ),
            models.UniqueConstraint(
                fields=["cup", "round", "place"],
                condition=Q(cup__isnull=False),
                name="one_match_a_place",
            ),
        ]
        indexes = [
            models.Index(fields=["day", "id"], name="matches_by_day"),
            models.Index(fields=["first", "day"], name="matches_by_first"),
            models.Index(fields=["second", "day"], name="matches_by_second"),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def side(self, which: Side) -> SideFields:
        first = self.first_id, self.first_points, self.first_score, self.first_forfeits
        second = self.second_id, self.second_points, self.second_score, self.second_forfeits
        return SideFields._make(first if which == Side.FIRST else second)

    @property
    def player_ids(self) -> list[int]:
        return [each for each in (self.first_id, self.second_id) if each]

    @property
    def winner_id(self) -> int | None:
        return self.side(Side(self.winning_side)).player_id if self.winning_side else None
