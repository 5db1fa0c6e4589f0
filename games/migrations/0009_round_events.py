"""A round has a foreign key to its event, and no times until it has some.

SQLite drops a table's triggers when a migration rebuilds the table. A later migration that does so
must end by running this one's `freeze`.
"""

from importlib import import_module

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

released = import_module("games.migrations.0002_freeze")


def freeze(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """As released, but it also keeps an opened round's event, and sees a change to or from null."""
    released.thaw(apps, schema_editor)
    postgres = schema_editor.connection.vendor == "postgresql"
    now = "clock_timestamp()" if postgres else "strftime('%Y-%m-%d %H:%M:%f', 'now')"
    differs = "IS DISTINCT FROM" if postgres else "IS NOT"
    for table, columns, when, message in released.RULES:
        frozen = [*columns, "event_id", "round"] if table == "games_challenge" else columns
        changed = " OR ".join(f"NEW.{column} {differs} OLD.{column}" for column in frozen)
        condition = f"{when.format(now=now)} AND ({changed})"
        for sql in released.POSTGRES if postgres else released.SQLITE:
            statement = sql.format(table=table, condition=condition, message=message)
            schema_editor.execute(statement, None)


def clear_placeholder_times(apps: Apps, _: object) -> None:
    waiting = apps.get_model("games", "Challenge").objects.exclude(event=None)
    waiting.filter(date__year=9000).update(date=None, opens_at=None, ends_at=None, closes_at=None)


class Migration(migrations.Migration):
    dependencies = [("events", "0008_plain_names"), ("games", "0008_history_indexes")]

    operations = [
        migrations.RunPython(released.thaw, released.freeze),
        migrations.RemoveConstraint("challenge", "one_daily_a_day"),
        migrations.RemoveConstraint("challenge", "one_challenge_a_round"),
        migrations.RemoveIndex("challenge", "dailies_by_date"),
        migrations.RenameField("challenge", "event_id", "event"),
        migrations.AlterField(
            "challenge",
            "event",
            models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="challenges",
                to="events.event",
            ),
        ),
        migrations.AlterField("challenge", "date", models.DateField(null=True)),
        migrations.AlterField("challenge", "opens_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "challenge",
            "ends_at",
            models.DateTimeField(null=True, help_text="Midnight: no ranked game begins later."),
        ),
        migrations.AlterField(
            "challenge",
            "closes_at",
            models.DateTimeField(
                null=True, db_index=True, help_text="The end of the grace period."
            ),
        ),
        migrations.AddConstraint(
            "challenge",
            models.UniqueConstraint(
                condition=Q(event=None), fields=("date", "ruleset"), name="one_daily_a_day"
            ),
        ),
        migrations.AddConstraint(
            "challenge",
            models.UniqueConstraint(fields=("event", "round"), name="one_challenge_a_round"),
        ),
        migrations.AddConstraint(
            "challenge",
            models.CheckConstraint(
                condition=~(Q(date=None) | Q(opens_at=None) | Q(ends_at=None) | Q(closes_at=None))
                | Q(event__isnull=False, date=None, opens_at=None, ends_at=None, closes_at=None),
                name="only_a_round_waits_for_its_times",
            ),
        ),
        migrations.AddIndex(
            "challenge", models.Index(fields=["event", "date"], name="dailies_by_date")
        ),
        migrations.RunPython(freeze, released.thaw),
        # Last, since Postgres alters no table whose changed rows have checks waiting.
        migrations.RunPython(clear_placeholder_times, migrations.RunPython.noop),
    ]
