from importlib import import_module

from django.apps import AppConfig


class WiringConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Here rather than in the package's __init__, so that `patience solve` needs no settings.
        import_module("config.celery")
