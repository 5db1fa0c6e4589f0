from common.jobs.queues import Task

CLOSE_GAMES = Task("play.tasks.close_games", queue="verify", sweep_seconds=10)
RUN_EVENTS = Task("play.tasks.run_events", queue="verify", sweep_seconds=1)
SETTLE_DUELS = Task("play.tasks.settle_duels", queue="verify", sweep_seconds=2)
