"""Django's Postgres backend, with two savings on hot paths."""
