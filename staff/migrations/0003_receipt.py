from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("staff", "0002_roles")]
    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.TextField()),
                ("message", models.TextField()),
                ("at", models.DateTimeField(default=timezone.now)),
            ],
        )
    ]
