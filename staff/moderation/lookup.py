"""Finding what a moderator looks at. A player is found among a million by index alone."""

from django.db.models import Q, QuerySet

from cardrules.cards import FULL_DECK
from common.names import name_key
from common.problems import NotFound
from games.models import Challenge
from leaderboards.boards.day import DayBoard
from leaderboards.models import Division
from players.models import Player
from staff.models import Action, Category


def accounts() -> QuerySet[Player]:
    """Every player but the house's, which staff neither list nor moderate."""
    return Player.objects.filter(is_house=False)


def players_like(text: str, limit: int) -> list[Player]:
    """The player of that number, then those whose names begin with it."""
    numbered = accounts().filter(pk=int(text)) if text.isdecimal() else []
    key = name_key(text)
    # A range can use the index of names on both databases. LIKE cannot.
    following = accounts().filter(name_key__gte=key).order_by("name_key")[:limit]
    named = [player for player in following if player.name_key.startswith(key)]
    return list(dict.fromkeys([*numbered, *named]))


def removed_players() -> QuerySet[Player]:
    """Hidden, banned or shut out by a moderator."""
    moderated = Action.objects.filter(category=Category.PLAYER).values("subject_id")
    off = Q(is_hidden=True) | Q(is_banned=True) | Q(left_at__isnull=False)
    return accounts().filter(off, pk__in=moderated).order_by("name_key")


def opened_challenge(slug: str) -> Challenge:
    """A daily, or a round of any event."""
    if not (challenge := Challenge.objects.opened().filter(slug=slug).first()):
        raise NotFound("challenge")
    return challenge


def board_of(challenge: Challenge, division: Division) -> DayBoard:
    """Unlike `day_board`, even of an event to which the viewer is not invited."""
    stored = challenge.boards.filter(division=division).first()
    if challenge.is_void or not stored:
        return DayBoard(challenge.pk, division.value, worst_score=-1, revision=None, histogram={})
    histogram = dict(sorted((int(score), count) for score, count in stored.histogram.items()))
    return DayBoard(challenge.pk, division.value, len(FULL_DECK), stored.revision, histogram)
