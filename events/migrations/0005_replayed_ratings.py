import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import leaderboards.models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0004_added_minutes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.BigIntegerField()),
                ("players", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="RatingTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40, unique=True)),
                ("players", models.PositiveIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=leaderboards.models.new_revision)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="ratings_order",
        ),
        migrations.AddField(
            model_name="rating",
            name="counted",
            field=models.IntegerField(help_text="On the board; null while off it.", null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="newcomer_races",
            field=models.PositiveIntegerField(default=0, help_text="Against new accounts only."),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="entrant",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="events.entrant",
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="is_newcomer",
            field=models.BooleanField(default=False, help_text="Their account was new."),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="is_outdated",
            field=models.BooleanField(default=False, help_text="The race waits for a replay."),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="mu",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="newcomer_races",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="races",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="sigma",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="rating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="ratings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="ratingchange",
            name="after",
            field=models.IntegerField(
                help_text="Null while the race counts nothing for them.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "counted", "player"], name="rating_board_order"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["rating", "id"], name="rating_history"),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(
                condition=models.Q(("is_outdated", True)), fields=["id"], name="races_to_replay"
            ),
        ),
        migrations.AddField(
            model_name="ratingcount",
            name="tally",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="events.ratingtally",
            ),
        ),
        migrations.AddConstraint(
            model_name="ratingcount",
            constraint=models.UniqueConstraint(
                fields=("tally", "slot"), name="one_rating_count_a_slot"
            ),
        ),
    ]
