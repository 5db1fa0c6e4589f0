import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0002_webhook_names_and_stops"),
        ("notifications", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="has_divisions",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="about",
            field=models.CharField(
                blank=True, default="", help_text="Ids, no names.", max_length=80
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="delivery",
            name="kind",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddField(
            model_name="delivery",
            name="subscription",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="notifications.subscription",
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="webhook",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="league.webhook",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False), ("webhook", None)),
                fields=["due_at"],
                name="notifications_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(
                fields=("subscription", "kind", "about"), name="notify_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("subscription", None), ("webhook__isnull", False)),
                    models.Q(
                        ("expires_at__isnull", False),
                        ("subscription__isnull", False),
                        ("webhook", None),
                    ),
                    _connector="OR",
                ),
                name="one_recipient",
            ),
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("issuer", models.CharField(max_length=255)),
                ("client_id", models.CharField(max_length=255)),
                ("client_secret", models.CharField(max_length=1000)),
                (
                    "domain",
                    models.CharField(blank=True, help_text="Of a verified email.", max_length=253),
                ),
                ("group", models.CharField(blank=True, max_length=255)),
                (
                    "metadata",
                    models.JSONField(help_text="Its discovery document, as of the last save."),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="league",
            name="members_are_invited",
        ),
        migrations.AddField(
            model_name="league",
            name="sign_in_url",
            field=models.URLField(
                blank=True,
                help_text="The host site's page that makes an assertion.",
                max_length=500,
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="joining",
            field=models.CharField(
                choices=[
                    ("open", "Anyone"),
                    ("invitation", "Only those who are invited"),
                    (
                        "closed",
                        "Only those who sign in through your site or provider, or are on the roster",
                    ),
                ],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="provider",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="league.provider",
            ),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("reading", "public"),
                    models.Q(("joining", "open"), _negated=True),
                    _connector="OR",
                ),
                name="members_are_invited",
                violation_error_message="If only members may read, joining must be by invitation.",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="links",
            field=models.JSONField(blank=True, default=list, help_text="For the header."),
        ),
        migrations.AddField(
            model_name="league",
            name="sites",
            field=models.JSONField(
                blank=True, default=list, help_text="Origins that may frame the game."
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="stylesheet",
            field=models.TextField(blank=True, max_length=20000),
        ),
        migrations.RemoveIndex(
            model_name="feedentry",
            name="days_in_the_feed",
        ),
        migrations.AddField(
            model_name="webhook",
            name="bot_token",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="webhook",
            name="chat",
            field=models.CharField(
                blank=True, default="", help_text="Or chat/topic.", max_length=50
            ),
        ),
        migrations.AlterField(
            model_name="feedentry",
            name="type",
            field=models.CharField(
                choices=[
                    ("result.ranked", "Result Ranked"),
                    ("result.withdrawn", "Result Withdrawn"),
                    ("day.opened", "Day Opened"),
                    ("day.closed", "Day Closed"),
                    ("event.opened", "Event Opened"),
                    ("event.ended", "Event Ended"),
                    ("match.decided", "Match Decided"),
                    ("division.ended", "Division Ended"),
                    ("cup.started", "Cup Started"),
                    ("cup.ended", "Cup Ended"),
                    ("teams.scored", "Teams Scored"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="format",
            field=models.CharField(
                choices=[
                    ("json", "Signed JSON"),
                    ("slack", "Slack"),
                    ("discord", "Discord"),
                    ("telegram", "Telegram"),
                ],
                default="json",
                max_length=8,
            ),
        ),
        migrations.AddIndex(
            model_name="feedentry",
            index=models.Index(fields=["type", "id"], name="feed_by_type"),
        ),
    ]
