"""Each task does one piece of work, then rings for itself, so that queues take turns."""

from celery import shared_task


@shared_task
def search_for_deals() -> None:
    """No search can be asked for yet."""


@shared_task
def raise_flags() -> None:
    """No result is screened yet."""
