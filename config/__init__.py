"""Wiring: settings, URLs, the Celery app and the `patience` command."""

import compat  # noqa: F401
