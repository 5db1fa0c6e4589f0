from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_round_events"),
    ]

    operations = [
        migrations.RenameField(
            model_name="attempt",
            old_name="last_step",
            new_name="last_steps",
        ),
        migrations.AlterField(
            model_name="attempt",
            name="last_steps",
            field=common.db.fields.WordsField(
                blank=True, default=tuple, help_text="The latest batch, to know it again."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="batched",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Several steps have come at once."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="in_duel",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its player gets no help until it is finished.",
            ),
        ),
        migrations.AddField(
            model_name="hint",
            name="during_game",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("finished", False), ("in_duel", True)),
                fields=["player"],
                name="duels_under_way",
            ),
        ),
        migrations.AddField(
            model_name="pausedruleset",
            name="ran_until",
            field=models.DateField(
                help_text="The day on which it was paused, if it ran.", null=True
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="daily_date",
            field=models.DateField(blank=True, help_text="Of the daily that it copies.", null=True),
        ),
    ]
