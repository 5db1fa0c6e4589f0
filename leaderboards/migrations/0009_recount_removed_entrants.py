"""Have the workers take removed entrants' results off their rounds' boards."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef


def request_recounts(apps: Apps, schema_editor: object) -> None:
    removed = apps.get_model("events", "Entrant").objects.filter(
        event=OuterRef("event"), is_removed=True
    )
    recount = apps.get_model("leaderboards", "Recount")
    rounds = apps.get_model("games", "Challenge").objects.filter(Exists(removed))
    recount.objects.bulk_create(recount(challenge=each) for each in rounds.exclude(boards=None))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_round_events"),
        ("leaderboards", "0008_kept_places_and_season_choices"),
    ]
    operations = [migrations.RunPython(request_recounts, migrations.RunPython.noop)]
