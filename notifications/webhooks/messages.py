"""The body that a feed entry gets in each format."""

import html
import re
from collections.abc import Callable
from typing import Any

from cardrules.registry import RULESETS
from common.deleted import name_of
from league.feed import Data
from league.models import FeedType
from league.settings import current, local_time
from league.webhooks.models import Format
from notifications.feed import FeedEntryJson
from notifications.teams import teams_text

_SUPPRESS_EMBEDS = 4  # one of Discord's message flags


def body_of(entry: FeedEntryJson, format: str) -> dict[str, Any] | None:
    """None if there is nothing to tell a chat."""
    if format == Format.JSON:
        return {**entry, "timestamp": entry["at"]}  # as Standard Webhooks names it
    if not (text := _text_of(entry)):
        return None
    # A zero-width space, since other chats take these formats but ignore their options.
    text = text.replace("@", "@\u200b")
    return _for_slack(text) if format == Format.SLACK else _for_discord(text)


def without_players(entry: FeedEntryJson) -> FeedEntryJson:
    data = entry["data"].copy()
    if "player" in data:
        data["player"] = None
    if "winner" in data:
        data["winner"] = None
    for rows in data.keys() & {"podium", "results", "sides"}:
        data[rows] = [row | {"player": None} for row in data[rows]]
    return {**entry, "data": data}


def _for_slack(text: str) -> dict[str, Any]:
    """The block is what is shown. `text` is for notifications."""
    text = html.escape(text, quote=False)
    block = {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}
    options = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
    return {"text": text, "blocks": [block], **options}


def _for_discord(text: str) -> dict[str, Any]:
    """Discord has no plain text, but shows any punctuation that follows a backslash as it is."""
    content = re.sub(r"[\\*_~`|<>\[\]#@:/-]|\.(?=\S)", r"\\\g<0>", text)
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _text_of(entry: FeedEntryJson) -> str:
    data = entry["data"]
    match entry["type"]:
        case FeedType.RESULT_RANKED | FeedType.RESULT_WITHDRAWN if data["after_close"]:
            return ""  # or a ban would post a message for each result of a whole history
        case FeedType.RESULT_RANKED:
            return _ranked(data) if data["rank"] else ""
        case FeedType.RESULT_WITHDRAWN:
            return f"A result in {_challenge(data)} was withdrawn."
        case FeedType.DAY_CLOSED:
            podium = _podium(data, lambda row: f"{row['points']} points")
            return f"The games of {data['date']} have closed. Players: {data['players']}.{podium}"
        case FeedType.TEAMS_SCORED:
            return teams_text(data)
        case FeedType.EVENT_OPENED:
            end = local_time(data["closes_at"])
            return f"The event “{data['name']}” is open until {end:%Y-%m-%d %H:%M %Z}."
        case FeedType.EVENT_ENDED if data["cancelled"]:
            return f"The event “{data['name']}” was cancelled."
        case FeedType.EVENT_ENDED:
            podium = _podium(data, lambda row: f"{row['over_par']} over par")
            return f"The event “{data['name']}” has ended. Entrants: {data['entrants']}.{podium}"
        case FeedType.CUP_STARTED:
            begins = f"begins on {data['first_day']}. Players: {data['players']}"
            return f"The cup “{data['name']}” is drawn, and {begins}."
        case FeedType.CUP_ENDED:
            return f"{_who(data)} has won the cup “{data['name']}”."
        case FeedType.MATCH_DECIDED:
            return _match(data) if data["status"] == "decided" else ""
        case FeedType.DIVISION_ENDED:
            return _division(data)
    return f"This is a test from {current().name}."


def _challenge(data: Data) -> str:
    return f"{RULESETS[data['ruleset']].name} on {data['date']}"


def _who(data: Data) -> str:
    return name_of(data["player"]) if data["player"] else "A member"


def _ranked(data: Data) -> str:
    return (
        f"{_challenge(data)}: {_who(data)} scored {data['score']} (par {data['par']})"
        f" and is number {data['rank']} among the {data['board']}."
    )


def _points(row: Data) -> str:
    return "1 point" if row["points"] == 1 else f"{row['points']} points"


def _match(data: Data) -> str:
    def told(side: Data) -> str:
        figure = _points(side) if side["played"] else "not played"
        who = "the field" if side["field"] else _who(side)
        return f"{who} ({'forfeit' if side['forfeit'] else figure})"

    first, second = sorted(data["sides"], key=lambda side: not side["won"])
    verb = "beat" if first["won"] else "drew with"
    return f"{data['kind'].title()} match of {data['day']}: {told(first)} {verb} {told(second)}."


def _division(data: Data) -> str:
    moves = {"up": ", promoted", "down": ", relegated", None: ""}
    lines = (
        f"\n{row['rank']}. {_who(row)}, {_points(row)}{moves[row['move']]}"
        for row in data["results"]
    )
    return f"Division {data['number']} of the week {data['week']} has ended.{''.join(lines)}"


def _podium(data: Data, figure: Callable[[Data], str]) -> str:
    rows = data["podium"]
    lines = [f"{row['rank']}. {_who(row)}, {figure(row)}" for row in rows]
    if more := data["podium_more"]:
        lines.append(f"{rows[-1]['rank']}. And {more} more, {figure(rows[-1])}")
    return "".join(f"\n{line}" for line in lines)
