"""Which rulesets get a deal every day."""

from collections.abc import Collection

from cardrules.registry import RULESETS
from cardrules.ruleset import Ruleset
from common.problems import Problem
from games.models import PausedRuleset
from games.queues import FILL_SCHEDULE
from games.schedule import running_rulesets
from players.models import Player
from staff import log
from staff.curation import days
from staff.models import Topic


def set_running(running: Collection[Ruleset], by: Player | None) -> None:
    if not running:
        raise Problem("no_ruleset", "At least one ruleset must run.")
    with days.changing_schedule():
        before = running_rulesets()
        for ruleset in RULESETS.values():
            if ruleset in before and ruleset not in running:
                PausedRuleset.objects.create(ruleset=ruleset.id)
                log.record(by, Topic.SCHEDULE, f"Paused {ruleset.name}")
            elif ruleset in running and ruleset not in before:
                PausedRuleset.objects.filter(ruleset=ruleset.id).delete()
                log.record(by, Topic.SCHEDULE, f"Resumed {ruleset.name}")
        clear_paused()
        FILL_SCHEDULE.enqueue()


def clear_paused() -> None:
    """Drop the coming automatic picks of paused rulesets. Days that staff chose stay.

    Workers repeat this, since the scheduler may have been filling a day during the pause.
    """
    paused = PausedRuleset.objects.values("ruleset")
    unwanted = days.changeable().filter(days.AUTOMATIC, ruleset__in=paused)
    if not unwanted.exists():
        return
    with days.changing_schedule():
        for challenge in unwanted.select_related("deal"):
            days.vacate(challenge.date, challenge.ruleset)
            days.release(challenge.deal)
