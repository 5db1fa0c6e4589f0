from django.db import migrations, models

CATEGORIES = [
    ("schedule", "Schedule"),
    ("roles", "Roles"),
    ("result", "Result"),
    ("player", "Player"),
    ("challenge", "Challenge"),
    ("flag", "Flag"),
    ("event", "Event"),
    ("league", "League"),
    ("webhook", "Webhook"),
]


class Migration(migrations.Migration):
    """A name in Python only. The column stays."""

    dependencies = [("staff", "0005_whole_days_and_hosts")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveIndex("action", "actions_on_a_subject"),
                migrations.RenameField("action", "topic", "category"),
                migrations.AlterField(
                    "action",
                    "category",
                    models.CharField(max_length=10, choices=CATEGORIES, db_column="topic"),
                ),
                migrations.AddIndex(
                    "action",
                    models.Index(fields=["category", "subject_id"], name="actions_on_a_subject"),
                ),
            ]
        )
    ]
