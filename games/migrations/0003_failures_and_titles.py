from django.db import migrations, models

import games.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_freeze"),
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
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("date", "ruleset"), name="one_title_a_day")
                ],
            },
        ),
    ]
