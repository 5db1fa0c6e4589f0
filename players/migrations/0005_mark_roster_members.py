"""Roster members were known only from the log. A slip that still works becomes a card."""

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def mark(apps: Apps, schema_editor: object) -> None:
    added = apps.get_model("staff", "Action").objects.filter(summary="Added from a roster")
    members = apps.get_model("players", "Player").objects.filter(pk__in=added.values("player"))
    members.update(is_on_roster=True)
    slips = apps.get_model("players", "SignInCode").objects.filter(kind="roster")
    slips.filter(expires_at__gt=timezone.now()).update(expires_at=None)
    slips.exclude(expires_at=None).delete()


def expire_cards(apps: Apps, schema_editor: object) -> None:
    cards = apps.get_model("players", "SignInCode").objects.filter(expires_at=None)
    cards.update(expires_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0004_roster_and_former_members"),
        ("staff", "0003_receipts_and_setup"),
    ]
    operations = [migrations.RunPython(mark, expire_cards)]
