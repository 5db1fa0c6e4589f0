from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0002_more"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="is_announced",
            field=models.BooleanField(default=False, help_text="Its opening is in the feed."),
        ),
    ]
