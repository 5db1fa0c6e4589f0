from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_ran_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="daily_date",
            field=models.DateField(blank=True, help_text="Of the daily that it copies.", null=True),
        ),
    ]
