"""What the database keeps true of a round."""

from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import ProtectedError
from django.utils import timezone

from common.problems import Conflict
from events.models import Event
from games.challenges import require_unsealed, sealed_decks
from games.models import Challenge
from tests.support.events import make_event, open_event, round_of
from tests.support.league import make_challenge

pytestmark = pytest.mark.django_db

NO_TIMES = dict.fromkeys(["date", "opens_at", "ends_at", "closes_at"])


def change_now(**changes):
    Challenge.objects.update(**changes)
    connection.check_constraints()


def refused(match, **changes):
    with pytest.raises(IntegrityError, match=match), transaction.atomic():
        change_now(**changes)


def test_a_round_has_no_times_and_is_sealed_until_its_event_starts(player, clock):
    event = make_event(player, player)
    waiting = round_of(event)
    assert Challenge.objects.values(*NO_TIMES).get() == NO_TIMES
    assert not any([waiting.has_opened, waiting.has_ended, waiting.has_closed])
    assert list(sealed_decks()) == [waiting.deal.deck]
    with pytest.raises(Conflict):
        require_unsealed(waiting.deal)
    player.get(f"/challenges/{waiting.slug}", expect=404)
    refused("waits_for_its_times", opens_at=timezone.now())

    open_event(player, event, clock)
    assert player.get(f"/challenges/{waiting.slug}")["date"] == timezone.localdate().isoformat()


def test_a_daily_must_have_times(clock):
    make_challenge()  # in a year that the database's own clock has yet to reach
    refused("waits_for_its_times", **NO_TIMES)


def test_a_round_needs_its_event(player):
    make_event(player)
    refused("foreign key", event=uuid4())
    with pytest.raises(ProtectedError):
        Event.objects.all().delete()


def test_a_round_that_has_opened_keeps_its_times_and_its_event(player, clock):
    clock.move_to("2020-01-01")  # the trigger goes by the database's own clock
    open_event(player, make_event(player, player), clock)
    for changes in (NO_TIMES, {"event": None}, {"round": 2}):
        refused("cannot change", **changes)
