"""Who may watch a topic: asked when they subscribe, and then again for all watchers at once."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.core.exceptions import ObjectDoesNotExist

from api.live.topics import Topic, Viewers, find_topic
from common import throttling
from common.db.sql import ids_among
from common.problems import Unauthorized
from players.membership import require_reader
from players.models import Token
from players.registration import refuse_inactive
from players.tokens import find_token


class Viewer(NamedTuple):
    token_id: int | None = None
    player_id: int | None = None


def admit(name: str, secret: str | None, address: str) -> tuple[Topic, Viewer]:
    """Raises a `Problem`. It counts against the same rate limits as a request."""
    if not (token := find_token(secret) if secret else None):
        throttling.ANONYMOUS_REQUESTS.spend(address)
        if secret:
            raise Unauthorized("invalid_token", "The token is unknown or revoked. Sign in again.")
        require_reader(None)
        return find_topic(name, None), Viewer()
    throttling.PLAYER_REQUESTS.spend(token.player_id)
    refuse_inactive(token.player)
    require_reader(token.player)
    return find_topic(name, token.player), Viewer(token.pk, token.player_id)


def no_longer_admitted(watching: Mapping[Topic, Collection[Viewer]]) -> dict[Topic, set[Viewer]]:
    """One statement for all tokens, and at most a few for each topic."""
    tokens = {viewer.token_id for viewers in watching.values() for viewer in viewers}
    of_members = Token.objects.filter(player__is_banned=False, player__left_at=None)
    good_tokens = ids_among(of_members, tokens)
    with suppress(Unauthorized):
        require_reader(None)
        good_tokens.add(None)
    refused = {}
    for topic, viewers in watching.items():
        players: Viewers = set()
        with suppress(ObjectDoesNotExist):
            players = topic.still_open_to({viewer.player_id for viewer in viewers})
        refused[topic] = {
            viewer
            for viewer in viewers
            if viewer.token_id not in good_tokens or viewer.player_id not in players
        }
    return refused
