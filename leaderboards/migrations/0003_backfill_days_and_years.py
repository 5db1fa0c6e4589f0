"""Have the workers count stored results into the standings of days and years."""

from django.apps.registry import Apps
from django.db import migrations


def request_backfill(apps: Apps, schema_editor: object) -> None:
    if apps.get_model("leaderboards", "Submission").objects.exists():
        apps.get_model("leaderboards", "Backfill").objects.create()


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_seasons")]
    operations = [migrations.RunPython(request_backfill, migrations.RunPython.noop)]
