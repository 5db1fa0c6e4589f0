from common.jobs.queues import Task

# A released task keeps its name wherever its code lives.
CLOSE_GAMES = Task("leaderboards.tasks.close_games", queue="verify", sweep_seconds=10)


RUN_EVENTS = Task("play.tasks.run_events", queue="verify", sweep_seconds=1)
