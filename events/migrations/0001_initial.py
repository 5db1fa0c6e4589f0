import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import events.models
import games.fields
import leaderboards.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "due_at",
                    models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("event", "Event"), ("race", "Race")],
                        default="event",
                        max_length=5,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "code",
                    models.CharField(default=events.models.new_code, max_length=8, unique=True),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("link", "Whoever has the link"),
                            ("group", "A group"),
                            ("public", "Everyone"),
                        ],
                        default="link",
                        max_length=6,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rulesets", games.fields.WordsField(help_text="One for each round.")),
                (
                    "difficulty",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("expert", "Expert"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "tie_break",
                    models.CharField(
                        choices=[("time", "Time"), ("undos", "Undos"), ("none", "None")],
                        default="time",
                        max_length=5,
                    ),
                ),
                ("allows_bots", models.BooleanField(default=False)),
                (
                    "is_locked",
                    models.BooleanField(default=False, help_text="Nobody more may join."),
                ),
                ("minutes", models.PositiveIntegerField()),
                (
                    "player_minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Each player's own clock, from their first round.",
                        null=True,
                    ),
                ),
                (
                    "opens_at",
                    models.DateTimeField(
                        blank=True, help_text="Null until it is started.", null=True
                    ),
                ),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                (
                    "planned_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="The start that it was made with, which a series keeps to.",
                        null=True,
                    ),
                ),
                ("starts_when_ready", models.BooleanField(default=False)),
                ("repeats_weekly", models.BooleanField(default=False)),
                (
                    "is_ready",
                    models.BooleanField(default=False, help_text="All its rounds are dealt."),
                ),
                (
                    "is_announced",
                    models.BooleanField(default=False, help_text="Its opening is in the feed."),
                ),
                ("is_cancelled", models.BooleanField(default=False)),
                (
                    "is_final",
                    models.BooleanField(default=False, help_text="Over, with every game ranked."),
                ),
                ("is_rated", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="players.group",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events_hosted",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "deadline",
                    models.DateTimeField(help_text="When their own clock runs out.", null=True),
                ),
                ("has_left", models.BooleanField(default=False)),
                ("is_removed", models.BooleanField(default=False)),
                (
                    "total",
                    models.PositiveSmallIntegerField(
                        help_text="Null while off the board.", null=True
                    ),
                ),
                ("tie", models.PositiveBigIntegerField(default=0)),
                ("milliseconds", models.PositiveBigIntegerField(default=0)),
                ("undos", models.PositiveIntegerField(default=0)),
                (
                    "results",
                    models.JSONField(
                        default=list, help_text="[round, score, submission] for each."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EventTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("players", models.PositiveIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=leaderboards.models.new_revision)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tally",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EntrantCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.BigIntegerField()),
                ("players", models.PositiveIntegerField()),
                (
                    "tally",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counts",
                        to="events.eventtally",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HouseGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("strength", models.CharField(max_length=10)),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.entrant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="QueueEntry",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("ruleset", models.CharField(choices=games.fields.ruleset_choices, max_length=40)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        help_text="Null while waiting.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("rating", models.IntegerField(help_text="As it is shown.")),
                ("races", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="events.event",
                    ),
                ),
                (
                    "rating",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="events.rating",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="event_due"
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(fields=["kind", "created_at"], name="events_by_age"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("is_final", False)),
                fields=["opens_at"],
                name="events_not_final",
            ),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("audience", "public")),
                fields=["created_at"],
                name="public_events",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("closes_at", None), ("opens_at", None)),
                    models.Q(
                        ("closes_at__isnull", False),
                        ("opens_at__isnull", False),
                        ("opens_at__lt", models.F("closes_at")),
                    ),
                    _connector="OR",
                ),
                name="event_opens_then_closes",
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(("group", None), ("audience", "group"), _connector="OR"),
                name="group_is_the_audience",
            ),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(fields=["event", "total", "tie", "id"], name="event_board_order"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "player"), name="enter_once"),
        ),
        migrations.AddConstraint(
            model_name="entrantcount",
            constraint=models.UniqueConstraint(
                fields=("tally", "slot"), name="one_entrant_count_a_slot"
            ),
        ),
        migrations.AddIndex(
            model_name="housegame",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="housegame_due",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "rating", "player"], name="ratings_order"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "game"), name="one_rating_a_game"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("rating", "event"), name="rated_once"),
        ),
    ]
