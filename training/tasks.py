from training import filling, queues


@queues.FILL_STOCKS.implement
def fill_stocks() -> bool:
    return filling.take_a_step()
