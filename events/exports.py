"""An event's result as a file: JSON Lines for `patience audit`, or CSV."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from cardrules.files.event_audit import FORMAT, VERSION
from common.deleted import name_of
from common.problems import Conflict
from events.models import Event, Status
from leaderboards.boards.events import event_board
from leaderboards.boards.exports import deal_record, json_lines, require_settled
from leaderboards.boards.paging import every_row
from leaderboards.boards.spreadsheets import Sheet, as_text
from leaderboards.ranking.events import Game, ranked_games, ranked_results

_ENTRANTS_PER_QUERY = 500
_ENTRANT_FIELDS = ("rank", "player", "bot", "house", "over_par", "milliseconds", "undos")


def audit_file(event: Event) -> Iterator[bytes]:
    require_closed(event)
    for challenge in event.rounds:
        require_settled(challenge)
    return json_lines(_audit_records(event))


def require_closed(event: Event) -> None:
    if event.is_cancelled:
        raise Conflict("event_cancelled", "This event was cancelled, so it has no result.")
    if event.status != Status.CLOSED:
        raise Conflict("challenge_open", "This is not shown until the event has closed.")


def sheet(event: Event) -> Sheet:
    """A round that has no result is an empty cell."""
    rounds = [f"round_{number}" for number in range(1, len(event.rulesets) + 1)]
    heading = ["rank", "player", "over_par", *rounds, "milliseconds", "undos", "kind", "player_id"]
    rows: Iterator[list[object]] = (
        [
            row["rank"],
            as_text(name_of(row["player"])),
            row["over_par"],
            *(
                score if played or row["player"].get("deleted") else ""
                for score, played in zip(row["scores"], row["submissions"], strict=True)
            ),
            row["milliseconds"],
            row["undos"],
            "house" if row["house"] else "bot" if row["bot"] else "person",
            row["player"]["id"],
        ]
        for row in every_row(event_board(event))
    )
    return heading, rows


def _audit_records(event: Event) -> Iterator[dict[str, Any]]:
    yield {
        "format": FORMAT,
        "version": VERSION,
        "event": event.pk,
        "name": event.name,
        "kind": event.kind,
        "tie_break": event.tie_break,
        "opens_at": event.opens_at,
        "closes_at": event.closes_at,
        "rounds": [deal_record(challenge) for challenge in event.rounds.select_related("deal")],
    }
    rows, entrants = every_row(event_board(event)), 0
    while batch := list(islice(rows, _ENTRANTS_PER_QUERY)):
        games = ranked_games(event, [row["player"]["id"] for row in batch if row["player"]["id"]])
        moves = dict(ranked_results(event, list(games)).values_list("id", "moves"))
        for row in batch:
            record = {name: row[name] for name in _ENTRANT_FIELDS}
            if row["player"].get("deleted"):
                yield record | {"scores": row["scores"], "moved": row["moved"]}
            else:
                by_round = {game.round: game for game in games.get(row["player"]["id"], [])}
                numbers = range(1, len(event.rulesets) + 1)
                yield record | {"games": [_game_record(by_round.get(n), moves) for n in numbers]}
        entrants += len(batch)
    yield {"entrants": entrants}


def _game_record(game: Game | None, moves: dict[int, Any]) -> dict[str, Any] | None:
    return game and {
        "score": game.score,
        "moves": moves[game.submission],
        "started_at": game.started_at,
        "scored_at": game.scored_at,
        "undos": game.undos,
    }
