"""Give stored names their new keys. Of two that now count as the same, the later gets none, and
signs in by its exact name as before."""

from django.apps.registry import Apps
from django.db import migrations

from players.names import is_guest_name, skeleton, spelling_key


def fill(apps: Apps, schema_editor: object) -> None:
    players = apps.get_model("players", "Player").objects
    spellings, skeletons = set(), set()
    for pk, name in players.order_by("id").values_list("id", "name"):
        if is_guest_name(name):
            continue
        spelling, shape = spelling_key(name), skeleton(name)
        players.filter(pk=pk).update(
            spelling_key=None if spelling in spellings else spelling,
            skeleton=None if shape in skeletons else shape,
        )
        spellings.add(spelling)
        skeletons.add(shape)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_keys_codes_and_scopes")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
