"""A worker deals an event's rounds as it does a daily: from a secret seed, with a proven par."""

import secrets

from django.utils import timezone

from cardrules.registry import RULESETS
from common.jobs.leases import work_on_next
from events.models import Event
from events.window import COUNTDOWN, set_window
from games.models import Origin
from games.schedule import create_challenge
from games.solving import pick_daily_deal
from leaderboards.ranking.locks import locked_event


def deal_in_turn() -> bool:
    """One round. Quick races go first, then hosts take turns. False if none was due."""
    dealt_a_race = work_on_next(Event, deal_next_round, host=None, starts_when_ready=True)
    return dealt_a_race or work_on_next(Event, deal_next_round)


def deal_next_round(event: Event) -> None:
    """Deal one, then send the host's other events to the back of the queue, and this one last."""
    dealt, asked = event.rounds.count(), (event.rulesets, event.difficulty)
    deal = pick_daily_deal(RULESETS[event.rulesets[dealt]], event.difficulty)
    deal.origin = Origin.EVENT
    if event.host_id:
        now = timezone.now()
        Event.objects.filter(host=event.host_id, due_at__lte=now).update(due_at=now)
    with locked_event(event.pk) as event:
        if event.is_cancelled or event.rounds.count() != dealt:  # or another worker got there first
            return
        if asked != (event.rulesets, event.difficulty):  # it was edited meanwhile
            return
        deal.save()
        slug = f"round-{secrets.token_hex(12)}"
        create_challenge(deal, slug=slug, event=event, round=dealt + 1)
        event.is_ready = dealt + 1 == len(event.rulesets)
        if not event.is_ready:
            event.run_again()
        else:
            event.due_at = None
            event.save(update_fields=["is_ready", "due_at"])
            soon = timezone.now() + COUNTDOWN
            set_window(event, soon if event.starts_when_ready else event.opens_at)
