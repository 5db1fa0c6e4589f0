"""A page's own title, description and content, which the shell holds until the app has started."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.http import Http404, HttpRequest
from django.utils import dateformat
from django.utils.translation import ngettext

from clients.web.public.reading import Json, ask, public_league, word
from common.language import speaking
from common.language import translate as _

ROWS = 10


class Section(NamedTuple):
    heading: str
    paragraphs: Sequence[str]
    items: Sequence[str] = ()


class Summary(NamedTuple):
    """A page with no `canonical` path asks not to be indexed."""

    title: str = ""
    description: str = ""
    canonical: str = ""
    sections: Sequence[Section] = ()
    links: Sequence[tuple[str, str]] = ()
    picture: str = ""


def summary_of(request: HttpRequest, route: str, address: dict[str, Any]) -> Summary:
    """A private page has the same as one that does not exist.

    The front page has no words of its own, since the service worker shows it at every address.
    """
    plain = Summary(canonical="" if route else "/")
    if key := request.GET.get("share"):
        address = {"key": key, "is_duel": route == "d"}
    if not (summarise := _shared if key else _SUMMARIES.get(route)):
        return plain
    try:
        league = public_league(request)
        with speaking(league["language"] or "en"):
            return summarise(request, league, **address)
    except Http404:
        return plain


def _rules(request: HttpRequest, league: Json) -> Summary:
    active = [each for each in ask(request, "/rulesets")["results"] if each["active"]]
    games, sections = list(dict.fromkeys(each["game"] for each in active)), []
    for game in games:
        variants = [each["id"] for each in active if each["game"] == game != each["id"]]
        blurbs = [f"{_name(each)}. {word(f'blurb.{each}')}" for each in variants]
        sections.append(Section(_name(game), word(f"rules.{game}") + blurbs))
        sections.append(Section(f"{_name(game)} · {word('advice')}", [], word(f"advice.{game}")))
    sections.append(Section(word("about"), word("about.long")))
    title = ": ".join(filter(None, [word("rules"), ", ".join(map(_name, games))]))
    return Summary(title, word("about.short"), "/rules", sections, _onward())


def _day(request: HttpRequest, league: Json, date: str) -> Summary:
    deals = ask(request, "/challenges", date=date)["results"]
    if not (deals and all(each["closed"] for each in deals)):
        raise Http404
    day = deals[0]["date"]
    games = ", ".join(_name(each["ruleset"]) for each in deals)
    description = _("The solitaire deals of {day}, with their pars and best scores: {games}.")
    return Summary(
        _("Results of {day}", day=_date(day)),
        description.format(day=_date(day), games=games),
        f"/day/{day}",
        [_daily(request, each) for each in deals],
        [(f"/day/{_day_before(day)}", _("The day before")), *_onward()],
    )


def _daily(request: HttpRequest, deal: Json) -> Section:
    heading = ": ".join(filter(None, [_name(deal["ruleset"]), deal["title"]]))
    if deal["void"]:
        return Section(heading, [word("challenge.void")])
    board = ask(request, f"/challenges/{deal['id']}/leaderboard", limit=ROWS)
    players = ngettext("{n} player", "{n} players", board["count"]).format(n=board["count"])
    facts = f"{word('par')}: {deal['par']} · {players}"
    rows = [_place(row, row["score"]) for row in board["results"]]
    return Section(heading, [word(f"blurb.{deal['ruleset']}"), facts], rows)


def _event(request: HttpRequest, league: Json, event: object) -> Summary:
    found = ask(request, f"/events/{event}")
    if found["status"] == "cancelled":
        raise Http404
    games = list(dict.fromkeys(each["ruleset"] for each in found["rounds"]))
    description = _("A solitaire event: {games}.", games=", ".join(map(_name, games)))
    if found["opens_at"]:
        zone = ZoneInfo(league["time_zone"])
        start, end = (_time(found[each], zone) for each in ("opens_at", "closes_at"))
        description += " " + _("From {start} to {end}.", start=start, end=end)
    sections = [Section(_name(each), [word(f"blurb.{each}")]) for each in games]
    if found["status"] == "closed":
        board = ask(request, f"/events/{event}/leaderboard", limit=ROWS)["results"]
        rows = [_place(row, _("{n} over par", n=row["over_par"])) for row in board]
        sections.insert(0, Section(word("leaderboard"), [], rows))
    return Summary(found["name"], description, f"/events/{event}", sections, _onward())


def _result(request: HttpRequest, league: Json, submission: int) -> Summary:
    return _shared(request, league, ask(request, f"/submissions/{submission}")["share_key"])


def _shared(request: HttpRequest, league: Json, key: str, is_duel: bool = False) -> Summary:
    if not re.fullmatch(r"[0-9a-f-]+", key):
        raise Http404
    result = ask(request, f"/shares/{key}")
    title = _("{player} left {score}", player=_player(result), score=result["score"])
    facts = [deal_name(result), par_of(result), _("Your turn.") if is_duel else ""]
    return Summary(title, " · ".join(filter(None, facts)), picture=f"/shares/{key}.png")


def deal_name(result: Json) -> str:
    day = _date(result["date"]) if result["date"] else word("deal.practice")
    return f"{_name(result['ruleset'])} · {day}"


def par_of(result: Json) -> str:
    return "" if result["par"] is None else f"{word('par')} {result['par']}"


def _onward() -> list[tuple[str, str]]:
    return [("/", word("trouble.home")), ("/rules", word("rules"))]


def _name(ruleset: str) -> str:
    return str(word(f"ruleset.{ruleset}"))


def _player(row: Json) -> str:
    return str(row["player"]["name"] or word("deletedAccount"))


def _place(row: Json, figure: object) -> str:
    return f"{row['rank']}. {_player(row)}: {figure}"


def _date(day: str) -> str:
    return dateformat.format(date.fromisoformat(day), "j E Y")


def _day_before(day: str) -> date:
    return date.fromisoformat(day) - timedelta(days=1)


def _time(moment: str, zone: ZoneInfo) -> str:
    return dateformat.format(datetime.fromisoformat(moment).astimezone(zone), "j E Y, H:i T")


_SUMMARIES: dict[str, Callable[..., Summary]] = {
    "rules": _rules,
    "day/<slug:date>": _day,
    "events/<uuid:event>": _event,
    "result/<int:submission>": _result,
    "replay/<int:submission>": _result,
}
