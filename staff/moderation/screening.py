"""Going through the results once, in order of id, and flagging the odd ones.

A flag depends on the moves and their timing alone, so screening does not wait for verification,
which finishes in any order. It does stay a little behind the newest id, because rows are committed
in any order too. Every step is safe to repeat, so it takes no lock.
"""

import hashlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from cardrules.registry import RULESETS
from cardrules.ruleset import Move
from common.jobs.failures import for_batch
from common.language import translate_lazy as _
from games.models import Challenge
from leaderboards.models import Submission
from league.settings import in_league_language
from staff.models import FirstOfLine, Flag, Screening
from staff.moderation import flags

BATCH = 2000
COMMITTED_WITHIN = timedelta(seconds=45)
LINES_KEPT_FOR = timedelta(days=2)  # after their challenge closes


class Game(NamedTuple):
    id: int
    challenge_id: int
    moves: tuple[Move, ...]
    score: int
    by_bot: bool
    submitted_at: datetime
    started_at: datetime | None  # these are None for a transcript that was sent whole
    played_at: datetime | None
    batched: bool | None


def screen_batch() -> bool:
    """False if there is nothing to do yet."""
    mark, _ = Screening.objects.get_or_create(pk=1)
    unmoved = Screening.objects.filter(pk=1, done_up_to=mark.done_up_to, horizon=mark.horizon)
    if mark.done_up_to >= mark.horizon:
        newest = Submission.objects.aggregate(newest=Max("id"))["newest"] or 0
        if newest > mark.horizon:
            unmoved.update(horizon=newest, horizon_at=timezone.now())
        return False
    if timezone.now() < mark.horizon_at + COMMITTED_WITHIN:
        return False
    last = min(mark.horizon, mark.done_up_to + BATCH)
    for_batch("the results to screen", _games(mark.done_up_to + 1, last), _raise_flags)
    unmoved.update(done_up_to=last)
    return True


def _games(first_id: int, last_id: int) -> list[Game]:
    results = Submission.objects.filter(
        id__range=(first_id, last_id), ranked=True, player__is_house=False
    )
    rows = results.order_by("id").values_list(
        *("id", "challenge_id", "moves", "score", "player__is_bot", "submitted_at"),
        *("attempt__started_at", "attempt__played_at", "attempt__batched", "challenge__ruleset"),
    )
    games = ((Game._make(facts), RULESETS[ruleset]) for *facts, ruleset in rows)
    return [game for game, rules in games if len(game.moves) >= rules.long_line]


def _raise_flags(games: list[Game]) -> None:
    Flag.objects.bulk_create(_flags(games), ignore_conflicts=True)


def _flags(games: list[Game]) -> Iterator[Flag]:
    challenges = Challenge.objects.select_related("deal").in_bulk({g.challenge_id for g in games})
    firsts = _first_to_play(games)  # bots too, since a person may copy one
    for game in games:
        if not game.by_bot:
            challenge = challenges[game.challenge_id]
            raised = (_fast(game, challenge), _unoriginal(game, challenge, firsts[game.id]))
            yield from filter(None, raised)


def _fast(game: Game, challenge: Challenge) -> Flag | None:
    # Such a game may have begun offline, long before its start arrived.
    started_at = None if game.batched and challenge.shows_deck else game.started_at
    taken = (game.played_at or game.submitted_at) - (started_at or challenge.opens_at)
    if not (moves := flags.moves_too_fast(challenge.rules, game.moves, taken)):
        return None
    text = (
        _("{moves} moves in {seconds:.1f} seconds from the start of the game.")
        if started_at
        else _("{moves} moves in {seconds:.1f} seconds from the opening.")
    )
    evidence = in_league_language(text, moves=moves, seconds=max(0, taken.total_seconds()))
    return Flag(submission_id=game.id, kind=Flag.Kind.FAST, evidence=evidence)


def _unoriginal(game: Game, challenge: Challenge, first_id: int) -> Flag | None:
    flag = Flag(submission_id=game.id)
    if flags.is_solvers_line(challenge.deal, game.moves, game.score):
        flag.kind = Flag.Kind.SOLVER
        text = _("All {moves} moves are the solver's, where many lines exist.")
    elif first_id != game.id:
        flag.kind, flag.original_id = Flag.Kind.COPIED, first_id
        text = _("All {moves} moves are an earlier result's, where many lines exist.")
    else:
        return None
    flag.evidence = in_league_language(text, moves=len(game.moves))
    return flag if flags.is_distinctive(challenge.rules, challenge.deal.deck, game.moves) else None


def _first_to_play(games: list[Game]) -> dict[int, int]:
    """For each game's id, that of the first game with the same moves: often its own."""
    digests = {game.id: _digest(game) for game in games}
    lines = FirstOfLine.objects.filter(digest__in=set(digests.values()))
    firsts = dict(lines.values_list("digest", "submission"))
    new = []
    for game_id, digest in digests.items():
        if digest not in firsts:
            firsts[digest] = game_id
            new.append(FirstOfLine(digest=digest, submission_id=game_id))
    FirstOfLine.objects.bulk_create(new, ignore_conflicts=True)
    return {game_id: firsts[digest] for game_id, digest in digests.items()}


def _digest(game: Game) -> int:
    text = f"{game.challenge_id} {' '.join(game.moves)}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def forget_old_lines() -> bool:
    """False if none was old enough. Only the oldest rows are read."""
    long_ago = timezone.now() - LINES_KEPT_FOR
    oldest = FirstOfLine.objects.order_by("id").values_list(
        "id", "submission__challenge__closes_at"
    )
    stale = [pk for pk, closes_at in oldest[:BATCH] if closes_at < long_ago]
    FirstOfLine.objects.filter(pk__in=stale).delete()
    return bool(stale)
