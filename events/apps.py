from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        """The apps below cannot import this one, so it registers what they need to ask it."""
        from events import feed, lookup
        from games.visibility import EVENT_RULES
        from league.models import FeedType
        from notifications.feed import DESCRIBE

        EVENT_RULES.append(lookup.may_see_event)
        DESCRIBE[FeedType.EVENT_OPENED] = DESCRIBE[FeedType.EVENT_ENDED] = feed.describe_events
