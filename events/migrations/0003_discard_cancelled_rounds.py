from django.apps.registry import Apps
from django.db import migrations


def discard(apps: Apps, _: object) -> None:
    """Rounds of events that were cancelled before they opened, which are dated in the year 9000."""
    cancelled = apps.get_model("events", "Event").objects.filter(is_cancelled=True)
    rounds = apps.get_model("games", "Challenge").objects.filter(
        event_id__in=cancelled.values("pk"), date__year=9000
    )
    for challenge in rounds.select_related("deal"):
        challenge.delete()
        challenge.deal.delete()


class Migration(migrations.Migration):
    dependencies = [("events", "0002_deleted_entrants"), ("games", "0007_best_position")]

    operations = [migrations.RunPython(discard, migrations.RunPython.noop)]
