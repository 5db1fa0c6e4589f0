from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_duels"),
    ]

    operations = [
        migrations.AddField(
            model_name="pausedruleset",
            name="ran_until",
            field=models.DateField(
                help_text="The day on which it was paused, if it ran.", null=True
            ),
        ),
    ]
