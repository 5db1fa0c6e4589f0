from celery import shared_task
from django.conf import settings


@shared_task
def purge_embedded_broker() -> None:
    if not settings.REDIS_URL:
        from config import embedded_broker

        embedded_broker.purge_delivered()
