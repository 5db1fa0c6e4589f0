from collections.abc import Iterator
from typing import TypedDict, TypeVar

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema

from accounts.changes import update_account
from accounts.deletion import close_account
from api.attempts import AttemptSummaryJson, attempt_summary_json
from api.base.downloads import Download, json_pieces
from api.base.requests import Request, validated
from api.base.schema import shape
from api.base.views import OwnAccountView
from api.duels import DuelLinkJson, link_json
from api.identities import IdentityJson, identities_json
from api.players import NewPlayer, PlayerJson, TypedText, player_json, wants_no_password
from api.push import SubscriptionJson, subscriptions_json
from api.puzzles import PuzzleRatingJson, PuzzleTryJson, puzzle_ratings_json, puzzle_tries_json
from api.submissions import SubmissionJson, submission_json
from api.teams import TeamMembershipJson, memberships_json
from api.tokens import RecoveryJson, TokenJson, recovery_json, token_json
from common import throttling
from events.lookup import events_of
from events.models import Event
from games.models import Attempt
from leaderboards.boards.places import with_places
from leaderboards.boards.spreadsheets import in_chunks
from leaderboards.models import Submission
from matches.cups import cups_of
from matches.describing import MatchJson, describe_matches
from matches.duels.models import DuelLink
from matches.models import Match
from players.registration import refuse_inactive

Game = TypeVar("Game", Attempt, Submission)
GAMES_AT_A_TIME = 500


class AccountChange(NewPlayer):
    """A guest sends `name` and `password`. Later a new password needs `current_password`."""

    current_password = TypedText(required=False)


class ChangedPlayerJson(PlayerJson, RecoveryJson):
    """`recovery_code` replaces one that a new password has cancelled."""


class MyDataJson(TypedDict):
    player: PlayerJson
    identities: list[IdentityJson]
    tokens: list[TokenJson]
    subscriptions: list[SubscriptionJson]
    groups: list[str]
    teams: list[TeamMembershipJson]
    events: list[str]
    cups: list[str]
    ratings: dict[str, int]
    puzzle_ratings: list[PuzzleRatingJson]
    puzzles: list[PuzzleTryJson]
    matches: list[MatchJson]
    duel_links: list[DuelLinkJson]
    attempts: list[AttemptSummaryJson]
    submissions: list[SubmissionJson]


class MeView(OwnAccountView):
    def get(self, request: Request) -> PlayerJson:
        """My account."""
        return player_json(request.caller)

    @extend_schema(request=AccountChange)
    def patch(self, request: Request) -> ChangedPlayerJson:
        """Register, rename, declare a bot, or change my password, which revokes other tokens."""
        refuse_inactive(request.caller)
        body = validated(AccountChange, request.data)
        throttling.ACCOUNT_CHANGES.spend(request.caller.pk)
        body["as_guest"] = wants_no_password(body)
        recovery = update_account(request.token, request.address, **body)
        return {**player_json(request.caller), **recovery_json(recovery, request)}

    def delete(self, request: Request) -> None:
        """Delete my account with all of its games. Final results keep my place, unnamed."""
        close_account(request.caller)


class MyDataView(OwnAccountView):
    @extend_schema(responses=shape(MyDataJson))
    def get(self, request: Request) -> Download:
        """Everything that the league keeps about me."""
        player = request.caller
        attempts = player.attempts.select_related("deal", "challenge").order_by("started_at")
        submissions = with_places(player.submissions.order_by("id"))
        events = Event.objects.filter(pk__in=events_of(player))
        links = (
            DuelLink.objects.filter(result__player=player).select_related("result").order_by("id")
        )
        data = {
            "player": player_json(player),
            "identities": identities_json(player),
            "tokens": [token_json(token, request) for token in player.tokens.order_by("id")],
            "subscriptions": subscriptions_json(token__player=player),
            "groups": list(player.memberships.values_list("group__name", flat=True)),
            "teams": memberships_json(player),
            "events": list(events.order_by("created_at").values_list("name", flat=True)),
            "cups": list(cups_of(player).order_by("created_at").values_list("name", flat=True)),
            "ratings": dict(player.ratings.exclude(races=0).values_list("game", "rating")),
            "puzzle_ratings": puzzle_ratings_json(player),
            "puzzles": puzzle_tries_json(player),
            "matches": describe_matches(list(Match.objects.of(player.pk).order_by("id")), player),
            "duel_links": [link_json(link, request) for link in links],
            "attempts": map(attempt_summary_json, _one_by_one(attempts)),
            "submissions": map(submission_json, _one_by_one(submissions)),
        }
        chunks = in_chunks(json_pieces(data))
        return Download(request, chunks, "patience-league.json")


def _one_by_one(games: QuerySet[Game]) -> Iterator[Game]:
    """With no cursor left open, since any thread may write the next part of a download."""
    ids = list(games.values_list("pk", flat=True))
    light = games.defer("deal__deck", "deal__line", "deal__simulated_scores")
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        yield from light.filter(pk__in=ids[start : start + GAMES_AT_A_TIME])
