"""What players may know of the schedule. A future day looks exactly like an empty one."""

from datetime import date, datetime

from django.utils import timezone

from cardrules.registry import RULESETS
from common.problems import Conflict, NotFound
from games.models import Challenge, Deal


def find_challenge(slug: str) -> Challenge:
    if not (
        challenge := Challenge.objects.opened().select_related("deal").filter(slug=slug).first()
    ):
        raise NotFound("challenge")
    return challenge


def challenges_on(day: date) -> list[Challenge]:
    return _opened(date=day)


def todays_challenges() -> list[Challenge]:
    """Or tomorrow's, if they opened before the time zone was moved west."""
    opened = _opened(date__gte=timezone.localdate())
    latest = max((challenge.date for challenge in opened), default=None)
    return [challenge for challenge in opened if challenge.date == latest]


def _opened(**dates: date) -> list[Challenge]:
    opened = Challenge.objects.opened().select_related("deal").filter(**dates)
    return sorted(opened, key=lambda challenge: list(RULESETS).index(challenge.ruleset))


def sealed_until(deal: Deal) -> datetime | None:
    """When the challenge now being played on this deck closes, if there is one.

    It goes by the cards, because practice can reach a curated deck by its number.
    """
    running = Challenge.objects.opened().filter(closes_at__gt=timezone.now(), deal__deck=deal.deck)
    return running.values_list("closes_at", flat=True).first()


def require_unsealed(deal: Deal) -> None:
    if closes_at := sealed_until(deal):
        raise Conflict(
            "challenge_open",
            "This is not shown while the deal's challenge is open.",
            available_at=closes_at,
        )


def has_seen(player_id: int, deal: Deal) -> bool:
    """Staff who were shown a deal ahead of the players do not rank on it."""
    return deal.seen_by.filter(pk=player_id).exists()
