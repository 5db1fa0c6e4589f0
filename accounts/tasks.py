from accounts import queues
from accounts.cleanup import remove_idle
from accounts.history import continue_change
from accounts.models import PendingChange
from common.jobs.leases import BATCH, work_on_next
from common.jobs.sweeps import earliest


@queues.CLEAN_UP.implement()
def clean_up() -> int:
    return remove_idle(BATCH)


@queues.CONTINUE_CHANGES.implement(only_at=lambda: earliest(PendingChange.objects.all()))
def continue_changes() -> bool:
    return work_on_next(PendingChange, continue_change)
