import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0002_roles"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.TextField()),
                ("message", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterField(
            model_name="action",
            name="topic",
            field=models.CharField(
                choices=[
                    ("schedule", "Schedule"),
                    ("roles", "Roles"),
                    ("result", "Result"),
                    ("player", "Player"),
                    ("challenge", "Challenge"),
                    ("flag", "Flag"),
                    ("event", "Event"),
                    ("league", "League"),
                    ("webhook", "Webhook"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="SetupLink",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_setup_link")
                ],
            },
        ),
    ]
