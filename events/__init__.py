"""Contests with a winner. Each round of an event is a challenge, and a race is a short event."""
