"""A second opinion on a puzzle: plain exhaustive search with the Python rules, and no pruning."""

from functools import cache

from cardrules.replay import replay


def faults_of(ruleset, ending):
    """What is untrue of a mined ending. Empty if it is a sound puzzle."""

    @cache
    def best(position):
        reached = (best(position.play(move)) for move in position.legal_moves())
        return min(reached, default=position.score)

    def outcomes(position, line=()):
        for move in position.legal_moves():
            reached = position.play(move)
            yield " ".join((*line, move)), best(reached)
            if best(reached) == ending.target:
                yield from outcomes(reached, (*line, move))

    start = replay(ruleset, ending.deck, ending.moves).position
    keeping = [move for move in start.legal_moves() if best(start.play(move)) == best(start)]
    solved = replay(ruleset, ending.deck, ending.moves + ending.solution)
    claims = {
        "target": best(start) == ending.target,
        "one first move": keeping == [ending.solution[0]],
        "natural move": ending.natural in set(start.legal_moves()) - set(keeping),
        "solution": solved.score == ending.target and 4 <= len(ending.solution) <= 12,
        "outcomes": dict(outcomes(start)) == ending.outcomes,
    }
    return [claim for claim, holds in claims.items() if not holds]
