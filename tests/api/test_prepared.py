"""A prepared queryset gives what the ORM gives."""

import pytest
from django.db.models import F
from django.utils import timezone

from common.db.prepared import Prepared
from games.models import Challenge
from leaderboards.models import Submission
from players.models import Player
from tests.support.league import add_results, make_challenge

pytestmark = pytest.mark.django_db


def fields_of(instance):
    return instance and [getattr(instance, each.attname) for each in instance._meta.concrete_fields]


def test_instances_have_their_relations_and_annotations(django_assert_num_queries):
    def results(slug, since, worst):
        found = Submission.objects.filter(
            challenge__slug=slug, submitted_at__lte=since, score__lte=worst, status="verified"
        )
        return found.select_related("deal", "attempt").annotate(twice=2 * F("score")).order_by("id")

    def seen(rows):
        return [(*map(fields_of, (each, each.deal, each.attempt)), each.twice) for each in rows]

    add_results(challenge := make_challenge(), [3, 4, 5])
    prepared = Prepared(results)
    for worst in (4, 5, 0):
        arguments = challenge.slug, timezone.now(), worst
        with django_assert_num_queries(1):
            found = seen(prepared(*arguments))
        assert found == seen(results(*arguments))
        assert len(found) == max(0, worst - 2)


def test_a_few_statements_serve_lists_of_every_length():
    built = []

    @Prepared
    def names(ids, but):
        built.append(ids)
        return (
            Player.objects.filter(pk__in=ids).exclude(name=but).order_by("pk").values_list("name")
        )

    ids = [Player.objects.create_user(f"player {n}").pk for n in range(8)]
    for length in range(9):
        assert names(ids[:length], "player 2") == [
            (f"player {n}",) for n in range(length) if n != 2
        ]
    assert len(built) == 4
    assert names.first(ids, "player 0") == ("player 1",)
    assert names.first([], "") is None


def test_no_row_has_too_large_an_id():
    assert Prepared(lambda id: Player.objects.filter(pk=id))(2**63) == []


def test_a_time_cannot_be_compiled_in():
    with pytest.raises(TypeError, match="time as an argument"):
        Prepared(Challenge.objects.opened)()
