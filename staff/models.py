from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop
from django_stubs_ext import StrOrPromise

from common.db.fields import ruleset_choices
from common.jobs.leases import Job
from common.language import in_every_language, translate_lazy
from common.language import translate as _
from common.names import MAX_NAME_LENGTH
from games.models import Challenge, Deal, Difficulty
from leaderboards.models import Submission
from players.models import Player

MAX_REASON_LENGTH = 500


class Category(models.TextChoices):
    SCHEDULE = "schedule"
    ROLES = "roles"
    RESULT = "result"
    PLAYER = "player"
    CHALLENGE = "challenge"
    FLAG = "flag"
    EVENT = "event"
    LEAGUE = "league"
    WEBHOOK = "webhook"


class Action(models.Model):
    """A line of the log. It stays when its author or its target is deleted."""

    at = models.DateTimeField(default=timezone.now)
    by = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Empty for a script.")
    summary = models.TextField()
    translations = models.JSONField(null=True, blank=True, help_text="Of the summary, by language.")
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    category = models.CharField(max_length=10, choices=Category, db_column="topic")
    subject_id = models.BigIntegerField(null=True, blank=True)
    player = models.ForeignKey(
        Player,
        models.SET_NULL,
        "staff_actions",
        null=True,
        blank=True,
        help_text="Whom it touched.",
    )
    before = models.JSONField(default=dict, blank=True, help_text="What undoing it puts back.")
    is_of_whole_day = models.BooleanField(
        default=False, db_default=False, help_text="One of those done to all of a day's challenges."
    )
    is_superseded = models.BooleanField(default=False, help_text="Undone, or changed again since.")

    class Meta:
        indexes = [models.Index(fields=["category", "subject_id"], name="actions_on_a_subject")]
        permissions = [
            ("curate", "Can choose deals and see future decks"),
            ("moderate", "Can moderate results and players"),
        ]

    def __str__(self) -> str:
        return str((self.translations or {}).get(get_language(), self.summary))

    @staticmethod
    def saying(summary: StrOrPromise) -> dict[str, Any]:
        """The fields for a lazy text. It is worded now, while what it names still exists."""
        texts = in_every_language(summary)
        return {"summary": texts.pop(settings.LANGUAGE_CODE), "translations": texts}

    @property
    def can_be_undone(self) -> bool:
        goes_with_player = self.category in (Category.PLAYER, Category.RESULT, Category.FLAG)
        is_deleted = goes_with_player and not self.player_id
        return bool(self.before) and not (self.is_superseded or is_deleted)


class Receipt(models.Model):
    """The answer to a form, kept in case it is sent again. Blank while the form is under way."""

    key = models.CharField(primary_key=True, max_length=64)
    location = models.TextField()
    message = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


