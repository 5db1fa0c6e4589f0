import uuid
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, ClassVar

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.db.fields import WordsField, ruleset_choices
from common.jobs.turns import SolverJob
from common.language import translate_lazy as _
from players.models import Player

if TYPE_CHECKING:
    # A challenge's times are read as set: every daily has them, and so has a round that has opened.
    _Day = models.DateField[date | None, date]
    _Time = models.DateTimeField[datetime | None, datetime]


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")


class Origin(models.TextChoices):
    AUTOMATIC = "automatic", _("Picked by the scheduler")
    FOUND = "found", _("Found by a search")
    ENTERED = "entered", _("Entered by staff")
    PRACTICE = "practice", _("Practice")
    EVENT = "event", _("Dealt for an event")


class OfRuleset(models.Model):
    ruleset = models.CharField(max_length=40, choices=ruleset_choices)

    class Meta:
        abstract = True

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.ruleset]


class Deal(SolverJob, OfRuleset):
    """A deck under a ruleset, and what the solver knows of it. It is due until it has a par.

    A database trigger keeps `ruleset` and `deck` from ever changing.
    """

    deck = WordsField()
    number = models.PositiveBigIntegerField(null=True, blank=True)
    daily_date = models.DateField(null=True, blank=True, help_text="Of the daily that it copies.")
    origin = models.CharField(max_length=10, choices=Origin)
    created_at = models.DateTimeField(default=timezone.now)

    par = models.PositiveSmallIntegerField(null=True, blank=True)
    floor = models.PositiveSmallIntegerField(default=0, help_text="No line can score lower.")
    line = WordsField(default=tuple, blank=True)
    difficulty = models.CharField(max_length=6, choices=Difficulty, blank=True)
    simulated_scores = models.JSONField(default=dict, blank=True)

    approved_at = models.DateTimeField(null=True, blank=True)
    approved_by = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    seen_by = models.ManyToManyField(
        Player, "deals_seen", blank=True, help_text="Their results on this deal do not rank."
    )

    class Meta(SolverJob.Meta):
        indexes = [
            *SolverJob.Meta.indexes,
            models.Index(
                fields=["id"],
                condition=~Q(origin__in=[Origin.PRACTICE, Origin.EVENT]),
                name="deals_for_days",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["deck"], condition=~Q(origin=Origin.PRACTICE), name="deck_used_once"
            ),
            # Practice has rows of its own, so that it cannot tell what the schedule holds.
            models.UniqueConstraint(
                fields=["deck", "ruleset"],
                condition=Q(origin=Origin.PRACTICE),
                name="practice_deal_solved_once",
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.pk} of {self.ruleset}"

    @property
    def par_proven(self) -> bool:
        return self.par == self.floor

    @property
    def winnable(self) -> bool | None:
        """None unless it is proven either way."""
        if self.par == self.rules.winning_score:
            return True
        return False if self.floor > self.rules.winning_score else None


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def daily(self) -> "ChallengeQuerySet":
        """Without the rounds of events. Every list of days starts from this."""
        return self.filter(event=None)

    def opened(self) -> "ChallengeQuerySet":
        return self.filter(opens_at__lte=timezone.now())

    def unopened(self) -> "ChallengeQuerySet":
        return self.filter(Q(opens_at=None) | Q(opens_at__gt=timezone.now()))


class Challenge(OfRuleset):
    """A deal to compete on: one ruleset's for one day, or a round of an event.

    A round has no date or times until its event is both dealt and given a start. Once a challenge
    has opened, a database trigger refuses any change to its date, deal or commitment.
    """

    slug = models.SlugField(max_length=60, unique=True)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="challenge")
    salt = models.CharField(max_length=32)
    commitment = models.CharField(max_length=64)

    date: "_Day" = models.DateField(null=True)  # type: ignore[assignment]
    opens_at: "_Time" = models.DateTimeField(null=True)  # type: ignore[assignment]
    ends_at: "_Time" = models.DateTimeField(  # type: ignore[assignment]
        null=True, help_text="Midnight: no ranked game begins later."
    )
    closes_at: "_Time" = models.DateTimeField(  # type: ignore[assignment]
        null=True, db_index=True, help_text="The end of the grace period."
    )

    title = models.CharField(max_length=80, blank=True)
    chosen_by = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    is_void = models.BooleanField(default=False)

    # Null for a daily.
    event = models.ForeignKey(
        "events.Event", models.PROTECT, "challenges", null=True, blank=True, db_index=False
    )
    round = models.PositiveSmallIntegerField(null=True, blank=True, help_text="From 1.")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["date", "ruleset"], condition=Q(event=None), name="one_daily_a_day"
            ),
            models.UniqueConstraint(fields=["event", "round"], name="one_challenge_a_round"),
            models.CheckConstraint(
                condition=Q(opens_at__lt=F("ends_at"), ends_at__lte=F("closes_at")),
                name="opens_then_ends_then_closes",
            ),
            models.CheckConstraint(
                condition=~(Q(date=None) | Q(opens_at=None) | Q(ends_at=None) | Q(closes_at=None))
                | Q(event__isnull=False, date=None, opens_at=None, ends_at=None, closes_at=None),
                name="only_a_round_waits_for_its_times",
            ),
        ]
        # SQLite would go through every daily by the index of rounds, and not use `one_daily_a_day`.
        indexes = [models.Index(fields=["event", "date"], name="dailies_by_date")]

    def __str__(self) -> str:
        return self.slug

    @property
    def is_daily(self) -> bool:
        return self.event_id is None

    @property
    def shows_deck(self) -> bool:
        """To anyone, from its opening, so that it can be played with no server."""
        return self.is_daily and not self.rules.hidden_cards

    @property
    def has_opened(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def has_ended(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def has_closed(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()


class RulesetRow(models.Model):
    ruleset = models.CharField(primary_key=True, max_length=40, choices=ruleset_choices)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.ruleset


class OfferedRuleset(RulesetRow):
    """A ruleset that is off by default, and that the organiser has chosen at some time."""


class PausedRuleset(RulesetRow):
    """A ruleset that gets no new dailies."""

    ran_until = models.DateField(null=True, help_text="The day on which it was paused, if it ran.")


class DealingFailure(RulesetRow):
    """A ruleset for which the scheduler's last try failed. The other rulesets go on without it."""

    failed_at = models.DateTimeField()


class PendingTitle(OfRuleset):
    """The title of a day that has no challenge. The next challenge on that day takes it."""

    date = models.DateField()
    title = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "ruleset"], name="one_title_a_day")]

    def __str__(self) -> str:
        return self.title


