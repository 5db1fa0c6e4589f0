"""Which rulesets get a deal every day, and in what order."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils import timezone

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.jobs.failures import for_each
from common.language import translate as _
from common.language import translate_lazy
from common.problems import Problem
from games.models import Challenge, PausedRuleset
from games.queues import FILL_SCHEDULE
from games.schedule import day_in_play, offer, running_rulesets
from leaderboards.models import Submission
from league.settings import change_league, ruleset_order
from players.models import Player
from staff import log
from staff.curation import days
from staff.models import Category


def set_running(running: Collection[Ruleset], by: Player | None) -> None:
    if not running:
        raise Problem("no_ruleset", _("At least one ruleset must run."))
    with days.locked_schedule():
        before = running_rulesets()
        for ruleset in RULESETS.values():
            if ruleset in before and ruleset not in running:
                PausedRuleset.objects.create(ruleset=ruleset.id, ran_until=day_in_play())
                log.record(by, Category.SCHEDULE, translate_lazy("Paused {game}", game=ruleset))
            elif ruleset in running and ruleset not in before:
                offer(ruleset)
                PausedRuleset.objects.filter(ruleset=ruleset.id).delete()
                log.record(by, Category.SCHEDULE, translate_lazy("Resumed {game}", game=ruleset))
        clear_paused()
        FILL_SCHEDULE.enqueue()


@transaction.atomic
def set_order(ruleset_ids: Sequence[str], by: Player | None) -> None:
    """Those that are left out follow the others."""
    before = ruleset_order()
    if (order := list(dict.fromkeys([*ruleset_ids, *before]))) != before:
        change_league(ruleset_order=order)
        names = [RULESETS[each] for each in order]
        summary = translate_lazy("Put the rulesets in this order: {names}", names=names)
        log.record(by, Category.SCHEDULE, summary)


def is_new_league() -> bool:
    """Until a day with a result has ended, nobody has a streak or a habit to lose."""
    ended = Challenge.objects.daily().filter(ends_at__lte=timezone.now())
    return not Submission.objects.filter(challenge__in=ended).exists()


def clear_paused() -> None:
    """Drop the coming automatic picks of paused rulesets. Days that staff chose stay.

    A new league drops today's too, if nobody has played them.
    Workers repeat this, since the scheduler may have been filling a day during the pause.
    """
    paused = PausedRuleset.objects.values("ruleset")
    unwanted = Challenge.objects.daily().filter(days.AUTOMATIC, ruleset__in=paused)
    coming = unwanted & days.changeable()
    unplayed = unwanted.opened().filter(
        ends_at__gt=timezone.now(), submissions=None, deal__attempts=None
    )
    drops_today = unplayed.exists() and is_new_league()
    if not (drops_today or coming.exists()):
        return
    with days.locked_schedule():
        for_each(coming, lambda challenge: days.take_off(challenge.date, challenge.ruleset))
        if drops_today:
            for_each(unplayed.select_related("deal"), drop_unplayed)


def drop_unplayed(challenge: Challenge) -> None:
    challenge.delete()  # the database refuses this if a game has begun meanwhile
    days.release(challenge.deal)
