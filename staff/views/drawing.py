"""Turning games and histograms into what the templates draw."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from cardrules.cards import Deck
from cardrules.errors import BadMove
from cardrules.replay import replay
from cardrules.ruleset import Move, Ruleset
from common.language import translate as _


def replay_frames(ruleset: Ruleset, deck: Deck, moves: Sequence[Move] = ()) -> dict[str, Any]:
    """A frame for the deal and one after each move. Each shows only what a player could see."""
    try:
        game, fault = replay(ruleset, deck, moves), ""
    except BadMove as error:  # a held result may be damaged
        ply = error.ply or 0
        game, fault = (
            replay(ruleset, deck, moves[:ply]),
            _("Move {number} is refused: {error}", number=ply + 1, error=error),
        )
    frames = [{"table": position.view(), "score": position.score} for position in game.positions]
    return {"frames": frames, "moves": game.moves, "fault": fault}


class Bar(NamedTuple):
    score: int
    players: int
    height: int  # percent of the tallest


class Chart(NamedTuple):
    title: str
    players: int
    bars: list[Bar]


def charts_of(histograms: Mapping[str, Mapping[str, int]], par: int) -> list[Chart]:
    """By title. They share one axis of scores, so that they can be compared."""
    scores = [par, *(int(score) for histogram in histograms.values() for score in histogram)]
    axis = range(min(scores), max(scores) + 1)
    charts = []
    for title, histogram in histograms.items():
        counts = {score: histogram.get(str(score), 0) for score in axis}
        tallest = max(1, *counts.values())
        bars = [Bar(score, count, ceil(100 * count / tallest)) for score, count in counts.items()]
        charts.append(Chart(title, sum(counts.values()), bars))
    return charts
