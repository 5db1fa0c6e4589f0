from backup import queues
from backup.nightly import back_up_if_due


@queues.BACK_UP.implement()
def back_up() -> None:
    back_up_if_due()
