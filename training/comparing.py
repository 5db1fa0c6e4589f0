"""Two games on one deal, side by side: a player's, and a rival's or the solver's."""

from dataclasses import dataclass
from itertools import zip_longest

from django.db.models import F, QuerySet

from cardrules.replay import Game, replay
from common.problems import NotFound, Unprocessable
from events.models import TieBreak
from games.challenges import require_unsealed
from games.models import Challenge, Deal, Origin
from games.visibility import may_see
from leaderboards.models import Division, Submission
from leaderboards.results.lookup import find_submission
from leaderboards.results.reviews import read_review
from players.models import Membership, Player
from training.studying import require_par

SOLVER, WINNER = "solver", "winner"
MOST_FRIENDS = 100
_TIME = F("attempt__scored_at") - F("attempt__started_at")  # null if no move was made
_TIES = {
    TieBreak.TIME.value: [_TIME.asc(nulls_last=True)],
    TieBreak.UNDOS.value: [F("attempt__undos").asc()],
}


@dataclass(frozen=True)
class Side:
    game: Game
    submission: Submission | None  # None for the solver
    bounds: list[tuple[int, int]] | None  # on the best score in reach, at each position
    is_pending: bool = False


def compare(mine: Submission, rival: str, viewer: Player | None) -> tuple[Side, Side]:
    """`rival` is the solver, the winner, or the id of a submission."""
    deal = mine.deal
    require_unsealed(deal, viewer.pk if viewer else None)
    require_par(deal)
    if rival == SOLVER:
        game = replay(deal.rules, deal.deck, deal.line)
        return _side(mine), Side(game, None, [_at_the_deal(deal)] * len(game.positions))
    theirs = winner_of(mine, viewer) if rival == WINNER else find_submission(int(rival), viewer)
    if not theirs:
        raise NotFound("winner")
    if (theirs.deal.ruleset, theirs.deal.deck) != (deal.ruleset, deal.deck):
        raise Unprocessable("different_deal", "Only games on the same deal can be compared.")
    return _side(mine), _side(theirs)


def parted_at(one: Game, other: Game) -> int | None:
    """How many moves they have in common. None if they are the same game."""
    pairs = enumerate(zip_longest(one.moves, other.moves))
    return next((ply for ply, (move, other_move) in pairs if move != other_move), None)


def winner_of(submission: Submission, viewer: Player | None) -> Submission | None:
    """The best on the people's board. Equals go by an event's tie-break, and then the earliest."""
    challenge = _challenge_of(submission, viewer)
    return _best_first(challenge.submissions.all(), challenge).first() if challenge else None


def friends_on(submission: Submission, viewer: Player | None) -> list[Submission]:
    """The results of those who share a group with the viewer."""
    if not (viewer and (challenge := _challenge_of(submission, viewer))):
        return []
    friends = Membership.objects.filter(group__memberships__player=viewer).values("player")
    # Found by player and then sorted. In the board's order, the database would read all of it.
    theirs = Submission.objects.filter(challenge=challenge, ranked=True, player__in=friends)
    others = Submission.objects.filter(pk__in=theirs).exclude(pk=submission.pk)
    return list(_best_first(others, challenge)[:MOST_FRIENDS])


def _challenge_of(submission: Submission, viewer: Player | None) -> Challenge | None:
    """It goes by the cards, so that a game played on from a review has the same rivals."""
    deal = submission.deal
    require_unsealed(deal)
    same_cards = Deal.objects.exclude(origin=Origin.PRACTICE).filter(deck=deal.deck)
    challenge = Challenge.objects.opened().filter(ruleset=deal.ruleset, deal__in=same_cards).first()
    return challenge if challenge and may_see(challenge.event_id, viewer) else None


def _best_first(results: QuerySet[Submission], challenge: Challenge) -> QuerySet[Submission]:
    ties = _TIES.get(challenge.event.tie_break, []) if challenge.event else []
    on_board = results.filter(division=Division.PEOPLE).select_related("player", "deal")
    return on_board.order_by("score", *ties, "submitted_at", "id")


def _side(submission: Submission) -> Side:
    deal, reading = submission.deal, read_review(submission)
    game = replay(deal.rules, deal.deck, submission.moves)
    if reading.steps is None:
        is_coming = not reading.failed and bool(submission.verified_at or submission.due_at)
        return Side(game, submission, None, is_pending=is_coming)
    bounds = [(step.best_low, step.best_high) for step in reading.steps]
    return Side(game, submission, [_at_the_deal(deal), *bounds])


def _at_the_deal(deal: Deal) -> tuple[int, int]:
    return deal.floor, require_par(deal)
