from django.db import migrations, models

import games.fields


class Migration(migrations.Migration):
    dependencies = [("games", "0003_rounds_and_titles")]

    operations = [
        migrations.CreateModel(
            name="OfferedRuleset",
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
            ],
        ),
    ]
