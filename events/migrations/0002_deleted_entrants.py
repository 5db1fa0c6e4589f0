import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def label_bots(apps: Apps, schema_editor: object) -> None:
    apps.get_model("events", "Entrant").objects.filter(player__is_bot=True).update(is_bot=True)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="is_bot",
            field=models.BooleanField(
                default=False, help_text="As they were when it became final."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="kept_games",
            field=models.JSONField(default=list, help_text="A deleted account's `KeptGame`s."),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(label_bots, migrations.RunPython.noop),
    ]
