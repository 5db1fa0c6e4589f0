from common.jobs.queues import Task

VERIFY = Task("leaderboards.tasks.verify_submissions", queue="verify", sweep_seconds=5)
UPDATE_STANDINGS = Task("leaderboards.tasks.update_standings", queue="verify", sweep_seconds=5)
RECOUNT = Task("leaderboards.tasks.recount_challenges", queue="verify", sweep_seconds=10)
WRITE_REVIEWS = Task("leaderboards.tasks.write_reviews", queue="review", sweep_seconds=10)
WRITE_HARD_REVIEWS = Task("leaderboards.tasks.write_hard_reviews", queue="deals", sweep_seconds=10)
BACKFILL = Task("leaderboards.tasks.backfill_standings", queue="verify", sweep_seconds=10)
CLOSE_DAYS = Task("leaderboards.tasks.close_days", queue="verify", sweep_seconds=10)
REPLAY_RATINGS = Task("events.tasks.replay_ratings", queue="verify", sweep_seconds=10)
