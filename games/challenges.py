"""What players may know of the schedule. A future day looks exactly like an empty one."""

from collections.abc import Iterable
from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from cardrules.cards import Deck
from common.caching import CachedForASecond
from common.db.prepared import Prepared
from common.problems import Conflict, NotFound
from games.models import Attempt, Challenge, Deal
from games.schedule import day_among
from games.visibility import may_see
from league.settings import local_date, ruleset_order
from players.models import Player


def find_challenge(slug: str, viewer: Player | None) -> Challenge:
    challenge = _with_slug.first(slug)
    if not (challenge and challenge.has_opened and may_see(challenge.event_id, viewer)):
        raise NotFound("challenge")
    return challenge


@Prepared
def _with_slug(slug: str) -> QuerySet[Challenge]:
    return Challenge.objects.select_related("deal").filter(slug=slug)


@CachedForASecond
def open_dailies() -> dict[str, Challenge]:
    """By slug, and shared between requests. A daily's deck never changes, and its par seldom."""
    running = Challenge.objects.daily().opened().filter(closes_at__gt=timezone.now())
    return {challenge.slug: challenge for challenge in running.select_related("deal")}


def challenges_on(day: date) -> list[Challenge]:
    return opened_dailies(date=day)


def todays_challenges() -> list[Challenge]:
    opened = opened_dailies(date__gte=(today := local_date()))
    day = day_among(opened, today)
    return [challenge for challenge in opened if challenge.date == day]


def opened_dailies(**dates: date | Iterable[str]) -> list[Challenge]:
    """In the league's order of rulesets."""
    opened = Challenge.objects.daily().opened().select_related("deal").filter(**dates)
    order = ruleset_order()
    return sorted(opened, key=lambda challenge: order.index(challenge.ruleset))


def sealed_by(deal: Deal) -> Challenge | None:
    """The challenge on this deck that has yet to close, if there is one.

    It goes by the cards, because practice can reach a curated deck by its number. A future
    daily seals nothing, as that would give it away. A round does from the moment it is dealt.
    """
    return _sealing_deck.first(" ".join(deal.deck), timezone.now())


@Prepared
def _sealing_deck(deck: str, now: datetime) -> QuerySet[Challenge]:
    return _sealing(now).filter(deal__deck=deck).order_by("pk")[:1]


def sealed_decks() -> QuerySet[Challenge, Deck]:
    return _sealing(timezone.now()).values_list("deal__deck", flat=True)


def _sealing(now: datetime) -> QuerySet[Challenge]:
    has_begun = Q(opens_at__lte=now) | Q(event__isnull=False)
    return Challenge.objects.filter(has_begun, Q(closes_at=None) | Q(closes_at__gt=now))


def is_duelling(player_id: int, deal: Deal) -> bool:
    """Whether they have yet to finish a duel's game on these cards."""
    return deal.deck in duelling_decks(player_id)


def duelling_decks(player_id: int) -> list[Deck]:
    return [deck for (deck,) in _duelling_on(player_id)]


@Prepared
def _duelling_on(player_id: int) -> QuerySet[Attempt, tuple[Deck]]:
    under_way = Attempt.objects.filter(player=player_id, in_duel=True, finished=False)
    return under_way.values_list("deal__deck")


def require_unsealed(deal: Deal, reader_id: int | None = None) -> None:
    """A challenge seals its deck for everyone, and a duel for the one who is playing it."""
    if challenge := sealed_by(deal):
        raise Conflict(
            "challenge_open",
            "This is not shown while the deal's challenge is open.",
            available_at=challenge.closes_at,
        )
    if reader_id and is_duelling(reader_id, deal):
        raise Conflict("duel_under_way", "There is no help on this deal until your duel is played.")


def has_seen(player_id: int, deal: Deal) -> bool:
    """Staff who were shown a deal ahead of the players do not rank on it."""
    return bool(_if_seen(player_id, deal.pk))


@Prepared
def _if_seen(player_id: int, deal_id: int) -> QuerySet[Deal, tuple[int]]:
    return Deal.objects.filter(pk=deal_id, seen_by=player_id).values_list("pk")