class SetupLink(models.Model):
    """The one link that makes the first staff account. Only its hash is stored."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_setup_link")]

    def __str__(self) -> str:
        return "The set-up link"


class RosterRow(models.Model):
    """A row of an imported roster, so that the next import knows it under any later name."""

    digest = models.CharField(max_length=64, db_index=True, help_text="Of the name in the file.")
    cells_digest = models.CharField(max_length=64, db_index=True, help_text="Of all its words.")
    player = models.OneToOneField(
        Player, models.CASCADE, related_name="+", null=True, help_text="None if it was left out."
    )

    def __str__(self) -> str:
        return self.digest


class Search(Job):
    """A request for deals. It is due until it has enough, gives up or is stopped."""

    class State(models.TextChoices):
        RUNNING = "running", translate_lazy("Searching")
        DONE = "done", translate_lazy("Done")
        EXHAUSTED = "exhausted", translate_lazy("Gave up")
        STOPPED = "stopped", translate_lazy("Stopped")
        FAILED = "failed", translate_lazy("Failed")

    by = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    ruleset = models.CharField(max_length=40, choices=ruleset_choices)
    wanted = models.PositiveSmallIntegerField()
    lowest_par = models.PositiveSmallIntegerField()
    highest_par = models.PositiveSmallIntegerField()
    easiest = models.CharField(max_length=6, choices=Difficulty)
    hardest = models.CharField(max_length=6, choices=Difficulty)

    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    deals = models.ManyToManyField(Deal, "+", blank=True)
    found = models.PositiveSmallIntegerField(default=0, help_text="Discarded finds count too.")
    decks_tried = models.PositiveBigIntegerField(default=0)
    decks_since_find = models.PositiveBigIntegerField(default=0)
    seconds_since_find = models.FloatField(default=0)

    class Meta(Job.Meta):
        constraints = [
            models.CheckConstraint(condition=Q(found__lte=F("wanted")), name="no_surplus_finds")
        ]

    def __str__(self) -> str:
        def span(low: object, high: object) -> str:
            return str(low) if low == high else _("{low} to {high}", low=low, high=high)

        return _(
            "{count} × {game}, par {pars}, {levels}",
            count=self.wanted,
            game=self.get_ruleset_display(),
            pars=span(self.lowest_par, self.highest_par),
            levels=span(self.get_easiest_display(), self.get_hardest_display()).lower(),
        )

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def pars(self) -> range:
        return range(self.lowest_par, self.highest_par + 1)

    @property
    def levels(self) -> list[str]:
        levels = Difficulty.values
        return levels[levels.index(self.easiest) : levels.index(self.hardest) + 1]

    def stop(self, state: State = State.STOPPED) -> None:
        """Unless it has ended already."""
        Search.objects.filter(pk=self.pk, state=self.State.RUNNING).update(state=state, due_at=None)

    def give_up(self) -> None:
        self.stop(self.State.FAILED)


class Reroll(Job):
    """A request for a new automatic deal. The day keeps its old one until that is ready.

    It then stays, no longer due, so that no approved deal takes that day.
    """

    challenge = models.OneToOneField(Challenge, models.CASCADE, related_name="reroll")

    def __str__(self) -> str:
        return f"Re-roll of {self.challenge}"

    def give_up(self) -> None:
        self.delete()


class Plan(Job):
    """An imported plan. Once confirmed, it is due until each of its decks has a par."""

    class State(models.TextChoices):
        PREVIEW = "preview", translate_lazy("Not confirmed")
        WAITING = "waiting", translate_lazy("Being solved")
        APPLIED = "applied", translate_lazy("On the schedule")
        FAILED = "failed", translate_lazy("Not applied")

    by = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    rows = models.JSONField(help_text="As `plan_files.PlanRow.to_json` writes them.")
    state = models.CharField(max_length=10, choices=State, default=State.PREVIEW)
    errors = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return _("Plan {number}", number=self.pk)

    def give_up(self) -> None:
        error = gettext_noop("It kept failing. See the worker's log.")
        Plan.objects.filter(pk=self.pk, state=self.State.WAITING).update(
            state=self.State.FAILED, errors=[error], due_at=None
        )


class Flag(models.Model):
    """A reason to look at a result. It changes nothing by itself."""

    class Kind(models.TextChoices):
        FAST = "fast", translate_lazy("Impossibly fast")
        SOLVER = "solver", translate_lazy("The solver's line")
        COPIED = "copied", translate_lazy("Another player's line")

    submission = models.ForeignKey(Submission, models.CASCADE, "flags", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    evidence = models.CharField(max_length=200, help_text="It names no card.")
    original = models.ForeignKey(Submission, models.SET_NULL, "+", null=True, blank=True)
    raised_at = models.DateTimeField(default=timezone.now)
    is_dismissed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "kind"], name="flag_once")]
        indexes = [models.Index(fields=["id"], condition=Q(is_dismissed=False), name="open_flags")]

    def __str__(self) -> str:
        return f"Flag {self.pk}"


class Screening(models.Model):
    """The one row that says how far the search for flags has come, by result id."""

    done_up_to = models.BigIntegerField(default=0)
    horizon = models.BigIntegerField(default=0, help_text="The newest id at `horizon_at`.")
    horizon_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Screened up to result {self.done_up_to}"


class FirstOfLine(models.Model):
    """The first result to play a long line. It is kept only while a copy could still rank."""

    digest = models.BigIntegerField(unique=True, help_text="Of the challenge and the moves.")
    submission = models.OneToOneField(Submission, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Line of result {self.submission_id}"
