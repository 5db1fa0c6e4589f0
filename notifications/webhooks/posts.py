"""What a chat is told of a feed entry, as plain text in the active language."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from django.utils import dateformat, timezone
from django.utils.formats import number_format
from django.utils.translation import ngettext, pgettext

from common.deleted import name_of
from common.language import translate as _
from common.urls import public_url
from games.names import ruleset_name
from league.feed import Data
from league.models import FeedType
from league.settings import current, local_date, local_time
from notifications.feed import FeedEntryJson


class Link(NamedTuple):
    """Apart from the text, in which nothing may become a link."""

    label: str
    url: str


def text_of(entry: FeedEntryJson) -> str:
    """Empty if there is nothing to tell."""
    data = entry["data"]
    match entry["type"]:
        case FeedType.RESULT_RANKED | FeedType.RESULT_WITHDRAWN if data["after_close"]:
            return ""  # or a ban would post a message for each result of a whole history
        case FeedType.RESULT_RANKED:
            return _ranked(data) if data["rank"] else ""
        case FeedType.RESULT_WITHDRAWN:
            return _("A result in {deal} was withdrawn.", deal=_deal(data))
        case FeedType.DAY_OPENED if data["date"] < local_date().isoformat():
            return ""  # the chat was out of reach all that day
        case FeedType.DAY_OPENED:
            return _("The games of {day} are open.", day=_day(data["date"]))
        case FeedType.DAY_CLOSED:
            return _closed_day(data) if data["players"] else ""
        case FeedType.TEAMS_SCORED:
            return _teams(data) if data["teams"] else ""
        case FeedType.EVENT_OPENED if data["cancelled"] or data["closes_at"] <= timezone.now():
            return ""  # or all through the event
        case FeedType.EVENT_OPENED:
            end = local_time(data["closes_at"])
            words = _("The event “{name}” is open until {day} {time}.")
            return words.format(name=data["name"], day=_day(end.date()), time=f"{end:%H:%M %Z}")
        case FeedType.EVENT_ENDED if data["cancelled"]:
            return _("The event “{name}” was cancelled.", name=data["name"])
        case FeedType.EVENT_ENDED:
            ended = _("The event “{name}” has ended. Entrants: {entrants}.").format_map(data)
            return ended + _podium(data, lambda row: _("{n} over par", n=row["over_par"]))
        case FeedType.CUP_STARTED:
            words = _("The cup “{name}” is drawn, and begins on {day}. Players: {players}.")
            return words.format(**data, day=_day(data["first_day"]))
        case FeedType.CUP_ENDED:
            return _("{player} has won the cup “{name}”.", player=_who(data), name=data["name"])
        case FeedType.MATCH_DECIDED:
            return _match(data) if data["status"] == "decided" else ""
        case FeedType.DIVISION_ENDED:
            return _division(data)
    return _("This is a test from {league}.", league=current().name)


def link_of(entry: FeedEntryJson) -> Link | None:
    """Only where there is something to play."""
    if entry["type"] == FeedType.EVENT_OPENED:
        return Link(_("Take part"), entry["url"])
    if entry["type"] in (FeedType.DAY_OPENED, FeedType.DAY_CLOSED):
        return Link(_("Play today’s deals"), public_url())
    return None


def _day(day: date | str) -> str:
    pattern = pgettext("a date in a chat, in Django's format", "Y-m-d")
    return dateformat.format(date.fromisoformat(str(day)), pattern)


def _deal(data: Data) -> str:
    return _("{game} on {day}", game=ruleset_name(data["ruleset"]), day=_day(data["date"]))


def _who(data: Data) -> str:
    return name_of(data["player"]) if data["player"] else _("A member")


def _points(row: Data) -> str:
    points = row["points"]
    count = int(points) if points == int(points) else 2  # in both languages a fraction goes as 2
    return ngettext("{n} point", "{n} points", count).format(n=number_format(f"{points:g}"))


def _ranked(data: Data) -> str:
    words = (
        _("{deal}: {player} scored {score} (par {par}) and is number {rank} among the people.")
        if data["board"] == "people"
        else _("{deal}: {player} scored {score} (par {par}) and is number {rank} among the bots.")
    )
    return words.format_map({**data, "deal": _deal(data), "player": _who(data)})


def _closed_day(data: Data) -> str:
    words = _("The games of {day} have closed. Players: {players}.")
    return words.format(day=_day(data["date"]), players=data["players"]) + _podium(data, _points)


def _teams(data: Data) -> str:
    lines = (f"\n{row['rank']}. {row['team']['name']}, {_points(row)}" for row in data["teams"])
    return _("The teams on {day}:", day=_day(data["date"])) + "".join(lines)


def _match(data: Data) -> str:
    def told(side: Data) -> str:
        figure = _points(side) if side["played"] else _("not played")
        who = _("the field") if side["field"] else _who(side)
        return f"{who} ({_('forfeit') if side['forfeit'] else figure})"

    first, second = sorted(data["sides"], key=lambda side: not side["won"])
    heading = _("Cup match of {day}") if data["kind"] == "cup" else _("Division match of {day}")
    outcome = _("{first} beat {second}") if first["won"] else _("{first} drew with {second}")
    outcome = outcome.format(first=told(first), second=told(second))
    return f"{heading.format(day=_day(data['day']))}: {outcome}."


def _division(data: Data) -> str:
    moves = {"up": [_("promoted")], "down": [_("relegated")], None: []}
    lines = (
        f"\n{row['rank']}. {', '.join([_who(row), _points(row), *moves[row['move']]])}"
        for row in data["results"]
    )
    return _("Division {number} of the week {week} has ended.").format_map(data) + "".join(lines)


def _podium(data: Data, figure: Callable[[Data], str]) -> str:
    rows = data["podium"]
    lines = [f"{row['rank']}. {_who(row)}, {figure(row)}" for row in rows]
    if more := data["podium_more"]:
        others = _("And {n} more", n=more)
        lines.append(f"{rows[-1]['rank']}. {others}, {figure(rows[-1])}")
    return "".join(f"\n{line}" for line in lines)
