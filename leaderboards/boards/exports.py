"""A closed challenge as JSON Lines, for `patience audit`."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from cardrules.files.audit import FORMAT, VERSION
from common.db.sql import as_utc
from common.json import to_json
from common.problems import Conflict
from games.challenges import require_unsealed
from games.models import Challenge
from leaderboards.boards.day import DayBoard
from leaderboards.boards.spreadsheets import in_chunks
from leaderboards.models import Division, Status
from leaderboards.ranking.ranks import with_ranks

_GAMES_PER_QUERY = 2000
_GAMES = DayBoard.keyset._replace(
    select="""SELECT s.score, s.submitted_at, s.id, p.id, p.name, s.moves
              FROM leaderboards_submission s JOIN players_player p ON p.id = s.player_id"""
)


def audit_file(challenge: Challenge) -> Iterator[bytes]:
    require_settled(challenge)
    return json_lines(_audit_records(challenge))


def json_lines(records: Iterator[dict[str, Any]]) -> Iterator[bytes]:
    return in_chunks(to_json(record) + b"\n" for record in records)


def require_settled(challenge: Challenge) -> None:
    require_unsealed(challenge.deal)
    if has_results_pending(challenge):
        raise Conflict("results_pending", "The last results are being ranked.", retry_after=10)


def has_results_pending(challenge: Challenge) -> bool:
    return (
        challenge.attempts.filter(ranked=True, finished=False).exists()
        or challenge.submissions.filter(ranked=True, status=Status.PENDING).exists()
        or challenge.recounts.exclude(due_at=None, reverify=True).exists()
    )


def deal_record(challenge: Challenge) -> dict[str, Any]:
    return {
        "challenge": challenge.slug,
        "ruleset": challenge.ruleset,
        "deck": challenge.deal.deck,
        "salt": challenge.salt,
        "commitment": challenge.commitment,
        "par": challenge.deal.par,
        "par_proven": challenge.deal.par_proven,
        "line": challenge.deal.line,
    }


def _audit_records(challenge: Challenge) -> Iterator[dict[str, Any]]:
    yield {"format": FORMAT, "version": VERSION, **deal_record(challenge)}
    results = 0
    for division in Division.values:
        # Ranked by counting, so that the file adds up even if a result is removed meanwhile.
        games = with_ranks(_games_on(challenge, division), key=itemgetter(0))
        for rank, (score, time, _, player, name, moves) in games:
            results += 1
            yield {
                "board": division,
                "rank": rank,
                "score": score,
                "player": {"id": player, "name": name},
                "submitted_at": as_utc(time),
                "moves": moves.split(),
            }
    yield {"results": results}


def _games_on(challenge: Challenge, division: str) -> Iterator[Sequence[Any]]:
    start: Sequence[Any] = ()
    while games := _GAMES.page((challenge.pk, division), start, False, _GAMES_PER_QUERY):
        yield from games
        start = games[-1][:3]
