"""Events and races for the terminal. Text from the server is never read as markup."""

import math
from datetime import datetime, timedelta
from operator import itemgetter

from rich.table import Table
from rich.text import Text

from clients.terminal.drawing import best_so_far, par_of, plain
from clients.terminal.server import Json

TIE_BREAKS = {
    "time": "Least over par wins, then least time.",
    "undos": "Least over par wins, then fewest undos.",
    "none": "Least over par wins.",
}
PLACES = {1: ("1st", "bold yellow"), 2: ("2nd", "bold"), 3: ("3rd", "bold red")}


def draw_events(events: dict[str, Json]) -> Table:
    table = Table("", "Event", "Rounds", "Entrants", "Status", box=None)
    for choice, event in events.items():
        status = _status(event) + (", entered" if event["me"] else "")
        cells = (choice, event["name"], len(event["rounds"]), event["entrants"], status)
        table.add_row(*map(plain, cells))
    return table


def describe(event: Json, names: Json) -> list[Text]:
    games = ", ".join(names[each["ruleset"]] for each in event["rounds"])
    length = f"{event['minutes']:,} min"
    if event["player_minutes"]:
        length += f", of which you have {event['player_minutes']:,} from your first round"
    rules = f"{games}. {length}. {TIE_BREAKS[event['tie_break']]}"
    return [Text(), plain(event["name"], "bold"), plain(rules)]


def draw_rounds(event: Json, names: Json) -> Table:
    table = Table("", "Round", "Par", "Your score", box=None)
    games = zip(event["rounds"], event["me"]["games"], strict=True)
    for number, (each, game) in enumerate(games, start=1):
        mine = f"{game['score']}{'' if game['finished'] else ', under way'}" if game else ""
        if number in event["me"]["lapsed"]:
            mine = "no move in time"
        table.add_row(*map(plain, (number, names[each["ruleset"]], par_of(each), mine)))
    return table


def draw_event_board(event: Json, board: Json) -> Table:
    caption = f"Entrants: {board['count']:d}. {TIE_BREAKS[event['tie_break']]}"
    headings = "Rank", "Player", "Over par", "Scores", "Time", "Undos"
    table = Table(*headings, box=None, caption=caption, caption_justify="left")
    mine = board["me"]
    for row in board["results"] + ([mine] if mine and mine not in board["results"] else []):
        played = zip(row["scores"], row["submissions"], strict=True)
        deleted = row["player"].get("deleted")  # its games went with it
        scores = " ".join(str(score) if result or deleted else "-" for score, result in played)
        seconds, milliseconds = divmod(row["milliseconds"], 1000)
        time = f"{as_clock(timedelta(seconds=seconds))}.{milliseconds:03}"
        cells = (row["rank"], labelled(row), row["over_par"], scores)
        ties = (time, row["undos"]) if row["moved"] else ("no move", "")
        table.add_row(*map(plain, cells + ties), style="bold reverse" if row == mine else "")
    return table


def draw_podium(board: Json) -> list[Text]:
    placed = [row for row in board["results"] if row["moved"] and row["rank"] in PLACES]
    return [Text.assemble(PLACES[row["rank"]], "  ", plain(labelled(row))) for row in placed] or [
        Text("Nobody made a move.")
    ]


def list_entrants(board: Json) -> str:
    names = ", ".join(map(labelled, board["results"]))
    more = board["count"] - len(board["results"])
    return f"Here: {names or 'nobody yet'}{f' and {more:,} more' if more > 0 else ''}"


def list_scores(progress: Json, board: Json) -> list[str]:
    """A race's games, lowest score first, and then whoever has yet to look at the cards."""
    me = board["me"] and board["me"]["player"]["id"]
    begun = {game["player"]["id"] for game in progress["progress"]}
    absent = [row for row in board["results"] if row["player"]["id"] not in begun]
    return [
        f"{game.get('score', '-'):>4}  {labelled(game)}"
        f"{' (you)' if game['player']['id'] == me else ''}"
        f"{', finished' if game.get('finished') else ''}"
        f"{best_so_far(game) if 'score' in game else ''}"
        for game in sorted(progress["progress"], key=itemgetter("score")) + absent
    ]


def labelled(row: Json) -> str:
    label = " (house player)" if row["house"] else " (bot)" if row["bot"] else ""
    return f"{row['player']['name'] or 'Deleted account'}{label}"


def as_clock(span: timedelta) -> str:
    """Rounded up, so that a countdown reaches 0:00 only at its end."""
    minutes, seconds = divmod(max(0, math.ceil(span.total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days or hours:
        return f"{f'{days} d ' if days else ''}{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def _status(event: Json) -> str:
    if event["status"] == "open":
        return f"open until {_local(event['closes_at'])}"
    if event["status"] in ("preparing", "waiting"):
        return f"opens {_local(event['opens_at'])}" if event["opens_at"] else "not started"
    return str(event["status"])


def _local(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%d %b %H:%M %Z}"
