import secrets
from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop, pgettext_lazy

from common.db.fields import WordsField
from common.jobs.leases import Job
from common.jobs.turns import SolverJob
from common.language import translate_lazy as _
from games.models import Attempt, Challenge, Deal
from players.models import Player


class Status(models.TextChoices):
    PENDING = "pending", _("Pending")
    VERIFIED = "verified", _("Verified")
    HELD = "held", _("Held")  # our two replays, or the score and par, disagree: the fault is ours
    VOID = "void", pgettext_lazy("status", "Void")


class Division(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"


class Submission(Job):
    """A finished game. It is due for verification while it is pending."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="submissions")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="submissions")
    challenge = models.ForeignKey(Challenge, models.PROTECT, "submissions", null=True, blank=True)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, blank=True)
    ranked = models.BooleanField()
    moves = WordsField(blank=True)
    score = models.PositiveSmallIntegerField()
    submitted_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=8, choices=Status, default=Status.PENDING)
    verified_at = models.DateTimeField(null=True, blank=True)
    held_because = models.CharField(max_length=200, blank=True)

    # What the boards now count for this result. Only the ledger writes these two.
    division = models.CharField(max_length=6, choices=Division, blank=True)
    points = models.PositiveSmallIntegerField(default=0)

    lease: ClassVar[timedelta] = timedelta(seconds=10)

    class Meta(Job.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"], condition=Q(ranked=True), name="one_ranked_result"
            ),
            models.CheckConstraint(
                condition=Q(ranked=False) | Q(challenge__isnull=False),
                name="only_challenge_results_rank",
            ),
            models.CheckConstraint(
                condition=Q(ranked=True) | Q(division=""), name="practice_is_on_no_board"
            ),
            models.CheckConstraint(condition=Q(score__lte=52), name="score_fits_the_deck"),
        ]
        indexes = [
            *Job.Meta.indexes,
            models.Index(
                fields=["challenge", "division", "score", "submitted_at", "id"], name="board_order"
            ),
            models.Index(
                fields=["status", "submitted_at"],
                condition=~Q(status=Status.VERIFIED),
                name="results_not_verified",
            ),
            models.Index(
                fields=["player", "challenge"], condition=Q(ranked=False), name="practice_results"
            ),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    def give_up(self) -> None:
        super().give_up()
        Submission.objects.filter(pk=self.pk, status=Status.PENDING).update(
            status=Status.HELD,
            held_because=gettext_noop("Verification kept failing. See the worker's log."),
        )


def new_revision() -> int:
    """Random, so that a restored backup never repeats one that a process has cached."""
    return secrets.randbits(63)


class Board(models.Model):
    """A challenge's histogram, which gives every rank without counting rows."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, "boards", db_index=False)
    division = models.CharField(max_length=6, choices=Division)
    histogram = models.JSONField(default=dict, help_text="Score to number of players.")
    revision = models.BigIntegerField(default=new_revision)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "division"], name="one_board_a_division")
        ]

    def __str__(self) -> str:
        return f"{self.challenge} ({self.division})"


class Tally(models.Model):
    """What is kept of a board whose players are counted in `SlotCount`s."""

    players = models.PositiveIntegerField(default=0)
    revision = models.BigIntegerField(default=new_revision)

    class Meta:
        abstract = True


class Table(Tally):
    """The standings of one period, for one ruleset or overall."""

    period = models.CharField(max_length=20, help_text="As `ranking/periods.py` writes them.")
    scope = models.CharField(max_length=40, help_text="A ruleset, or overall.")
    division = models.CharField(max_length=6, choices=Division)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["period", "scope", "division"], name="one_table_each")
        ]

    def __str__(self) -> str:
        return f"{self.period} {self.scope} ({self.division})"


