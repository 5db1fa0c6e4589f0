from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_fill_name_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="is_on_roster",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Only staff rename or delete them."
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="left_at",
            field=models.DateTimeField(
                blank=True,
                help_text="A former member is shut out, and their results stand.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="signincode",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
