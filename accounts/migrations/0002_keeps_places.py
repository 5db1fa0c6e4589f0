from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pendingchange",
            name="keeps_places",
            field=models.BooleanField(default=False, help_text="It was listed when deleted."),
        ),
    ]
