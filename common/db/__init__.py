"""Plain SQL for the hot paths, and the Postgres backend that makes it quick."""
