from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.db.fields import WordsField
from common.jobs.leases import Job
from common.skill import Skill
from games.models import Attempt, Deal, Difficulty, OfRuleset
from players.models import Player

PROVISIONAL_TRIES = 10


class StockKind(models.TextChoices):
    DEALS = "deals"
    PUZZLES = "puzzles"
    DAILY_PUZZLES = "daily"


class Stock(Job):
    """Something that a worker makes ahead of need. It is due while there is too little of it.

    Nothing is used up: all players draw on the same deals and puzzles, each of them once.
    """

    kind = models.CharField(max_length=7, choices=StockKind)
    ruleset = models.CharField(max_length=40, blank=True, help_text="None for the daily puzzles.")
    wanted = models.PositiveIntegerField(default=0, help_text="Puzzles, or deals of a difficulty.")
    mined_until = models.DateField(null=True, help_text="The last daily whose games were mined.")

    class Meta(Job.Meta):
        constraints = [models.UniqueConstraint(fields=["kind", "ruleset"], name="one_stock_each")]

    def __str__(self) -> str:
        return f"Stock of {self.kind} {self.ruleset}".strip()

    def give_up(self) -> None:
        """It stays due, so that requests and sweeps do not start it again at once."""
        self.run_again(after=timedelta(hours=1))


class StockDeal(OfRuleset):
    """A practice deal that is as good as a daily."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="in_stock")
    difficulty = models.CharField(max_length=6, choices=Difficulty)

    class Meta:
        indexes = [models.Index(fields=["ruleset", "difficulty"], name="stock_deals_by_kind")]

    def __str__(self) -> str:
        return str(self.deal)


class Rated(models.Model):
    mu = models.FloatField(default=Skill().mu)
    sigma = models.FloatField(default=Skill().sigma)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Puzzle(Rated, OfRuleset):
    """An ending, with every answer worked out, so that judging a move needs no solver."""

    deck = WordsField()
    moves = WordsField(blank=True, help_text="From the deal to the puzzle's position.")
    target = models.PositiveSmallIntegerField()
    solution = WordsField()
    outcomes = models.JSONField(help_text="The best score after each right line and wrong move.")

    daily_on = models.DateField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In its day's set.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "deck"], name="one_puzzle_a_deck"),
            models.UniqueConstraint(fields=["daily_on", "place"], name="one_puzzle_a_place"),
        ]
        indexes = [
            models.Index(
                fields=["ruleset", "mu"], condition=Q(daily_on=None), name="puzzles_by_rating"
            )
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk} of {self.ruleset}"


class PuzzleRating(Rated):
    player = models.ForeignKey(Player, models.CASCADE, "puzzle_ratings", db_index=False)
    game = models.CharField(max_length=40)
    solved = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game"], name="one_puzzle_rating_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.game} puzzles"

    @property
    def is_provisional(self) -> bool:
        return self.solved + self.failed < PROVISIONAL_TRIES


class TryStatus(models.TextChoices):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


class PuzzleTry(models.Model):
    """A player's one rated try. It outlives an abandoned attempt, so no puzzle comes twice."""

    player = models.ForeignKey(Player, models.CASCADE, "puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, "tries")
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="puzzle_try")
    status = models.CharField(max_length=6, choices=TryStatus, default=TryStatus.OPEN)
    rating_before = models.IntegerField()
    rating_after = models.IntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_try_a_puzzle")
        ]
        indexes = [models.Index(fields=["player", "status", "id"], name="puzzle_tries_by_status")]

    def __str__(self) -> str:
        return f"{self.player} at {self.puzzle}"
