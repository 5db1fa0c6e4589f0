from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.utils import timezone


def copy_from_events(apps: Apps, _: object) -> None:
    event = apps.get_model("events", "Event").objects.filter(pk=OuterRef("event"))
    apps.get_model("events", "Entrant").objects.update(
        event_kind=Subquery(event.values("kind")),
        event_created_at=Subquery(event.values("created_at")),
    )


class Migration(migrations.Migration):
    dependencies = [("events", "0008_plain_names")]

    operations = [
        migrations.AddField(
            "entrant",
            "event_kind",
            models.CharField(
                choices=[("event", "Event"), ("race", "Race")], default="event", max_length=5
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "entrant",
            "event_created_at",
            models.DateTimeField(default=timezone.now),
            preserve_default=False,
        ),
        migrations.AddIndex(
            "entrant",
            models.Index(
                fields=["player", "event_kind", "event_created_at"], name="events_entered"
            ),
        ),
        migrations.AddIndex(
            "event", models.Index(fields=["host", "kind", "created_at"], name="events_hosted")
        ),
        migrations.AddIndex(
            "event", models.Index(fields=["group", "created_at"], name="events_of_a_group")
        ),
        # Last, since Postgres alters no table whose changed rows have checks waiting.
        migrations.RunPython(copy_from_events, migrations.RunPython.noop),
    ]
