"""What a result earns towards the standings."""


def points_for(score: int, par: int) -> int:
    """100 at par, a tenth less for each stack or card beyond it, and at least 1."""
    return max(1, round(100 * 0.9 ** max(0, score - par)))
