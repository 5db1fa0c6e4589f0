"""Bodies and queries that several routes take."""
