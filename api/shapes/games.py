"""How challenges, attempts and games look in the API."""

from datetime import date, datetime
from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from cardrules.replay import Game
from cardrules.ruleset import Effect
from games.attempts import can_undo, has_lapsed
from games.models import Attempt, Challenge, Deal

DifficultyName = Literal["easy", "medium", "hard", "expert"]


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


class AttemptSummaryJson(DealFactsJson):
    """`date`, `event`, `round` and `void` are its challenge's. Ranked, it ends at `closes_at`.

    It began after the first `start_ply` of its `moves`. Only a puzzle has a `target`.
    """

    id: UUID
    challenge: str | None
    date: date | None
    event: UUID | None
    round: int | None
    closes_at: datetime | None
    void: bool
    number: int | None
    ranked: bool
    version: int
    undos: int
    moves: list[str]
    start_ply: int
    target: int | None
    finished: bool


class AttemptJson(AttemptSummaryJson):
    """`effects` says what each legal move would do. A new practice deal's par follows shortly."""

    score: int
    best_score: int
    position: dict[str, Any]
    legal_moves: list[str]
    effects: dict[str, Effect]
    can_undo: bool


class ReplayJson(TypedDict):
    """`positions` and `scores` begin before the first move, so they are one longer than `moves`."""

    ruleset: str
    moves: list[str]
    positions: list[dict[str, Any]]
    scores: list[int]


def deal_facts_json(deal: Deal) -> DealFactsJson:
    return {
        "ruleset": deal.ruleset,
        "par": deal.par,
        "par_proven": deal.par_proven,
        "par_uses_hindsight": deal.rules.hidden_cards,
        "winnable": deal.winnable,
        "difficulty": cast(DifficultyName | None, deal.difficulty or None),
    }


def challenge_json(challenge: Challenge) -> ChallengeJson:
    closed = challenge.has_closed
    face_up = challenge.is_daily and not challenge.rules.hidden_cards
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
        "deck": list(challenge.deal.deck) if closed or face_up else None,
        "salt": challenge.salt if closed else None,
    }


def attempt_summary_json(attempt: Attempt) -> AttemptSummaryJson:
    challenge = attempt.challenge
    return {
        "id": attempt.pk,
        "challenge": challenge.slug if challenge else None,
        "date": challenge.date if challenge else None,
        "event": challenge.event_id if challenge else None,
        "round": challenge.round if challenge else None,
        "closes_at": attempt.closes_at,
        "void": challenge.is_void if challenge else False,
        "number": None if challenge else attempt.deal.number,
        **deal_facts_json(attempt.deal),
        "ranked": attempt.ranked and not has_lapsed(attempt),
        "version": attempt.version,
        "undos": attempt.undos,
        "moves": list(attempt.moves),
        "start_ply": attempt.start_ply,
        "target": attempt.target,
        "finished": attempt.finished,
    }


def attempt_json(attempt: Attempt, game: Game) -> AttemptJson:
    legal_moves = [] if attempt.finished else game.position.legal_moves()
    return {
        **attempt_summary_json(attempt),
        "score": game.score,
        "best_score": game.score if attempt.best_score is None else attempt.best_score,
        "position": game.position.view(),
        "legal_moves": legal_moves,
        "effects": {move: game.position.effect(move) for move in legal_moves},
        "can_undo": can_undo(attempt, game) and not attempt.finished,
    }


def replay_json(game: Game, from_ply: int = 0) -> ReplayJson:
    positions = game.positions[from_ply:]
    return {
        "ruleset": game.ruleset.id,
        "moves": list(game.moves[from_ply:]),
        "positions": [position.view() for position in positions],
        "scores": [position.score for position in positions],
    }
