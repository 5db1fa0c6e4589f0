"""The league's feed. Webhooks send the same entries."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, TypedDict, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from api.base.lists import Limited
from api.base.requests import Request, validated
from api.base.schema import Component
from api.base.views import PublicView
from api.events.shapes import EventKind
from api.submissions import BoardName
from common.db.ids import LARGEST_ID
from common.deleted import PlayerNameJson, PlayerOrDeletedJson
from common.urls import requested_url
from league.models import FeedType
from matches.describing import MatchJson
from matches.divisions.describing import DivisionTableJson
from matches.teams.standings import TeamPlaceJson
from notifications import feed


@extend_schema_field({"oneOf": [{"type": "integer", "minimum": 0}, {"const": "latest"}]})
class FeedCursor(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        return feed.last_id() if data == "latest" else super().to_internal_value(data)


class FeedQuery(Limited):
    cursor = FeedCursor(
        min_value=0,
        max_value=LARGEST_ID,
        default=0,
        error_messages={"invalid": "Give a whole number, or latest."},
        help_text="From `next`, or the last id seen. `latest` passes over all that has happened.",
    )
    type = serializers.ListField(
        child=serializers.ChoiceField(FeedType.values),
        required=False,
        help_text="Only entries of these types. Repeat it, or separate them with commas.",
    )


class ResultDataJson(TypedDict):
    """`player` and what follows it are null while the result is on no board."""

    submission: int
    challenge: str
    date: date
    ruleset: str
    par: int | None
    after_close: bool
    player: PlayerNameJson | None
    board: BoardName | None
    score: int | None
    points: int | None
    rank: int | None


class _Place(TypedDict):
    rank: int
    player: PlayerOrDeletedJson | None  # null in a webhook that names nobody


class DayPlaceJson(_Place):
    points: int
    games: int


class EventPlaceJson(_Place):
    over_par: int
    bot: bool
    house: bool


class OpenedDayDataJson(TypedDict):
    date: date
    challenges: list[str]


class DayDataJson(OpenedDayDataJson):
    players: int
    podium: list[DayPlaceJson]
    podium_more: int


class TeamsDataJson(TypedDict):
    """`teams` has the day's first three places."""

    date: date
    teams: list[TeamPlaceJson]


class EventDataJson(TypedDict):
    event: UUID
    name: str
    kind: EventKind
    opens_at: datetime | None
    closes_at: datetime | None
    cancelled: bool
    entrants: int
    podium: list[EventPlaceJson]
    podium_more: int


class CupDataJson(TypedDict):
    """`player` is the winner, in `cup.ended`."""

    cup: UUID
    name: str
    players: int
    first_day: date
    player: PlayerOrDeletedJson | None


class _Entry(TypedDict):
    id: int
    at: datetime
    url: str


class ResultEntryJson(_Entry):
    type: Literal["result.ranked", "result.withdrawn"]
    data: ResultDataJson


class OpenedDayEntryJson(_Entry):
    type: Literal["day.opened"]
    data: OpenedDayDataJson


class DayEntryJson(_Entry):
    type: Literal["day.closed"]
    data: DayDataJson


class TeamsEntryJson(_Entry):
    type: Literal["teams.scored"]
    data: TeamsDataJson


class EventEntryJson(_Entry):
    type: Literal["event.opened", "event.ended"]
    data: EventDataJson


class CupEntryJson(_Entry):
    type: Literal["cup.started", "cup.ended"]
    data: CupDataJson


class MatchEntryJson(_Entry):
    type: Literal["match.decided"]
    data: MatchJson


class DivisionEntryJson(_Entry):
    type: Literal["division.ended"]
    data: DivisionTableJson


EntryJson = Annotated[
    ResultEntryJson
    | OpenedDayEntryJson
    | DayEntryJson
    | EventEntryJson
    | CupEntryJson
    | MatchEntryJson
    | DivisionEntryJson
    | TeamsEntryJson,
    Component("FeedEntry", tag="type"),
]


class FeedJson(TypedDict):
    """`next` is never null. When a page is empty, ask its `next` again later."""

    results: list[EntryJson]
    next: str


class FeedView(PublicView):
    @extend_schema(parameters=[FeedQuery])
    def get(self, request: Request) -> FeedJson:
        """What has happened, oldest first."""
        given = {name: value for name, value in request.query_params.items() if value}
        types = ",".join(request.query_params.getlist("type")).split(",")
        query = validated(FeedQuery, {**given, "type": [each for each in types if each]})
        entries, cursor = feed.read(
            query["cursor"], query["limit"], request.visitor, set(query["type"]), request
        )
        link = replace_query_param(requested_url(request), "cursor", cursor)
        return {"results": cast(list[EntryJson], entries), "next": link}
