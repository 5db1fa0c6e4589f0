from matches import queues
from matches.settling import settle_next


@queues.SETTLE.implement
def settle_matches() -> bool:
    return settle_next()
