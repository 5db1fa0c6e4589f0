from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Q


def mark_whole_days(apps: Apps, schema_editor: object) -> None:
    """Voiding a day logged an entry for each challenge: in a row, at once, with one reason."""
    actions: Any = apps.get_model("staff", "Action").objects
    voids = actions.filter(topic="challenge", summary__startswith="Voided: challenge")
    for one, other in pairwise(voids.order_by("id")):
        is_alike = (one.by, one.reason) == (other.by, other.reason)
        if is_alike and other.at - one.at < timedelta(seconds=1):
            actions.filter(pk__in=[one.pk, other.pk]).update(is_of_whole_day=True)


def replace_hosts(apps: Apps, schema_editor: object) -> None:
    """Public events lose theirs, and those of hidden, banned or vanished hosts pass on."""
    events = apps.get_model("events", "Event").objects
    events.filter(audience="public").update(host=None)
    hosted = events.filter(is_final=False, starts_when_ready=False).exclude(audience="public")
    for event in hosted.filter(Q(host=None) | Q(host__is_hidden=True) | Q(host__is_banned=True)):
        heirs = event.entrants.filter(
            is_removed=False, has_left=False, player__is_hidden=False, player__is_banned=False
        )
        event.host_id = heirs.order_by("id").values_list("player", flat=True).first()
        if not (event.host_id or event.opens_at):
            event.is_cancelled, event.is_final, event.due_at = True, True, None
            rounds = apps.get_model("games", "Challenge").objects.filter(event_id=event.pk)
            for challenge in rounds.select_related("deal"):
                challenge.delete()
                challenge.deal.delete()
        event.save()


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_discard_cancelled_rounds"),
        ("staff", "0004_roster_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="is_of_whole_day",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="One of those done to all of a day's challenges.",
            ),
        ),
        migrations.RunPython(mark_whole_days, migrations.RunPython.noop),
        migrations.RunPython(replace_hosts, migrations.RunPython.noop),
    ]
