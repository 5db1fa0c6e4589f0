"""A duel's outcome, from what its two results and accounts say now. Safe to repeat."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.models import Attempt
from leaderboards.models import Status, Submission
from leaderboards.ranking.points import points_for
from league import feed
from league.models import FeedType
from matches.duels.fairness import may_duel
from matches.duels.models import Duel, DuelSide
from matches.models import Match, MatchStatus, Side

ASK_AGAIN_AFTER = timedelta(seconds=2)


class Showing(NamedTuple):
    """What one side has to show. A voided result is final, and has no score."""

    score: int | None = None
    is_final: bool = False
    forfeits: bool = False

    @property
    def order(self) -> tuple[bool, bool, int]:
        """The least wins."""
        return self.forfeits, self.score is None, self.score or 0


def lock_duel(duel_id: int) -> Duel:
    """Take it after the ledger's lock and the player's, and before that of a game."""
    duels = Duel.objects.select_for_update(of=["self"], no_key=True)
    return duels.select_related("match", "deal", "challenge").get(pk=duel_id)


def decide(duel: Duel) -> None:
    """The caller holds the ledger's lock, shared, and the duel's."""
    match, sides = duel.match, list(duel.sides.select_related("player", "attempt", "result"))
    for side in sides:
        _find_result(side, duel)
    first, second = (_showing(match, which, sides) for which in Side)
    statuses = {side.result.status for side in sides if side.result}
    is_overdue = duel.ends_at <= timezone.now() and not statuses & {Status.PENDING, Status.HELD}
    status = _status(duel, first, second, is_overdue)
    before, was_void = (match.status, match.winning_side), match.status == MatchStatus.VOID
    # While a result is being checked again, what was decided stands.
    if not (status == MatchStatus.OPEN and match.status == MatchStatus.DECIDED):
        _store(duel, status, first, second)
    if was_void and status == MatchStatus.OPEN:  # whoever has gone meanwhile forfeits now
        decide(duel)
        return

    if duel.challenge:
        games = [game for side in sides if (game := side.result or side.attempt)]
        duel.in_tally &= all(game.ranked for game in games)
    if match.status != MatchStatus.OPEN:
        _release_unfinished(sides)
    duel.tries, duel.due_at = 0, None
    if Status.PENDING in statuses or duel.deal.due_at:  # the points need par
        duel.due_at = timezone.now() + ASK_AGAIN_AFTER
    elif match.status == MatchStatus.OPEN and duel.ends_at > timezone.now():
        duel.due_at = duel.ends_at
    duel.save(update_fields=["in_tally", "tries", "due_at"])
    if match.status == MatchStatus.DECIDED and (match.status, match.winning_side) != before:
        feed.record([(FeedType.MATCH_DECIDED, {"match": match.pk})])


def _find_result(side: DuelSide, duel: Duel) -> None:
    """On a daily it is the ranked one, which may have come as a transcript."""
    if side.result:
        return
    results = Submission.objects.filter(player=side.player_id)
    if duel.challenge:
        side.result = results.filter(challenge=duel.challenge, ranked=True).first()
    if not side.result and side.attempt:
        side.result = results.filter(attempt=side.attempt).first()
    if side.result:
        side.save(update_fields=["result"])


def _showing(match: Match, which: Side, sides: list[DuelSide]) -> Showing:
    player_id, _, stored, forfeited = match.side(which)
    side = next((each for each in sides if each.player_id == player_id), None)
    has_gone = not (side and may_duel(side.player))
    if forfeited or (has_gone and match.status == MatchStatus.OPEN):
        return Showing(is_final=True, forfeits=True)
    if not (side and side.result):  # a deleted account's score stands, and so does its void
        is_past = has_gone and match.status == MatchStatus.DECIDED
        return Showing(stored, is_final=is_past or stored is not None)
    if side.result.status == Status.VERIFIED:
        return Showing(side.result.score, is_final=True)
    return Showing(is_final=side.result.status == Status.VOID)


def _status(duel: Duel, first: Showing, second: Showing, is_overdue: bool) -> MatchStatus:
    if duel.challenge and duel.challenge.is_void:
        return MatchStatus.VOID
    if first.forfeits != second.forfeits:
        return MatchStatus.DECIDED
    if not (first.is_final and second.is_final):
        return MatchStatus.VOID if is_overdue else MatchStatus.OPEN
    has_score = first.score is not None or second.score is not None
    return MatchStatus.DECIDED if has_score else MatchStatus.VOID


def _store(duel: Duel, status: MatchStatus, first: Showing, second: Showing) -> None:
    match, par = duel.match, duel.deal.par
    match.status, match.winning_side = status.value, None
    if status == MatchStatus.DECIDED and first.order != second.order:
        match.winning_side = (Side.FIRST if first.order < second.order else Side.SECOND).value
    match.first_score, match.second_score = first.score, second.score
    match.first_forfeits, match.second_forfeits = first.forfeits, second.forfeits
    match.first_points, match.second_points = (
        None if score is None or par is None else points_for(score, par)
        for score in (first.score, second.score)
    )
    match.save()


def _release_unfinished(sides: list[DuelSide]) -> None:
    """A game that no duel waits for any more is ordinary practice, with hints."""
    for side in sides:
        if (attempt := side.attempt) and not attempt.finished:
            side.attempt = None
            side.save(update_fields=["attempt"])
            if not DuelSide.objects.filter(attempt=attempt).exists():
                Attempt.objects.filter(pk=attempt.pk).update(in_duel=False)
