from typing import Any

from django.db import migrations, models


def go_on_naming(apps: Any, editor: Any) -> None:
    """The organiser of a members-only league was told that its webhooks send names."""
    if apps.get_model("league", "League").objects.filter(reading="members").exists():
        apps.get_model("league", "Webhook").objects.update(names_members=True)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="names_members",
            field=models.BooleanField(default=False, help_text="Of a members-only league."),
        ),
        migrations.AddField(
            model_name="webhook",
            name="stopped_by",
            field=models.TextField(blank=True, help_text="The reply that switched it off."),
        ),
        migrations.RunPython(go_on_naming, migrations.RunPython.noop),
    ]
