import uuid
from datetime import timedelta
from typing import Any, ClassVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from common.codes import random_code
from common.db.fields import WordsField
from common.db.prepared import Prepared
from common.jobs.leases import Job
from common.language import translate_lazy as _
from games.models import Attempt, Challenge, ChallengeQuerySet, Deal, Difficulty, OfRuleset
from leaderboards.models import SlotCount, Tally
from players.models import Group, Membership, Player

MAX_NAME_LENGTH = 60
CODE_LENGTH = 8
NEVER_MOVED = 2047  # a total worse than twenty untouched deals


class Status(models.TextChoices):
    PREPARING = "preparing", _("Preparing")
    WAITING = "waiting", _("Waiting")
    OPEN = "open", pgettext_lazy("status", "Open")
    CLOSED = "closed", _("Closed")
    CANCELLED = "cancelled", _("Cancelled")


class Kind(models.TextChoices):
    EVENT = "event"
    RACE = "race"


class Audience(models.TextChoices):
    LINK = "link", _("Whoever has the link")
    GROUP = "group", _("A group")
    PUBLIC = "public", _("Everyone")


class TieBreak(models.TextChoices):
    TIME = "time", _("Time")
    UNDOS = "undos", _("Undos")
    NONE = "none", _("None")


def new_code() -> str:
    return random_code(CODE_LENGTH)


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, viewer: Player | int | OuterRef | None) -> "EventQuerySet":
        """To anyone else an event does not exist, and nor do its rounds."""
        public = Q(audience=Audience.PUBLIC)
        if viewer is None:
            return self.filter(public)
        player: Any = OuterRef(viewer) if isinstance(viewer, OuterRef) else viewer  # a level deeper
        member = Membership.objects.filter(group=OuterRef("group"), player=player)
        entered = Entrant.objects.filter(event=OuterRef("pk"), player=player, is_removed=False)
        return self.filter(
            public | Q(host=viewer) | Exists(member) | (Q(group=None) & Exists(entered))
        )


class Event(Job):
    """Rounds, entrants, a window and a tie-break. It is due until all its rounds are dealt."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.EVENT)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    host = models.ForeignKey(Player, models.SET_NULL, "events_hosted", null=True, blank=True)
    audience = models.CharField(max_length=6, choices=Audience, default=Audience.LINK)
    group = models.ForeignKey(Group, models.SET_NULL, "events", null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    rulesets = WordsField(help_text="One for each round.")
    difficulty = models.CharField(max_length=6, choices=Difficulty, blank=True)
    tie_break = models.CharField(max_length=5, choices=TieBreak, default=TieBreak.TIME)
    allows_bots = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False, help_text="Nobody more may join.")

    minutes = models.PositiveIntegerField()
    player_minutes = models.PositiveIntegerField(
        null=True, blank=True, help_text="Each player's own clock, from their first round."
    )
    added_minutes = models.PositiveIntegerField(
        db_default=0, default=0, help_text="Time added to both of those, which a copy does not get."
    )
    opens_at = models.DateTimeField(null=True, blank=True, help_text="Null until it is started.")
    closes_at = models.DateTimeField(null=True, blank=True)
    planned_at = models.DateTimeField(
        null=True, blank=True, help_text="The start that it was made with, which a series keeps to."
    )
    starts_when_ready = models.BooleanField(default=False)
    repeats_weekly = models.BooleanField(default=False)

    is_ready = models.BooleanField(default=False, help_text="All its rounds are dealt.")
    is_announced = models.BooleanField(default=False, help_text="Its opening is in the feed.")
    is_cancelled = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False, help_text="Over, with every game ranked.")
    is_rated = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, related_name="+", null=True, blank=True)

    objects = EventQuerySet.as_manager()

    class Meta(Job.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(opens_at=None, closes_at=None)
                | Q(opens_at__isnull=False, closes_at__isnull=False, opens_at__lt=F("closes_at")),
                name="event_opens_then_closes",
            ),
            models.CheckConstraint(
                condition=Q(group=None) | Q(audience=Audience.GROUP), name="group_is_the_audience"
            ),
        ]
        indexes = [
            *Job.Meta.indexes,
            models.Index(fields=["kind", "created_at"], name="events_by_age"),
            models.Index(fields=["host", "kind", "created_at"], name="events_hosted"),
            models.Index(fields=["group", "created_at"], name="events_of_a_group"),
            models.Index(fields=["opens_at"], condition=Q(is_final=False), name="events_not_final"),
            models.Index(
                fields=["created_at"], condition=Q(audience=Audience.PUBLIC), name="public_events"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def status(self) -> Status:
        """From the stored times alone, so it is right even if no worker has run."""
        now = timezone.now()
        if self.is_cancelled:
            return Status.CANCELLED
        if not self.is_ready:
            return Status.PREPARING
        if not (self.opens_at and self.closes_at) or now < self.opens_at:
            return Status.WAITING
        return Status.OPEN if now < self.closes_at else Status.CLOSED

    @property
    def has_opened(self) -> bool:
        return self.is_ready and self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def total_minutes(self) -> int:
        return self.minutes + self.added_minutes

    @property
    def total_player_minutes(self) -> int | None:
        return self.player_minutes and self.player_minutes + self.added_minutes

    @property
    def is_race(self) -> bool:
        return self.kind == Kind.RACE

    @property
    def rounds(self) -> ChallengeQuerySet:
        return Challenge.objects.filter(event=self.pk).order_by("round")

    @property
    def games_under_way(self) -> models.QuerySet[Attempt]:
        return Attempt.objects.filter(challenge__in=self.rounds, ranked=True, finished=False)

    @property
    def topic(self) -> str:
        return f"events/{self.pk}"

    def new_entrant(self, **fields: Any) -> "Entrant":
        """Unsaved."""
        return Entrant(event=self, event_kind=self.kind, event_created_at=self.created_at, **fields)

    def discard_rounds(self) -> None:
        """For rounds that will never open, which would keep their decks sealed for ever."""
        deals = list(self.rounds.values_list("deal", flat=True))
        self.rounds.delete()
        Deal.objects.filter(pk__in=deals).delete()

    def give_up(self) -> None:
        """An event that cannot be dealt is cancelled, so that nobody waits for it."""
        self.discard_rounds()
        self.mark_cancelled()

    def mark_cancelled(self) -> None:
        Event.objects.filter(pk=self.pk).update(
            due_at=None, is_cancelled=True, is_final=True, repeats_weekly=False
        )


class EventTally(Tally):
    """What is kept of an event's board as a whole. Its row is the lock of the event."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="tally")

    def __str__(self) -> str:
        return f"Tally of {self.event}"


