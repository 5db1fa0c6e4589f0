from importlib import import_module

from django.conf import settings
from django.db import migrations, models

import games.fields

triggers = import_module("games.migrations.0002_freeze")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_freeze"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DealingFailure",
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
                ("failed_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PendingTitle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("ruleset", models.CharField(choices=games.fields.ruleset_choices, max_length=40)),
                ("title", models.CharField(max_length=80)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="challenge",
            name="one_challenge_a_day",
        ),
        migrations.AddField(
            model_name="attempt",
            name="deadline",
            field=models.DateTimeField(
                help_text="Where the player has a clock of their own.", null=True
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="moved_at",
            field=models.DateTimeField(help_text="The last move, not counting undos.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="score",
            field=models.PositiveSmallIntegerField(help_text="After the last step.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="undos",
            field=models.PositiveIntegerField(
                db_default=0, default=0, help_text="Moves taken back."
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="event_id",
            field=models.UUIDField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="challenge",
            name="round",
            field=models.PositiveSmallIntegerField(blank=True, help_text="From 1.", null=True),
        ),
        migrations.AlterField(
            model_name="deal",
            name="origin",
            field=models.CharField(
                choices=[
                    ("automatic", "Picked by the scheduler"),
                    ("found", "Found by a search"),
                    ("entered", "Entered by staff"),
                    ("practice", "Practice"),
                    ("event", "Dealt for an event"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("origin__in", ["practice", "event"]), _negated=True),
                fields=["id"],
                name="deals_for_days",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("event_id", None)),
                fields=("date", "ruleset"),
                name="one_daily_a_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="challenge",
            constraint=models.UniqueConstraint(
                fields=("event_id", "round"), name="one_challenge_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="pendingtitle",
            constraint=models.UniqueConstraint(fields=("date", "ruleset"), name="one_title_a_day"),
        ),
        # SQLite has rebuilt the table, without its trigger.
        migrations.RunPython(triggers.freeze, migrations.RunPython.noop),
    ]
