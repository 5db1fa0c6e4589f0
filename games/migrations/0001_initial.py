import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PausedRuleset",
            fields=[
                (
                    "ruleset",
                    models.CharField(
                        choices=games.fields.ruleset_choices,
                        max_length=40,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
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
                ("ruleset", models.CharField(choices=games.fields.ruleset_choices, max_length=40)),
                ("deck", games.fields.WordsField()),
                ("number", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("automatic", "Picked by the scheduler"),
                            ("found", "Found by a search"),
                            ("entered", "Entered by staff"),
                            ("practice", "Practice"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("par", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "floor",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="No line can score lower."
                    ),
                ),
                ("line", games.fields.WordsField(blank=True, default=tuple)),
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
                ("simulated_scores", models.JSONField(blank=True, default=dict)),
                ("approved_at", models.DateTimeField(blank=True, null=True)),
                (
                    "approved_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seen_by",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Their results on this deal do not rank.",
                        related_name="deals_seen",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("date", models.DateField()),
                ("ruleset", models.CharField(choices=games.fields.ruleset_choices, max_length=40)),
                ("salt", models.CharField(max_length=32)),
                ("commitment", models.CharField(max_length=64)),
                ("opens_at", models.DateTimeField()),
                (
                    "ends_at",
                    models.DateTimeField(help_text="Midnight: no ranked game begins later."),
                ),
                (
                    "closes_at",
                    models.DateTimeField(db_index=True, help_text="The end of the grace period."),
                ),
                ("title", models.CharField(blank=True, max_length=80)),
                ("is_void", models.BooleanField(default=False)),
                (
                    "chosen_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="challenge",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("ranked", models.BooleanField(default=False)),
                ("moves", games.fields.WordsField(blank=True, default=tuple)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "last_step",
                    models.CharField(blank=True, help_text="A move, or undo.", max_length=10),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="games.challenge",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hint",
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
                ("moves", games.fields.WordsField(blank=True)),
                ("best_low", models.PositiveSmallIntegerField(null=True)),
                ("best_high", models.PositiveSmallIntegerField(null=True)),
                ("line", games.fields.WordsField(blank=True, default=tuple)),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hints",
                        to="games.attempt",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="deal_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "practice"), _negated=True),
                fields=("deck",),
                name="deck_used_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "practice")),
                fields=("deck", "ruleset"),
                name="practice_deal_solved_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                fields=("date", "ruleset"), name="one_challenge_a_day"
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ends_at__lte", models.F("closes_at")), ("opens_at__lt", models.F("ends_at"))
                ),
                name="opens_then_ends_then_closes",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("finished", False), ("ranked", True)),
                fields=["challenge"],
                name="ranked_attempts_under_way",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished", False)),
                fields=("challenge", "player"),
                name="one_attempt_under_way",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("ranked", False), ("challenge__isnull", False), _connector="OR"
                ),
                name="only_challenge_attempts_rank",
            ),
        ),
        migrations.AddIndex(
            model_name="hint",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="hint_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="hint",
            constraint=models.UniqueConstraint(
                fields=("attempt", "moves"), name="one_hint_a_position"
            ),
        ),
    ]
