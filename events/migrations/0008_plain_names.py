import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """Names in Python only. No table changes."""

    dependencies = [("events", "0007_history_indexes")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("QueueEntry", "QueuePlace"),
                migrations.AlterModelTable("QueuePlace", "events_queueentry"),
                migrations.AlterField(
                    "entrant",
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL,
                        django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        null=True,
                    ),
                ),
            ]
        )
    ]
