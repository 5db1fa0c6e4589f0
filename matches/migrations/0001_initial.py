import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import matches.duels.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0010_batches_duels_and_dates"),
        ("leaderboards", "0008_kept_places_and_season_choices"),
        ("players", "0007_identities"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Draw",
            fields=[
                ("monday", models.DateField(primary_key=True, serialize=False)),
                (
                    "first_day",
                    models.DateField(
                        help_text="Later than Monday in a league that had no divisions."
                    ),
                ),
                ("tiers", models.PositiveSmallIntegerField()),
                (
                    "plan",
                    models.JSONField(
                        help_text="Each division's players, until all are seated.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchDay",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                (
                    "rulesets",
                    models.JSONField(help_text="Of its deals, void or not. Empty on a day off."),
                ),
                (
                    "totals",
                    models.JSONField(
                        help_text="Points to number of players, for the field's median."
                    ),
                ),
                ("done_up_to_match", models.BigIntegerField(default=0)),
                ("is_decided", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Redecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("player_id", models.BigIntegerField(null=True)),
                ("done_up_to_match", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="TeamRecount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=32)),
                ("name_key", models.CharField(max_length=255, unique=True)),
            ],
            options={
                "ordering": ["name_key"],
            },
        ),
        migrations.CreateModel(
            name="TeamTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "millionths",
                    models.BigIntegerField(help_text="Of a point, so that sums are exact."),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to="matches.team",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("date", "team"), name="one_total_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="From 1, at the top.")),
                ("tier", models.PositiveSmallIntegerField()),
                ("has_ended", models.BooleanField(default=False)),
                (
                    "draw",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="divisions",
                        to="matches.draw",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("draw", "number"), name="one_number_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="Cup",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "is_public",
                    models.BooleanField(help_text="The whole league's, which staff start."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("first_day", models.DateField()),
                ("seeds", models.JSONField(help_text="Its players' ids, the top seed first.")),
                (
                    "is_due",
                    models.BooleanField(
                        default=False, help_text="Its rounds have yet to follow a change."
                    ),
                ),
                (
                    "ended_on",
                    models.DateField(
                        help_text="The day of its final, once that is decided.", null=True
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cups",
                        to="players.group",
                    ),
                ),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="cups_started",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="cups_won",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["group", "created_at"], name="cups_by_group"),
                    models.Index(
                        condition=models.Q(("is_due", True)), fields=["id"], name="cups_due"
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("ended_on", None), ("winner", None)),
                            models.Q(("ended_on__isnull", False), ("winner__isnull", False)),
                            _connector="OR",
                        ),
                        name="a_cup_ends_with_a_winner",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("duel", "Duel"), ("division", "Division"), ("cup", "Cup")],
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("decided", "Decided"), ("void", "Void")],
                        db_default="open",
                        default="open",
                        max_length=7,
                    ),
                ),
                ("day", models.DateField(help_text="Its match day, or the day that a duel began.")),
                (
                    "round",
                    models.PositiveSmallIntegerField(help_text="In a cup, from 1.", null=True),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(
                        help_text="In its round, from 0 at the top.", null=True
                    ),
                ),
                ("first_points", models.PositiveSmallIntegerField(null=True)),
                (
                    "second_points",
                    models.FloatField(help_text="The field's median may end in a half.", null=True),
                ),
                (
                    "first_score",
                    models.PositiveSmallIntegerField(help_text="In a duel.", null=True),
                ),
                (
                    "second_score",
                    models.PositiveSmallIntegerField(help_text="In a duel.", null=True),
                ),
                ("first_forfeits", models.BooleanField(db_default=False, default=False)),
                ("second_forfeits", models.BooleanField(db_default=False, default=False)),
                (
                    "winning_side",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "First"), (2, "Second")], null=True
                    ),
                ),
                (
                    "cup",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="matches.cup",
                    ),
                ),
                (
                    "division",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="matches.division",
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(fields=["day", "id"], name="matches_by_day"),
                    models.Index(fields=["first", "day"], name="matches_by_first"),
                    models.Index(fields=["second", "day"], name="matches_by_second"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first", models.F("second")), _negated=True),
                        name="nobody_meets_themselves",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status", "decided"), ("winning_side", None), _connector="OR"
                        ),
                        name="only_a_decided_match_is_won",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("cup__isnull", False)),
                        fields=("cup", "round", "place"),
                        name="one_match_a_place",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("monday", models.DateField()),
                (
                    "next_tier",
                    models.PositiveSmallIntegerField(help_text="Set once, at the end.", null=True),
                ),
                (
                    "has_won",
                    models.BooleanField(
                        db_default=False, default=False, help_text="A void may alter it."
                    ),
                ),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.division",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "monday"), name="one_division_a_week")
                ],
            },
        ),
        migrations.CreateModel(
            name="TeamMember",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first_day",
                    models.DateField(help_text="Null while they may not compete.", null=True),
                ),
                ("last_day", models.DateField(null=True)),
                ("kept_points", models.JSONField(default=dict, help_text="By challenge.")),
                (
                    "kept_entrants",
                    models.JSONField(default=list, help_text="Their rows in final public events."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="team_memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="matches.team",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["last_day"], name="team_members_by_end")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("last_day", None)),
                        fields=("player",),
                        name="one_team_each",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("first_day__lte", models.F("last_day"))),
                        name="team_member_joins_then_leaves",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DuelLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=matches.duels.models.new_code, max_length=10, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField(default=matches.duels.models.new_deadline)),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_links",
                        to="leaderboards.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Duel",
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
                ("in_tally", models.BooleanField(default=True)),
                ("ends_at", models.DateTimeField(default=matches.duels.models.new_deadline)),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.challenge",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="duels",
                        to="games.deal",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.duel",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duels",
                        to="matches.duellink",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="duel_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DuelSide",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.attempt",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.deal",
                    ),
                ),
                (
                    "duel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="matches.duel",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_sides",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duel_sides",
                        to="leaderboards.submission",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "id"], name="duels_by_player"),
                    models.Index(fields=["rival", "player"], name="duels_by_pair"),
                    models.Index(
                        condition=models.Q(("result", None)),
                        fields=["player"],
                        name="duels_to_play",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deal", "player", "rival"), name="one_duel_a_deal"
                    )
                ],
            },
        ),
    ]
