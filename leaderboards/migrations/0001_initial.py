import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.fields
import leaderboards.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(help_text="2026-W52, 2026-12 or all.", max_length=8)),
                ("scope", models.CharField(help_text="A ruleset, or overall.", max_length=40)),
                (
                    "division",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                ("players", models.PositiveIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=leaderboards.models.new_revision)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("period", "scope", "division"), name="one_table_each"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "division",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                (
                    "histogram",
                    models.JSONField(default=dict, help_text="Score to number of players."),
                ),
                ("revision", models.BigIntegerField(default=leaderboards.models.new_revision)),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="games.challenge",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("challenge", "division"), name="one_board_a_division"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Recount",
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
                ("reverify", models.BooleanField(default=False)),
                ("done_up_to_player", models.BigIntegerField(default=0)),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recounts",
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
                        name="recount_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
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
                ("digest", models.CharField(max_length=32)),
                ("moves", games.fields.WordsField(blank=True)),
                (
                    "verdicts",
                    models.JSONField(
                        help_text="[best_low, best_high, better] for each move.", null=True
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.deal",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="review_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deal", "digest"), name="one_review_a_transcript"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Submission",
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
                ("ranked", models.BooleanField()),
                ("moves", games.fields.WordsField(blank=True)),
                ("score", models.PositiveSmallIntegerField()),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("verified", "Verified"),
                            ("held", "Held"),
                            ("void", "Void"),
                        ],
                        default="pending",
                        max_length=8,
                    ),
                ),
                ("verified_at", models.DateTimeField(blank=True, null=True)),
                ("held_because", models.CharField(blank=True, max_length=200)),
                (
                    "division",
                    models.CharField(
                        blank=True, choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(default=0)),
                (
                    "attempt",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="games.attempt",
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="submissions",
                        to="games.challenge",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="submissions",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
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
                        name="submission_due",
                    ),
                    models.Index(
                        fields=["challenge", "division", "score", "submitted_at", "id"],
                        name="board_order",
                    ),
                    models.Index(
                        condition=models.Q(("status", "verified"), _negated=True),
                        fields=["status", "submitted_at"],
                        name="results_not_verified",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("ranked", True)),
                        fields=("challenge", "player"),
                        name="one_ranked_result",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("ranked", False), ("challenge__isnull", False), _connector="OR"
                        ),
                        name="only_challenge_results_rank",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ranked", True), ("division", ""), _connector="OR"),
                        name="practice_is_on_no_board",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("score__lte", 52)), name="score_fits_the_deck"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveIntegerField()),
                ("games", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="leaderboards.table",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["table", "points", "player"], name="standings_order")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "table"), name="one_standing")
                ],
            },
        ),
        migrations.CreateModel(
            name="PointsCount",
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
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counts",
                        to="leaderboards.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "slot"), name="one_count_a_slot")
                ],
            },
        ),
    ]
