import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import league.models
import league.webhooks.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="FeedEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("result.ranked", "Result Ranked"),
                            ("result.withdrawn", "Result Withdrawn"),
                            ("day.closed", "Day Closed"),
                            ("event.opened", "Event Opened"),
                            ("event.ended", "Event Ended"),
                        ],
                        max_length=20,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("about", models.JSONField(help_text="The ids of what it is about.")),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("type", "day.closed")),
                        fields=["id"],
                        name="days_in_the_feed",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(default="Patience League", max_length=40)),
                ("welcome", models.TextField(blank=True, max_length=1000)),
                ("accent", models.CharField(blank=True, help_text="As #1a6b4a.", max_length=7)),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="Else each browser's own.", max_length=8
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True, help_text="An https: or mailto: link.", max_length=200
                    ),
                ),
                ("logo", models.BinaryField(help_text="A square PNG.", null=True)),
                ("logo_digest", models.CharField(blank=True, max_length=16)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("ruleset_order", models.JSONField(blank=True, default=list)),
                (
                    "joining",
                    models.CharField(
                        choices=[("open", "Anyone"), ("invitation", "Only those who are invited")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "reading",
                    models.CharField(
                        choices=[("public", "Anyone"), ("members", "Only members")],
                        default="public",
                        max_length=7,
                    ),
                ),
                (
                    "invitation",
                    models.CharField(default=league.models.new_invitation, max_length=12),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_league"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("reading", "public"), ("joining", "invitation"), _connector="OR"
                        ),
                        name="members_are_invited",
                        violation_error_message="If only members may read, joining must be by invitation.",
                    ),
                ],
            },
        ),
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
