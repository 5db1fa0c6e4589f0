from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from api.base.downloads import CsvFile
from api.base.idempotency import idempotent
from api.base.lists import PagedByTime, PageJson, newest_first
from api.base.requests import Request, Valid
from api.base.views import Created, SpectatorView
from api.players import TypedText
from common.db.prepared import Prepared
from common.deleted import PlayerOrDeletedJson, name_of
from leaderboards.boards.spreadsheets import as_text
from matches import cups
from matches.brackets import rounds_for
from matches.cup_rounds import first_days, rounds_of
from matches.days import DAY, WEEK, deals_on, last_decided_day, next_match_day
from matches.describing import MatchJson, describe_matches, shown_players
from matches.models import Cup, Match, MatchStatus
from players.groups import group_of, owner_id
from players.models import Player

MOST_ON_TODAY = 3


class NewCup(serializers.Serializer[Any]):
    name = TypedText()
    group = serializers.UUIDField(
        required=False, allow_null=True, help_text="One that I own. A curator may leave it out."
    )
    first_day = serializers.DateField(
        help_text="Today or later. A day off means the next match day."
    )
    size = serializers.IntegerField(
        min_value=cups.MIN_PLAYERS,
        max_value=cups.MAX_PLAYERS,
        default=cups.MAX_PLAYERS,
        help_text="The most players that it takes, from the top seed down.",
    )


class CupsQuery(PagedByTime):
    current = serializers.BooleanField(default=False, help_text="Only those yet to be won.")
    group = serializers.UUIDField(required=False)


class CupSummaryJson(TypedDict):
    """`winner` is the id of `champion`, which is null until the final is decided."""

    id: UUID
    name: str
    public: bool
    group: UUID | None
    players: int
    first_day: date
    winner: int | None
    champion: PlayerOrDeletedJson | None


class CupJson(CupSummaryJson):
    """`rounds` has those drawn so far, and `seeds` their sides' seeds, laid out in the same way.

    Matches 2n and 2n + 1 lead to match n of the next round. `days` has every round's, as planned.
    """

    rounds: list[list[MatchJson]]
    seeds: list[list[list[int]]]
    days: list[date]
    can_cancel: bool


class MyCupMatchJson(TypedDict):
    """`rounds_left` is 1 in the final."""

    cup: UUID
    name: str
    round: int
    rounds_left: int
    match: MatchJson


def summaries_json(found: Sequence[Cup], viewer: Player | None) -> list[CupSummaryJson]:
    winners = shown_players((cup.winner_id for cup in found if cup.winner_id), viewer)
    begins = first_days(found)
    return [
        {
            "id": cup.pk,
            "name": cup.name,
            "public": cup.is_public,
            "group": cup.group_id,
            "players": len(cup.seeds),
            "first_day": begins[cup.pk],
            "winner": winners[cup.winner_id]["id"] if cup.winner_id else None,
            "champion": winners[cup.winner_id] if cup.winner_id else None,
        }
        for cup in found
    ]


def cup_json(cup: Cup, viewer: Player | None) -> CupJson:
    rounds = rounds_of(cup)
    described = iter(describe_matches([match for each in rounds for match in each], viewer))
    seed_of = {player: seed for seed, player in enumerate(cup.seeds, 1)}
    days = [each[0].day for each in rounds]
    while len(days) < rounds_for(len(cup.seeds)):
        days.append(next_match_day(days[-1] + DAY))
    is_owner = bool(viewer and cup.group and owner_id(cup.group) == viewer.pk)
    return {
        **summaries_json([cup], viewer)[0],
        "rounds": [[next(described) for _ in each] for each in rounds],
        "seeds": [[[seed_of[pk] for pk in match.player_ids] for match in each] for each in rounds],
        "days": days,
        "can_cancel": is_owner and not cup.ended_on,
    }


@Prepared
def _open_cup_matches(player_id: int, after: date, until: date) -> QuerySet[Match, tuple[int]]:
    near = Match.objects.of(player_id, day__gt=after, day__lte=until)
    return near.filter(status=MatchStatus.OPEN, cup__isnull=False).values_list("pk")


def my_cup_matches(player: Player, today: date, void_days: list[date]) -> list[MyCupMatchJson]:
    """For Today: those that are open, up to a week ahead, unless a void is about to move them."""
    if not (near := _open_cup_matches(player.pk, last_decided_day() or date.min, today + WEEK)):
        return []
    mine = Match.objects.filter(pk__in=[pk for (pk,) in near])
    mine = mine.filter(Exists(Cup.objects.visible_to(player).filter(pk=OuterRef("cup"))))
    found = list(mine.select_related("cup").order_by("day", "id")[:MOST_ON_TODAY])
    found = [match for match in found if match.day not in void_days or deals_on(match.day)]
    return [
        {
            "cup": match.cup.pk,
            "name": match.cup.name,
            "round": match.round,
            "rounds_left": rounds_for(len(match.cup.seeds)) - match.round + 1,
            "match": described,
        }
        for match, described in zip(found, describe_matches(found, player), strict=True)
        if match.cup and match.round
    ]


class CupsView(SpectatorView):
    @extend_schema(operation_id="cups_list")
    def get(self, request: Request, query: Valid[CupsQuery]) -> PageJson[CupSummaryJson]:
        """The league's cups and my groups', newest first."""
        rows = Cup.objects.visible_to(request.visitor)
        if query["current"]:
            rows = rows.filter(ended_on=None)
        if "group" in query:
            rows = rows.filter(group=query["group"])
        found, link = newest_first(request, rows, query, by="created_at")
        return {"results": summaries_json(found, request.visitor), "next": link}

    @idempotent
    def post(self, request: Request, body: Valid[NewCup]) -> Created[CupJson]:
        """Start a cup. Its players are seeded, and its first round drawn, at once."""
        player = request.caller
        if body.get("group"):
            body["group"] = group_of(player, body["group"])
        return Created(cup_json(cups.start_cup(player, **body), player))


class OneCupView(SpectatorView):
    def get(self, request: Request, id: UUID) -> CupJson:
        """A cup's bracket."""
        return cup_json(cups.find_cup(id, request.visitor), request.visitor)

    def delete(self, request: Request, id: UUID) -> None:
        """As its group's owner, cancel a cup that has yet to be won."""
        cups.cancel_cup(request.caller, id)


class CupFileView(SpectatorView):
    def get(self, request: Request, id: UUID) -> CsvFile:
        """A row for each player in each round, for a spreadsheet."""
        cup = cup_json(cups.find_cup(id, request.visitor), request.visitor)
        heading = ["round", "day", "match", "seed", "player", "points", "result", "player_id"]
        return CsvFile(request, f"cup-{id}", (heading, _rows(cup)))


def _rows(cup: CupJson) -> Iterator[list[object]]:
    for number, (matches, seeds) in enumerate(zip(cup["rounds"], cup["seeds"], strict=True), 1):
        for place, (match, pair) in enumerate(zip(matches, seeds, strict=True), 1):
            for side, seed in zip(match["sides"], pair, strict=False):  # a bye has one seed
                result: str = match["status"]
                if len(pair) == 1:
                    result = "bye"
                elif result == MatchStatus.DECIDED:
                    result = "won" if side["won"] else "forfeit" if side["forfeit"] else "lost"
                if player := side["player"]:
                    figures = seed, as_text(name_of(player)), side["points"], result, player["id"]
                    yield [number, match["day"], place, *figures]
