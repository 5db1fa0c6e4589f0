from common.jobs.leases import BATCH
from play import queues
from play.finishing import finish_overdue_games


@queues.CLOSE_GAMES.implement
def close_games() -> int:
    return finish_overdue_games(BATCH)
