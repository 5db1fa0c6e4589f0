from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        from leaderboards.feed import describe_days, describe_results
        from league.models import FeedType
        from notifications.feed import DESCRIBE

        DESCRIBE[FeedType.RESULT_RANKED] = DESCRIBE[FeedType.RESULT_WITHDRAWN] = describe_results
        DESCRIBE[FeedType.DAY_CLOSED] = describe_days
