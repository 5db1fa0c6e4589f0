"""Settings, URLs, and the entry points for Celery, WSGI and the command."""
