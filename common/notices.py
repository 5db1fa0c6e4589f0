"""Tell the web processes that a topic has changed. A notice carries no data, and may be lost."""


def notify(*topics: str) -> None:
    """Once the transaction commits. A failure never reaches the caller."""
