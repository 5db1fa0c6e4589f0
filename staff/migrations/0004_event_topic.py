from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0003_receipt"),
    ]

    operations = [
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
                ],
                max_length=10,
            ),
        ),
    ]
