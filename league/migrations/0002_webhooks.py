import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import league.webhooks.models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "address",
                    models.CharField(
                        max_length=1000, validators=[league.webhooks.models.validate_address]
                    ),
                ),
                (
                    "secret",
                    models.CharField(default=league.webhooks.models.new_secret, max_length=50),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("json", "Signed JSON"),
                            ("slack", "Slack"),
                            ("discord", "Discord"),
                        ],
                        default="json",
                        max_length=7,
                    ),
                ),
                ("types", models.JSONField(help_text="Those of the feed's types that it sends.")),
                ("is_on", models.BooleanField(default=True)),
                (
                    "cursor",
                    models.BigIntegerField(
                        default=0, help_text="The last feed entry that it has seen."
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="webhook_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
                ),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("key", models.UUIDField(default=uuid.uuid4, editable=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("delivered", "Delivered"),
                            ("failed", "Failed"),
                            ("skipped", "Skipped"),
                        ],
                        default="pending",
                        max_length=9,
                    ),
                ),
                (
                    "queued_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("tried_at", models.DateTimeField(blank=True, null=True)),
                (
                    "reply",
                    models.TextField(
                        blank=True, help_text="To the last try, or why there was none."
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        help_text="None in a test.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.feedentry",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="league.webhook",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["webhook", "due_at", "id"],
                        name="deliveries_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("webhook", "entry"), name="one_delivery_an_entry"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("due_at__isnull", False), ("status", "pending")),
                            models.Q(
                                models.Q(("status", "pending"), _negated=True),
                                ("due_at__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="pending_deliveries_are_due",
                    ),
                ],
            },
        ),
    ]
