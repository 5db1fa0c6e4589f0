import json

import click

from cardrules.errors import BadMove
from cardrules.files.moves import read_moves
from cardrules.files.tokens import MAX_FILE_BYTES
from cardrules.numbered import LAST_NUMBER
from cardrules.replay import replay as replay_transcript
from cardrules.ruleset import Ruleset
from ops.cli.options import json_option, load_deal, partial_option, reading, rules_option


@click.command()
@rules_option
@click.option("--number", type=click.IntRange(1, LAST_NUMBER), help="A numbered deck.")
@click.option("--deal", metavar="FILE", help="A deal file.")
@partial_option
@json_option
@click.argument("moves_file")
def replay(
    ruleset: Ruleset,
    number: int | None,
    deal: str | None,
    partial: bool,
    as_json: bool,
    moves_file: str,
) -> None:
    """Print the score of a transcript, or its first bad move and why."""
    if number is not None and deal is None:
        deck = ruleset.numbered_deck(number)
    elif deal is not None and number is None:
        deck = load_deal(deal, ruleset, partial)
    else:
        raise click.UsageError("Give either --number or --deal.")

    with reading(moves_file) as file:
        moves = read_moves(file.read(MAX_FILE_BYTES + 1), ruleset)
        try:
            game = replay_transcript(ruleset, deck, (move.text for move in moves))
        except BadMove as error:
            ply = error.ply or 0
            raise BadMove(f"Move {ply + 1} ({moves[ply].place}): {error}") from None

    if as_json:
        click.echo(json.dumps({"score": game.score, "won": game.won}))
    else:
        click.echo(f"Score {game.score}{', a win' if game.won else ''}. Moves: {len(game.moves)}.")
