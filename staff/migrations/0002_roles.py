"""The two ready-made roles.

Django creates permissions only after the last migration, so this one creates the two that it needs.
"""

from django.apps.registry import Apps
from django.db import migrations

GROUPS = {"Curators": "curate", "Moderators": "moderate"}


def create_roles(apps: Apps, schema_editor: object) -> None:
    descriptions = dict(apps.get_model("staff", "Action")._meta.permissions)
    content_type, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
        app_label="staff", model="action"
    )
    for name, codename in GROUPS.items():
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=content_type, codename=codename, defaults={"name": descriptions[codename]}
        )
        group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=name)
        group.permissions.add(permission)


def remove_roles(apps: Apps, schema_editor: object) -> None:
    apps.get_model("auth", "Group").objects.filter(name__in=GROUPS).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("staff", "0001_initial"),
    ]
    operations = [migrations.RunPython(create_roles, remove_roles)]
