from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        """The apps below cannot import this one, so it registers what they need to ask it."""
        from events import feed, lookup, ranking
        from events.races import rating_board
        from games.visibility import EVENT_RULES
        from leaderboards.ranking.ledger import ON_ROUND_RESULTS
        from leaderboards.ranking.rebuild import MORE_CHECKS
        from league.models import FeedType
        from notifications.feed import DESCRIBE

        EVENT_RULES.append(lookup.may_see_event)
        ON_ROUND_RESULTS.append(ranking.rerank)
        MORE_CHECKS.extend([ranking.checks, rating_board.checks])
        DESCRIBE[FeedType.EVENT_OPENED] = DESCRIBE[FeedType.EVENT_ENDED] = feed.describe_events