class Attempt(models.Model):
    """A game played move by move on the server."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="attempts")
    challenge = models.ForeignKey(Challenge, models.PROTECT, "attempts", null=True, blank=True)
    ranked = models.BooleanField(default=False)

    moves = WordsField(default=tuple, blank=True)
    version = models.PositiveIntegerField(default=0)
    last_steps = WordsField(
        default=tuple, blank=True, help_text="The latest batch, to know it again."
    )
    batched = models.BooleanField(
        db_default=False, default=False, help_text="Several steps have come at once."
    )
    score = models.PositiveSmallIntegerField(null=True, help_text="After the last step.")
    undos = models.PositiveIntegerField(db_default=0, default=0, help_text="Moves taken back.")
    start_ply = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="Moves that it began with, which cannot be undone."
    )
    target = models.PositiveSmallIntegerField(null=True, help_text="The score that ends a puzzle.")

    best_score = models.PositiveSmallIntegerField(
        null=True, help_text="May be null before any step."
    )
    best_moves = WordsField(default=tuple, blank=True, help_text="The line that first reached it.")
    score_times = WordsField(
        default=tuple,
        blank=True,
        help_text="Milliseconds from the start to each new best score, one point at a time.",
    )

    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)
    scored_at = models.DateTimeField(
        null=True, help_text="When the score that counts was first reached. Null until a move."
    )
    deadline = models.DateTimeField(
        null=True, help_text="Where the player has a clock of their own."
    )
    finished = models.BooleanField(default=False)
    in_duel = models.BooleanField(
        db_default=False, default=False, help_text="Its player gets no help until it is finished."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(finished=False),
                name="one_attempt_under_way",
            ),
            models.CheckConstraint(
                condition=Q(ranked=False) | Q(challenge__isnull=False),
                name="only_challenge_attempts_rank",
            ),
        ]
        indexes = [
            models.Index(
                fields=["challenge", "best_score", "scored_at", "player"],
                condition=Q(ranked=True, finished=False),
                name="ranked_attempts_under_way",
            ),
            models.Index(
                fields=["challenge", "score", "scored_at", "player"],
                condition=Q(ranked=True, finished=True),
                name="ranked_attempts_finished",
            ),
            models.Index(
                fields=["player", "ranked", "played_at"],
                condition=Q(finished=False, target=None),
                name="games_under_way",
            ),
            models.Index(
                fields=["player"], condition=Q(in_duel=True, finished=False), name="duels_under_way"
            ),
            # Not only the ranked: SQLite would then scan it to find those under way.
            models.Index(fields=["player", "challenge"], name="attempts_by_challenge"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def closes_at(self) -> datetime | None:
        if self.challenge is None:
            return None
        return min(filter(None, [self.challenge.closes_at, self.deadline]))

    @property
    def is_out_of_time(self) -> bool:
        closes_at = self.closes_at if self.ranked and not self.finished else None
        return closes_at is not None and closes_at <= timezone.now()

    @property
    def has_lapsed(self) -> bool:
        """With no move made by closing, a ranked game is no result."""
        return self.is_out_of_time and not self.version

    def first_reached(self, score: int) -> datetime | None:
        """When the game first stood at this score. None if no move has been made in it."""
        if self.best_score is None or not self.version:
            return None
        times = ("0", *self.score_times)
        return self.started_at + timedelta(milliseconds=int(times[self.best_score - score - 1]))

    def continue_as_practice(self) -> None:
        self.ranked = False
        self.save(update_fields=["ranked"])


class Hint(SolverJob):
    """The solver's answer from one position of a practice game. It is due until it has one."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="hints", db_index=False)
    moves = WordsField(blank=True)
    best_low = models.PositiveSmallIntegerField(null=True)
    best_high = models.PositiveSmallIntegerField(null=True)
    during_game = models.BooleanField(db_default=True, default=True)
    line = WordsField(default=tuple, blank=True)

    lease: ClassVar[timedelta] = timedelta(seconds=30)

    class Meta(SolverJob.Meta):
        constraints = [
            models.UniqueConstraint(fields=["attempt", "moves"], name="one_hint_a_position")
        ]

    def __str__(self) -> str:
        return f"Hint {self.pk}"
