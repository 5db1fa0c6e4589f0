from datetime import date, datetime
from typing import Annotated, Any, TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers

from api.base.lists import ListJson, PageJson
from api.base.requests import Request, Valid
from api.base.schema import Component
from api.base.views import PublicView
from api.positions import ReplayJson, replay_json
from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from cardrules.replay import replay
from games.calendar import CalendarJson, calendar_of
from games.challenges import challenges_on, find_challenge, require_unsealed, todays_challenges
from games.models import Challenge, Deal, Difficulty
from games.schedule import offered_rulesets, running_rulesets
from league.settings import ruleset_order


@extend_schema_field({"type": "string", "enum": list(RULESETS)}, component_name="RulesetId")
class RulesetField(serializers.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(list(RULESETS), **options)


@extend_schema_field({"oneOf": [{"$ref": "#/components/schemas/Difficulty"}]})
class DifficultyField(serializers.ChoiceField):
    def __init__(self, help_text: str) -> None:
        super().__init__(Difficulty.values, required=False, allow_null=True, help_text=help_text)


class DayQuery(serializers.Serializer[Any]):
    date = serializers.DateField(required=False, help_text="Today by default.")


class MonthQuery(serializers.Serializer[Any]):
    month = serializers.RegexField(
        r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])$",
        required=False,
        help_text="YYYY-MM; this month by default.",
    )


class RulesetsQuery(serializers.Serializer[Any]):
    all = serializers.BooleanField(
        default=False,
        help_text="Also those that are off by default, and that the organiser has yet to choose.",
    )


class RulesetJson(TypedDict):
    """`active` says whether it gets dailies here.

    Where `shuffles_play_well` is false, a numbered deal ends within a few moves.
    `dailies_can_be_won` holds for the scheduler's deals, and for practice with `like_daily`.
    """

    id: str
    name: str
    game: str
    opening_score: int
    winning_score: int
    hidden_cards: bool
    shuffles_play_well: bool
    dailies_can_be_won: bool
    active: bool


DifficultyName = Annotated[str, Component("Difficulty", Difficulty)]


class DealFactsJson(TypedDict):
    ruleset: str
    par: int | None
    par_proven: bool
    par_uses_hindsight: bool
    winnable: bool | None
    difficulty: DifficultyName | None


class ChallengeJson(DealFactsJson):
    """`salt` is null until it closes. So is `deck` where cards are secret, and in an event."""

    id: str
    event: UUID | None
    round: int | None
    date: date
    title: str
    opens_at: datetime
    ends_at: datetime
    closes_at: datetime
    closed: bool
    void: bool
    commitment: str
    deck: list[str] | None
    salt: str | None


def deal_facts_json(deal: Deal) -> DealFactsJson:
    return {
        "ruleset": deal.ruleset,
        "par": deal.par,
        "par_proven": deal.par_proven,
        "par_uses_hindsight": deal.rules.hidden_cards,
        "winnable": deal.winnable,
        "difficulty": deal.difficulty or None,
    }


def challenge_json(challenge: Challenge) -> ChallengeJson:
    closed = challenge.has_closed
    return {
        "id": challenge.slug,
        "event": challenge.event_id,
        "round": challenge.round,
        "date": challenge.date,
        **deal_facts_json(challenge.deal),
        "title": challenge.title,
        "opens_at": challenge.opens_at,
        "ends_at": challenge.ends_at,
        "closes_at": challenge.closes_at,
        "closed": closed,
        "void": challenge.is_void,
        "commitment": challenge.commitment,
        "deck": list(challenge.deal.deck) if closed or challenge.shows_deck else None,
        "salt": challenge.salt if closed else None,
    }


def rulesets_json(wants_all: bool) -> list[RulesetJson]:
    listed = [RULESETS[each] for each in ruleset_order()] if wants_all else offered_rulesets()
    running = running_rulesets()
    return [
        RulesetJson(
            id=ruleset.id,
            name=ruleset.name,
            game=ruleset.game,
            opening_score=ruleset.start(FULL_DECK).score,
            winning_score=ruleset.winning_score,
            hidden_cards=ruleset.hidden_cards,
            shuffles_play_well=ruleset.shuffles_play_well,
            dailies_can_be_won=ruleset.daily_par == ruleset.winning_score,
            active=ruleset in running,
        )
        for ruleset in listed
    ]


class RulesetsView(PublicView):
    open_to_outsiders = True

    def get(self, request: Request, query: Valid[RulesetsQuery]) -> ListJson[RulesetJson]:
        """The league's rulesets, in the organiser's order."""
        return {"results": rulesets_json(query["all"])}


class ChallengesView(PublicView):
    @extend_schema(operation_id="challenges_list")
    def get(self, request: Request, query: Valid[DayQuery]) -> PageJson[ChallengeJson]:
        """One day's challenges."""
        challenges = challenges_on(query["date"]) if "date" in query else todays_challenges()
        results = [challenge_json(challenge) for challenge in challenges]
        return {"results": results, "next": None}


class ChallengeView(PublicView):
    def get(self, request: Request, id: str) -> ChallengeJson:
        """A challenge of today or of a past day, or a round of an event that I may see."""
        return challenge_json(find_challenge(id, request.visitor))


class SolutionView(PublicView):
    shared_seconds = 60

    def get(self, request: Request, id: str) -> ReplayJson:
        """A line that reaches par, once the challenge has closed."""
        deal = find_challenge(id, request.visitor).deal
        require_unsealed(deal)
        return replay_json(replay(deal.rules, deal.deck, deal.line))


class CalendarView(PublicView):
    def get(self, request: Request, query: Valid[MonthQuery]) -> CalendarJson:
        """Which challenges a month has had so far."""
        month = query.get("month")
        return calendar_of(date.fromisoformat(f"{month}-01") if month else None)
