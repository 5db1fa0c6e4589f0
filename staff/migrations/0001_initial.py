import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0002_freeze"),
        ("leaderboards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("done_up_to", models.BigIntegerField(default=0)),
                (
                    "horizon",
                    models.BigIntegerField(default=0, help_text="The newest id at `horizon_at`."),
                ),
                ("horizon_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="FirstOfLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.BigIntegerField(
                        help_text="Of the challenge and the moves.", unique=True
                    ),
                ),
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leaderboards.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.CharField(blank=True, help_text="Empty for a script.", max_length=32),
                ),
                ("summary", models.TextField()),
                ("reason", models.CharField(blank=True, max_length=500)),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("schedule", "Schedule"),
                            ("roles", "Roles"),
                            ("result", "Result"),
                            ("player", "Player"),
                            ("challenge", "Challenge"),
                            ("flag", "Flag"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject_id", models.BigIntegerField(blank=True, null=True)),
                (
                    "before",
                    models.JSONField(
                        blank=True, default=dict, help_text="What undoing it puts back."
                    ),
                ),
                (
                    "is_superseded",
                    models.BooleanField(default=False, help_text="Undone, or changed again since."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        help_text="Whom it touched.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="staff_actions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("curate", "Can choose deals and see future decks"),
                    ("moderate", "Can moderate results and players"),
                ],
                "indexes": [
                    models.Index(fields=["topic", "subject_id"], name="actions_on_a_subject")
                ],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fast", "Impossibly fast"),
                            ("solver", "The solver's line"),
                            ("copied", "Another player's line"),
                        ],
                        max_length=6,
                    ),
                ),
                ("evidence", models.CharField(help_text="It names no card.", max_length=200)),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_dismissed", models.BooleanField(default=False)),
                (
                    "original",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leaderboards.submission",
                    ),
                ),
                (
                    "submission",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="leaderboards.submission",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_dismissed", False)),
                        fields=["id"],
                        name="open_flags",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("submission", "kind"), name="flag_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Plan",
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rows",
                    models.JSONField(help_text="As `plan_files.PlanRow.to_json` writes them."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Not confirmed"),
                            ("waiting", "Being solved"),
                            ("applied", "On the schedule"),
                            ("failed", "Not applied"),
                        ],
                        default="preview",
                        max_length=10,
                    ),
                ),
                ("errors", models.JSONField(blank=True, default=list)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="plan_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reroll",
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
                (
                    "challenge",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reroll",
                        to="games.challenge",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="reroll_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Search",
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
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ruleset", models.CharField(choices=games.fields.ruleset_choices, max_length=40)),
                ("wanted", models.PositiveSmallIntegerField()),
                ("lowest_par", models.PositiveSmallIntegerField()),
                ("highest_par", models.PositiveSmallIntegerField()),
                (
                    "easiest",
                    models.CharField(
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
                    "hardest",
                    models.CharField(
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
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Searching"),
                            ("done", "Done"),
                            ("exhausted", "Gave up"),
                            ("stopped", "Stopped"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                (
                    "found",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Discarded finds count too."
                    ),
                ),
                ("decks_tried", models.PositiveBigIntegerField(default=0)),
                ("decks_since_find", models.PositiveBigIntegerField(default=0)),
                ("seconds_since_find", models.FloatField(default=0)),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("deals", models.ManyToManyField(blank=True, related_name="+", to="games.deal")),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="search_due",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("found__lte", models.F("wanted"))),
                        name="no_surplus_finds",
                    )
                ],
            },
        ),
    ]
