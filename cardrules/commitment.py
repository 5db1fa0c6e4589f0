import hashlib

from cardrules.cards import Deck


def commit_to(deck: Deck, salt: str) -> str:
    """The hash that a challenge publishes on opening: SHA-256 of `SALT:JD 2D 9H …`, in hex."""
    return hashlib.sha256(f"{salt}:{' '.join(deck)}".encode()).hexdigest()
