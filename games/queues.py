from common.jobs.queues import Task

FILL_SCHEDULE = Task("games.tasks.fill_schedule", queue="deals", sweep_seconds=10)
SOLVE_DEALS = Task("games.tasks.solve_deals", queue="hints", sweep_seconds=10)
ANSWER_HINTS = Task("games.tasks.answer_hints", queue="hints", sweep_seconds=10)
SOLVE_HARD_POSITIONS = Task("games.tasks.solve_hard_positions", queue="deals", sweep_seconds=10)
