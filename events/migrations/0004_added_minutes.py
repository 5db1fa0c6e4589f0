from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_discard_cancelled_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="added_minutes",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="Time added to both of those, which a copy does not get.",
            ),
        ),
    ]
