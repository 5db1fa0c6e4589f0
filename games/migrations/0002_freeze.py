"""Triggers that keep a deck, and a challenge that has opened, from changing by any path.

SQLite drops a table's triggers when a migration rebuilds the table. Such a migration must end by
running `freeze` again.
"""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

RULES = [
    ("games_deal", ["ruleset", "deck"], "TRUE", "The cards and ruleset of a deal cannot change."),
    (
        "games_challenge",
        ["slug", "date", "ruleset", "deal_id", "salt", "commitment", "opens_at"],
        "OLD.opens_at <= {now}",
        "A challenge that has opened cannot change.",
    ),
]

POSTGRES = [
    """CREATE FUNCTION {table}_frozen() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
       RAISE EXCEPTION '{message}' USING ERRCODE = 'integrity_constraint_violation'; END $$""",
    """CREATE TRIGGER {table}_frozen BEFORE UPDATE ON {table}
       FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION {table}_frozen()""",
]
SQLITE = [
    """CREATE TRIGGER {table}_frozen BEFORE UPDATE ON {table}
       FOR EACH ROW WHEN ({condition}) BEGIN SELECT RAISE(ABORT, '{message}'); END""",
]


def freeze(apps: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    thaw(apps, schema_editor)
    postgres = schema_editor.connection.vendor == "postgresql"
    now = "clock_timestamp()" if postgres else "strftime('%Y-%m-%d %H:%M:%f', 'now')"
    for table, columns, when, message in RULES:
        changed = " OR ".join(f"NEW.{column} <> OLD.{column}" for column in columns)
        condition = f"{when.format(now=now)} AND ({changed})"
        for sql in POSTGRES if postgres else SQLITE:
            schema_editor.execute(
                sql.format(table=table, condition=condition, message=message), None
            )


def thaw(apps: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    postgres = schema_editor.connection.vendor == "postgresql"
    drop = (
        "DROP FUNCTION IF EXISTS {}_frozen CASCADE"
        if postgres
        else "DROP TRIGGER IF EXISTS {}_frozen"
    )
    for table, *_ in RULES:
        schema_editor.execute(drop.format(table))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(freeze, thaw)]
