from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    dependencies = [("games", "0009_round_events")]

    operations = [
        migrations.RenameField(model_name="attempt", old_name="last_step", new_name="last_steps"),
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
    ]
