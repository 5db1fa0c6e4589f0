"""A finished game keeps its time. One under way takes its present position as its best."""

from datetime import timedelta

from django.apps.registry import Apps
from django.db import migrations, models

import games.fields
from cardrules.registry import RULESETS
from cardrules.replay import replay


def keep_present_positions(apps: Apps, schema_editor: object) -> None:
    """Only the time of its last move is known, so each score so far is dated then."""
    attempts = apps.get_model("games", "Attempt").objects
    for attempt in attempts.filter(finished=False).select_related("deal").iterator():
        game = replay(RULESETS[attempt.deal.ruleset], attempt.deal.deck, attempt.moves)
        gained = game.positions[attempt.start_ply].score - game.score
        elapsed = (attempt.scored_at or attempt.played_at) - attempt.started_at
        attempts.filter(pk=attempt.pk).update(
            best_score=game.score,
            best_moves=game.moves,
            score_times=[str(elapsed // timedelta(milliseconds=1))] * gained,
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0006_start_ply_and_target")]

    operations = [
        migrations.RenameField(model_name="attempt", old_name="moved_at", new_name="scored_at"),
        migrations.AlterField(
            model_name="attempt",
            name="scored_at",
            field=models.DateTimeField(
                help_text="When the score that counts was first reached. Null until a move.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="best_score",
            field=models.PositiveSmallIntegerField(
                help_text="May be null before any step.", null=True
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="best_moves",
            field=games.fields.WordsField(
                blank=True, default=tuple, help_text="The line that first reached it."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="score_times",
            field=games.fields.WordsField(
                blank=True,
                default=tuple,
                help_text="Milliseconds from the start to each new best score, one point at a time.",
            ),
        ),
        migrations.RemoveIndex(model_name="attempt", name="ranked_attempts_under_way"),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("finished", False), ("ranked", True)),
                fields=["challenge", "best_score", "scored_at", "player"],
                name="ranked_attempts_under_way",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("finished", True), ("ranked", True)),
                fields=["challenge", "score", "scored_at", "player"],
                name="ranked_attempts_finished",
            ),
        ),
        migrations.RunPython(keep_present_positions, migrations.RunPython.noop),
    ]
