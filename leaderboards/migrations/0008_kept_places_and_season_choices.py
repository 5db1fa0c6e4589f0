import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_history_indexes"),
        ("leaderboards", "0007_unchecked_standing_keys"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="is_kept",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="standing",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="standings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="KeptPoints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_id", models.BigIntegerField(db_index=True)),
                (
                    "division",
                    models.CharField(
                        choices=[("people", "People"), ("bots", "Bots")], max_length=6
                    ),
                ),
                ("points", models.PositiveSmallIntegerField()),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.challenge",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_points",
                        to="leaderboards.season",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                condition=models.Q(("ranked", False)),
                fields=["player", "challenge"],
                name="practice_results",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="best_days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="How many of a player's days count each week. Else all.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="rulesets",
            field=models.JSONField(blank=True, default=list, help_text="Empty for all."),
        ),
        migrations.AddField(
            model_name="season",
            name="weekdays",
            field=models.JSONField(
                blank=True, default=list, help_text="0 is Monday. Empty for all."
            ),
        ),
    ]
