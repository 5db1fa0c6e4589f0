"""`Bell`, which 1.0.0 had in place of each app's `queues.py`."""

from enum import Enum

from common.jobs.queues import Task


class Bell(Enum):
    VERIFY = ("leaderboards.tasks.verify_submissions", "verify", 5)
    CLOSE = ("leaderboards.tasks.close_games", "verify", 10)
    RECOUNT = ("leaderboards.tasks.recount_challenges", "verify", 10)
    SOLVE = ("games.tasks.solve_deals", "hints", 10)
    HINT = ("games.tasks.answer_hints", "hints", 10)
    REVIEW = ("leaderboards.tasks.write_reviews", "review", 10)
    SCHEDULE = ("games.tasks.fill_schedule", "deals", 10)
    SEARCH = ("staff.tasks.search_for_deals", "deals", 10)
    FLAG = ("staff.tasks.raise_flags", "review", 60)
    CLEAN_UP = ("leaderboards.tasks.clean_up", "deals", 3600)

    def __init__(self, task: str, queue: str, sweep_seconds: int) -> None:
        self.task, self.queue, self.sweep_seconds = task, queue, sweep_seconds

    def ring(self) -> None:
        Task(*self.value).enqueue()
