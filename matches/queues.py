from common.jobs.queues import Task

# Not on `verify`: a large draw reads for some seconds, and no rank should wait for it.
SETTLE = Task("matches.tasks.settle_matches", queue="review", sweep_seconds=10)
SCORE_TEAMS = Task("matches.tasks.score_teams", queue="review", sweep_seconds=5)
