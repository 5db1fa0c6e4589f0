"""Wiring: settings, URLs, the Celery app and the `patience` command."""
