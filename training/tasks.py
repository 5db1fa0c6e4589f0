from common.jobs.sweeps import earliest
from training import filling, queues
from training.models import Stock


@queues.FILL_STOCKS.implement(also_at=lambda: earliest(Stock.objects.all()))
def fill_stocks() -> bool:
    return filling.take_a_step()
