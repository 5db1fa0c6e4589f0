from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_fill_name_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_house",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="A simulated rival in races. It is hidden too.",
            ),
        ),
    ]
