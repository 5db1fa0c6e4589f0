from common.jobs.failures import run_steps
from matches import queues
from matches.settling import settle_next
from matches.teams.totals import recount_next_day, store_next_day


@queues.SETTLE.implement()
def settle_matches() -> bool:
    return settle_next()


@queues.SCORE_TEAMS.implement()
def score_teams() -> bool:
    return run_steps(store_next_day, recount_next_day)