@Prepared
def _with_tally(event_id: uuid.UUID) -> models.QuerySet[Event]:
    return Event.objects.select_related("tally").filter(pk=event_id)


def read_event(event_id: uuid.UUID) -> Event:
    """As it is now, with its tally."""
    if not (event := _with_tally.first(event_id)):
        raise Event.DoesNotExist
    return event


class EntrantCount(SlotCount):
    tally = models.ForeignKey(EventTally, models.CASCADE, related_name="counts", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tally", "slot"], name="one_entrant_count_a_slot")
        ]


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    # Null for a deleted account that keeps its place in a final event.
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants", null=True)
    joined_at = models.DateTimeField(default=timezone.now)
    # Copied from the event, so that one index lists a player's events in order.
    event_kind = models.CharField(max_length=5, choices=Kind)
    event_created_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True, help_text="When their own clock runs out.")
    has_left = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)

    # What the board now counts for them. Only `ranking/events.py` writes these.
    total = models.PositiveSmallIntegerField(null=True, help_text="Null while off the board.")
    tie = models.PositiveBigIntegerField(default=0)
    milliseconds = models.PositiveBigIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    results = models.JSONField(default=list, help_text="[round, score, submission] for each.")
    is_bot = models.BooleanField(default=False, help_text="As they were when it became final.")
    kept_games = models.JSONField(default=list, help_text="A deleted account's `KeptGame`s.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="enter_once")]
        indexes = [
            models.Index(fields=["event", "total", "tie", "id"], name="event_board_order"),
            models.Index(fields=["event", "id"], name="entrants_by_age"),
            models.Index(fields=["player", "joined_at"], name="entries_by_age"),
            models.Index(
                fields=["player", "event_kind", "event_created_at"], name="events_entered"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.event}"


class HouseGame(Job):
    """A house player's part in a race. It is due whenever their next move is."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="+")
    strength = models.CharField(max_length=10)

    lease: ClassVar[timedelta] = timedelta(seconds=5)

    def __str__(self) -> str:
        return f"House game of {self.entrant}"


class QueuePlace(OfRuleset):
    """A player who asked for a quick race. With one row each, nobody is matched twice."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)
    event = models.ForeignKey(
        Event, models.CASCADE, "+", null=True, help_text="Null while waiting."
    )

    class Meta:
        db_table = "events_queueentry"

    def __str__(self) -> str:
        return f"{self.player} for {self.ruleset}"


class Rating(models.Model):
    # Null once the account is deleted. The figures stay, since its rivals' replays need them.
    player = models.ForeignKey(Player, models.SET_NULL, "ratings", null=True, db_index=False)
    game = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField(help_text="As it is shown.")
    races = models.PositiveIntegerField(default=0)
    newcomer_races = models.PositiveIntegerField(default=0, help_text="Against new accounts only.")
    counted = models.IntegerField(null=True, help_text="On the board; null while off it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating_a_game")]
        indexes = [models.Index(fields=["game", "counted", "player"], name="rating_board_order")]

    def __str__(self) -> str:
        return f"{self.player} at {self.game}"


class RatingChange(models.Model):
    """One racer's part in a rated race. Those of a game are made in the order of its races."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    event = models.ForeignKey(Event, models.CASCADE, related_name="rating_changes")
    entrant = models.OneToOneField(Entrant, models.SET_NULL, related_name="+", null=True)
    before = models.IntegerField()
    after = models.IntegerField(null=True, help_text="Null while the race counts nothing for them.")
    at = models.DateTimeField(default=timezone.now)
    is_newcomer = models.BooleanField(default=False, help_text="Their account was new.")
    is_outdated = models.BooleanField(default=False, help_text="The race waits for a replay.")

    # The rating before the race. Races rated before these were kept have none, and stay as rated.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)
    races = models.PositiveIntegerField(default=0)
    newcomer_races = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "event"], name="rated_once")]
        indexes = [
            models.Index(fields=["rating", "id"], name="rating_history"),
            models.Index(fields=["id"], condition=Q(is_outdated=True), name="races_to_replay"),
        ]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"


class RatingTally(Tally):
    """What is kept of one game's board of ratings. Its row is the lock of those ratings."""

    game = models.CharField(max_length=40, unique=True)

    def __str__(self) -> str:
        return f"Ratings of {self.game}"


class RatingCount(SlotCount):
    tally = models.ForeignKey(RatingTally, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tally", "slot"], name="one_rating_count_a_slot")
        ]
