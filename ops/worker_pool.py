"""A Celery pool with a thread for each queue, so that one process can do for several workers.

No queue waits for another's task, and the solver searches without Python's global lock.
"""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency import thread


class ThreadPerQueue(thread.TaskPool):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._threads: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))

    def on_apply(self, target: Any, args: Any = None, *more: Any, **options: Any) -> Any:
        task_name = args[0]
        self.executor = self._threads[self.app.conf.task_routes[task_name]["queue"]]
        return super().on_apply(target, args, *more, **options)
