"""The table as a player sees it, and a game as a series of tables."""

from typing import Annotated, Literal, NotRequired, TypedDict, cast

from api.base.schema import Component
from cardrules.replay import Game
from cardrules.ruleset import Position


class StackJson(TypedDict):
    top: str
    height: int


class RowPositionJson(TypedDict):
    """`stock` counts the cards yet to be dealt. It is null where the ruleset has no stock."""

    layout: Literal["row"]
    stacks: list[StackJson]
    stock: int | None


class ColumnsPositionJson(TypedDict):
    """Each column ends with its uncovered card, and `waste` with its top card.

    `depth` is the height at which columns are dealt, and `stock` counts the cards yet to be dealt.
    """

    layout: Literal["columns"]
    columns: list[list[str]]
    depth: NotRequired[int]
    stock: NotRequired[int]
    waste: list[str]


class LinePositionJson(TypedDict):
    layout: Literal["line"]
    cards: list[str]
    waste: list[str]


PositionJson = Annotated[
    RowPositionJson | ColumnsPositionJson | LinePositionJson, Component("Position", tag="layout")
]


class ReplayJson(TypedDict):
    """`positions` and `scores` begin before the first move, so they are one longer than `moves`."""

    ruleset: str
    moves: list[str]
    positions: list[PositionJson]
    scores: list[int]


def position_json(position: Position) -> PositionJson:
    return cast(PositionJson, position.view())


def replay_json(game: Game, from_ply: int = 0) -> ReplayJson:
    positions = game.positions[from_ply:]
    return {
        "ruleset": game.ruleset.id,
        "moves": list(game.moves[from_ply:]),
        "positions": [position_json(position) for position in positions],
        "scores": [position.score for position in positions],
    }
