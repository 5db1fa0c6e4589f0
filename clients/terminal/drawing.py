"""Tables and boards for the terminal. Text from the server is never read as markup."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from math import ceil

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.server import Json

SUITS = {"C": ("♣", "green"), "D": ("♦", "bright_blue"), "H": ("♥", "red"), "S": ("♠", "default")}
CARDS_PER_LINE = 13


def plain(value: object, style: str = "") -> Text:
    """Without control characters, which could steer the terminal."""
    safe = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in str(value))
    return Text("".join(safe), style)


def draw_attempt(attempt: Json) -> RenderableType:
    movable = {effect["card"] for effect in attempt["effects"].values()}
    position = attempt["position"]
    choices = [plain(f"{number}) {move}") for number, move in enumerate(attempt["legal_moves"], 1)]
    kind = "ranked" if attempt["ranked"] else "practice"
    best = best_so_far(attempt)
    return Group(
        Text(),
        *LAYOUTS[position["layout"]](position, movable),
        Text(),
        plain(f"Score {attempt['score']}, par {par_of(attempt)} ({kind}){best}", "bold"),
        Columns(choices, padding=(0, 2)) if choices else plain(_idle(attempt)),
    )


def draw_challenges(challenges: Sequence[Json], names: Json, results: Json) -> Table:
    table = Table("", "Challenge", "Par", "Difficulty", "Your score", box=None)
    for number, challenge in enumerate(challenges, start=1):
        cells = (number, names[challenge["ruleset"]], par_of(challenge), challenge["difficulty"])
        table.add_row(*map(plain, (*cells, results.get(challenge["id"], ""))))
    return table


def draw_board(board: Json) -> Table:
    table = Table("Rank", "Player", "Score", box=None, caption=f"Players: {board['count']:d}")
    mine = board["me"]
    for row in board["results"] + ([mine] if mine and mine not in board["results"] else []):
        cells = (row["rank"], row["player"]["name"], row["score"])
        table.add_row(*map(plain, cells), style="bold reverse" if row == mine else "")
    return table


def best_so_far(game: Json) -> str:
    """Nothing, unless an earlier position was better."""
    best = game["best_score"]
    return f", best so far {best}" if best < game["score"] else ""


def par_of(deal: Json) -> str:
    if deal["par"] is None:
        return "to come"
    return f"{deal['par']}{'' if deal['par_proven'] else ' (best known)'}"


def _idle(attempt: Json) -> str:
    if attempt["finished"]:
        return ""
    return f"No moves left: {'undo or ' if attempt['can_undo'] else ''}finish."


def _card(card: str, movable: Collection[str] = ()) -> Text:
    symbol, colour = SUITS[card[1]]
    return plain(f" {card[0]}{symbol} ", f"{colour} bold reverse" if card in movable else colour)


def _lines(cards: Sequence[str], movable: Collection[str]) -> list[Text]:
    return [
        Text(" ").join(_card(card, movable) for card in cards[start : start + CARDS_PER_LINE])
        for start in range(0, len(cards), CARDS_PER_LINE)
    ]


def _waste(position: Json) -> list[Text]:
    top = _card(position["waste"][-1]) if position["waste"] else " empty"
    return [Text(), Text.assemble("Waste:", top)]


def _stock(position: Json) -> list[Text]:
    return [] if position.get("stock") is None else [plain(f"Stock: {position['stock']}")]


def _row(position: Json, movable: Collection[str]) -> list[Text]:
    return _lines([stack["top"] for stack in position["stacks"]], movable) + _stock(position)


def _columns(position: Json, movable: Collection[str]) -> list[Text]:
    columns = position["columns"]
    per_tier = ceil(len(columns) / ceil(len(columns) / CARDS_PER_LINE))
    lines = []
    for start in range(0, len(columns), per_tier):
        lines += [Text(), *_tier(columns[start : start + per_tier], movable)]
    return lines[1:] + _waste(position) + _stock(position)


def _tier(columns: Sequence[Sequence[str]], movable: Collection[str]) -> list[Text]:
    return [
        Text(" ").join(
            _card(column[depth], movable) if depth < len(column) else Text("    ")
            for column in columns
        )
        for depth in range(max(map(len, columns)))
    ]


def _line(position: Json, movable: Collection[str]) -> list[Text]:
    return _lines(position["cards"], movable) + _waste(position)


LAYOUTS: dict[str, Callable[[Json, Collection[str]], list[Text]]] = {
    "row": _row,
    "columns": _columns,
    "line": _line,
}
