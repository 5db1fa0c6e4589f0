from accounts import queues
from accounts.cleanup import remove_idle
from common.jobs.leases import BATCH


@queues.CLEAN_UP.implement
def clean_up() -> int:
    return remove_idle(BATCH)
