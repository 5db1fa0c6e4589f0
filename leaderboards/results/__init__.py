"""A finished game: submitted, verified, reviewed and, if need be, moderated."""
