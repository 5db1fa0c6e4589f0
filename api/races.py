"""Races, the queue for a quick one, and ratings."""

from datetime import datetime
from typing import Any, TypedDict, cast
from uuid import UUID

from rest_framework import serializers

from api.base.idempotency import idempotent
from api.base.lists import ListJson
from api.base.requests import Request, Valid
from api.base.views import Created, PlayView, PublicView
from api.boards.forms import Paged
from api.boards.views import RankedPageJson, page_json
from api.challenges import RulesetField
from api.events.forms import DealSettings, Minutes
from api.events.shapes import EventJson, event_json
from cardrules.registry import RULESETS
from common.deleted import PlayerNameJson
from events.hosting import MAX_RACE_MINUTES
from events.lookup import find_event
from events.models import Rating
from events.races import matching, racing
from leaderboards.boards.profiles import find_player
from leaderboards.boards.ratings import is_provisional, ratings_board
from players.models import Player

GAMES = list(dict.fromkeys(ruleset.game for ruleset in RULESETS.values()))
HISTORY_SHOWN = 100


class QuickRace(serializers.Serializer[Any]):
    ruleset = RulesetField()


class NewRace(QuickRace, DealSettings):
    minutes = Minutes(MAX_RACE_MINUTES, default=racing.MINUTES)


class RatingsQuery(Paged):
    game = serializers.ChoiceField(GAMES, default=GAMES[0], help_text="A ruleset's `game`.")


class QueueJson(TypedDict):
    """`event` is my race, which starts by itself. It is null until I am matched, and afterwards."""

    event: UUID | None
    waiting: bool


class RatingJson(TypedDict):
    rating: int
    races: int
    provisional: bool


class RatingRowJson(RatingJson):
    rank: int
    player: PlayerNameJson


class RatingsJson(RankedPageJson):
    results: list[RatingRowJson]
    me: RatingRowJson | None


class RatedRaceJson(TypedDict):
    at: datetime
    before: int
    after: int


class GameRatingJson(RatingJson):
    """`history` has the latest 100 races, oldest first."""

    game: str
    history: list[RatedRaceJson]


def queue_json(player: Player) -> QueueJson:
    waiting = matching.is_waiting(player)  # first, so that a match between the reads is not missed
    race = matching.matched_race(player)
    return {"event": race, "waiting": waiting and not race}


class RacesView(PlayView):
    @idempotent
    def post(self, request: Request, body: Valid[NewRace]) -> Created[EventJson]:
        """Make a race, with me as its host and first entrant. It waits for me to start it."""
        race = racing.host_race(request.caller, request.address, **body)
        return Created(event_json(race.pk, request.caller))


class RematchView(PlayView):
    def post(self, request: Request, id: UUID) -> EventJson:
        """The next race with the same rivals. Whoever asks first makes it, and is its host."""
        player = request.caller
        race = racing.rematch(player, request.address, find_event(id, player))
        return event_json(race.pk, player)


class QueueView(PlayView):
    def get(self, request: Request) -> QueueJson:
        """Whether I have been matched."""
        return queue_json(request.caller)

    def post(self, request: Request, body: Valid[QuickRace]) -> QueueJson:
        """Ask for a quick race. After 10 seconds alone, the rivals are house players."""
        matching.join_queue(request.caller, request.address, **body)
        return queue_json(request.caller)

    def delete(self, request: Request) -> QueueJson:
        """Stop waiting. If I was matched a moment before, the reply names that race."""
        matching.leave_queue(request.caller)
        return queue_json(request.caller)


class RatingsView(PublicView):
    def get(self, request: Request, query: Valid[RatingsQuery]) -> RatingsJson:
        """One game's ratings, from quick races among people."""
        board = ratings_board(query["game"])
        return cast(RatingsJson, page_json(request, query, board, board.row_of(request.visitor)))


class PlayerRatingsView(PublicView):
    def get(self, request: Request, id: int) -> ListJson[GameRatingJson]:
        """A player's rating in each game that they have raced, with its history."""
        ratings = find_player(id, request.visitor).ratings.exclude(races=0).order_by("game")
        return {"results": [_game_rating_json(each) for each in ratings]}


def _game_rating_json(rating: Rating) -> GameRatingJson:
    latest = rating.changes.exclude(after=None).order_by("-id")[:HISTORY_SHOWN]
    return GameRatingJson(
        game=rating.game,
        rating=rating.rating,
        races=rating.races,
        provisional=is_provisional(rating.races, rating.newcomer_races),
        history=cast(list[RatedRaceJson], list(latest.values("at", "before", "after"))[::-1]),
    )
