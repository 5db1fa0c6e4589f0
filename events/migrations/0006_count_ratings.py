"""Fill the boards of ratings, and take entrants whose results are all void off their events'."""

from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, F, OuterRef


def slots(points: int, levels: int, level_size: int) -> list[int]:
    """As `RankCounts` has them."""
    return [n * level_size + (points >> n * 6) for n in range(levels)]


def count_ratings(apps: Apps, schema_editor: object) -> None:
    Rating, Tally, Count = (
        apps.get_model("events", name) for name in ("Rating", "RatingTally", "RatingCount")
    )
    listed = Rating.objects.filter(
        races__gt=0, player__is_hidden=False, player__is_banned=False, player__is_bot=False
    )
    listed.update(counted=F("rating"))
    for game in set(listed.values_list("game", flat=True)):
        ratings = listed.filter(game=game).values_list("rating", flat=True)
        tally = Tally.objects.create(game=game, players=len(ratings))
        counts = Counter(slot for each in ratings for slot in slots(each + (1 << 15), 3, 1 << 16))
        Count.objects.bulk_create(
            Count(tally=tally, slot=slot, players=players) for slot, players in counts.items()
        )


def unlist_void_entrants(apps: Apps, schema_editor: object) -> None:
    """They shared the last place, so nobody's rank changes."""
    Entrant, Tally, Count = (
        apps.get_model("events", name) for name in ("Entrant", "EventTally", "EntrantCount")
    )
    results = apps.get_model("leaderboards", "Submission").objects.filter(
        ranked=True, player=OuterRef("player"), challenge__event_id=OuterRef("event")
    )
    voided = Entrant.objects.filter(
        Exists(results), ~Exists(results.exclude(status="void")), total=2047
    )
    last_place, one_fewer = slots((1 << 36) - 1, 7, 1 << 47), F("players") - 1
    for pk, event in list(voided.values_list("pk", "event")):
        Entrant.objects.filter(pk=pk).update(total=None)
        Tally.objects.filter(event=event).update(players=one_fewer)
        Count.objects.filter(tally__event=event, slot__in=last_place).update(players=one_fewer)


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0005_replayed_ratings"),
        ("leaderboards", "0007_unchecked_standing_keys"),
    ]

    operations = [
        migrations.RunPython(count_ratings, migrations.RunPython.noop),
        migrations.RunPython(unlist_void_entrants, migrations.RunPython.noop),
    ]
