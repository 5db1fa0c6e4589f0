"""What staff can do to an event, and its host cannot."""

from common.language import translate as _
from common.names import clean_label
from common.problems import Conflict
from events.models import MAX_NAME_LENGTH, Event
from leaderboards.ranking.locks import locked_event


def rename_event(event: Event, name: str) -> None:
    event.name = clean_label(name, MAX_NAME_LENGTH)
    with locked_event(event.pk):
        event.save(update_fields=["name"])


def stop_repeating(event: Event) -> None:
    """It still takes place, as the last of its series."""
    with locked_event(event.pk):
        if not Event.objects.filter(pk=event.pk, repeats_weekly=True).update(repeats_weekly=False):
            detail = _("It does not repeat. Once a weekly event opens, the next week's one does.")
            raise Conflict("not_repeating", detail)
