from django.db import migrations, models

import players.models


class Migration(migrations.Migration):
    """The default is Python's, so the table does not change."""

    dependencies = [("players", "0005_mark_roster_members")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "player", "last_seen_on", models.DateField(default=players.models.utc_date)
                )
            ]
        )
    ]