class Standing(models.Model):
    # No constraints: a kept standing outlives its player, and checking the table's key would make
    # ranking over a tenth slower. The ledger's lock keeps both from being deleted under a writer.
    table = models.ForeignKey(
        Table, models.CASCADE, related_name="standings", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        Player, models.DO_NOTHING, related_name="standings", db_index=False, db_constraint=False
    )
    points = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    # A deleted account's place in an ended season. Its player is gone: see `ranking/deleted.py`.
    is_kept = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "table"], name="one_standing")]
        indexes = [models.Index(fields=["table", "points", "player"], name="standings_order")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in {self.table}"


class SlotCount(models.Model):
    """How many of a board's players have points within one slot. See `ranking/rank_counts.py`."""

    slot = models.BigIntegerField()
    players = models.PositiveIntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Slot {self.slot}"


class PointsCount(SlotCount):
    table = models.ForeignKey(Table, models.CASCADE, related_name="counts", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "slot"], name="one_count_a_slot")]


class StandingsChange(models.Model):
    """A change to a daily result that its board shows, and the standings and feed have yet to."""

    submission_id = models.BigIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+", db_index=False)
    old_division = models.CharField(max_length=6, choices=Division, blank=True)
    old_points = models.PositiveSmallIntegerField()
    division = models.CharField(max_length=6, choices=Division, blank=True)
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Change to result {self.submission_id}"


class Season(models.Model):
    name = models.CharField(max_length=60)
    first_day = models.DateField()
    last_day = models.DateField()
    rulesets = models.JSONField(default=list, blank=True, help_text="Empty for all.")
    weekdays = models.JSONField(default=list, blank=True, help_text="0 is Monday. Empty for all.")
    best_days = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many of a player's days count each week. Else all."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(first_day__lte=models.F("last_day")),
                name="season_begins_then_ends",
                violation_error_message="A season cannot end before it begins.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def period(self) -> str:
        return f"season-{self.pk}"


class KeptPoints(models.Model):
    """What one daily gave a deleted account, in a season that had ended by then."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="kept_points")
    player_id = models.BigIntegerField(db_index=True)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+")
    division = models.CharField(max_length=6, choices=Division)
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points} points in {self.season}"


class Backfill(Job):
    """Counts past results into new standings, a batch of players at a time.

    Those of a season; or without one, those of days and years, which 1.0.0 did not keep.
    """

    season = models.OneToOneField(Season, models.CASCADE, null=True, related_name="backfill")
    done_up_to_player = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Backfill of {self.season or 'days and years'}"

    def give_up(self) -> None:
        """Its standings stay incomplete until it is done, so it is tried again later."""
        self.run_again(after=timedelta(hours=1))


class Recount(Job):
    """A pass over all of a challenge's ranked results, a batch at a time."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="recounts")
    reverify = models.BooleanField(default=False)
    done_up_to_player = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Recount of {self.challenge}"


class Review(SolverJob):
    """The solver's bounds after each move. Identical transcripts of a deal share one."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="reviews", db_index=False)
    digest = models.CharField(max_length=32)
    moves = WordsField(blank=True)
    verdicts = models.JSONField(null=True, help_text="[best_low, best_high, better] for each move.")

    lease: ClassVar[timedelta] = timedelta(minutes=2)

    class Meta(SolverJob.Meta):
        constraints = [
            models.UniqueConstraint(fields=["deal", "digest"], name="one_review_a_transcript")
        ]

    def __str__(self) -> str:
        return f"Review {self.pk}"


class PastRecord(models.Model):
    """What a player's dailies up to some day add up to, so that a profile need not read them all.

    Reading the profile brings it forward. The ledger empties it when one of those results changes.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateField(null=True, help_text="The last day that is counted.")
    days = models.TextField(default="", help_text="1 for a day played, else 0, ending on `until`.")
    records = models.JSONField(default=dict, help_text="By ruleset.")
    revision = models.BigIntegerField(default=new_revision)

    def __str__(self) -> str:
        return f"Record of player {self.player_id} until {self.until}"
