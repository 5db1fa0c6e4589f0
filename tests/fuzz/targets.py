"""What must hold for any bytes at all: a clean value, or a refusal that is safe to print."""

import io
import json
import unicodedata
from contextlib import contextmanager

from cardrules.cards import FULL_DECK, parse_card
from cardrules.commitment import commit_to
from cardrules.errors import RulesError
from cardrules.files.audit import Audit
from cardrules.files.deals import read_deal
from cardrules.files.exports import audit_export
from cardrules.files.moves import read_moves
from cardrules.registry import RULESETS
from cardrules.replay import replay
from staff.curation.plan_files import BadPlan
from tests.support.plans import read_plan

GAMES = [RULESETS[name] for name in ("accordion-dealt", "all-in-a-row", "black-hole", "golf")]


@contextmanager
def refusal_allowed():
    message = ""
    try:
        yield
    except RulesError as refusal:
        message = str(refusal)
    assert message.isprintable()
    assert len(message) < 500


def card(data):
    with refusal_allowed():
        assert parse_card(data.decode(errors="surrogateescape")) in FULL_DECK


def moves(data):
    for ruleset in GAMES:
        with refusal_allowed():
            game = replay(ruleset, FULL_DECK, (move.text for move in read_moves(data, ruleset)))
            assert replay(ruleset, FULL_DECK, game.moves) == game


def deal(data):
    for ruleset in GAMES:
        with refusal_allowed():
            assert sorted(read_deal(data, ruleset).deck) == sorted(FULL_DECK)


def plan(data):
    errors = []
    try:
        rows = read_plan(data)
    except BadPlan as refusal:
        rows, errors = [], refusal.errors
    assert rows or errors
    assert all(error.isprintable() for error in errors)
    assert all(sorted(row.given.deck) == sorted(FULL_DECK) for row in rows)
    # Not `isprintable`: a title may hold an emoji's joiner or a font's private symbol.
    assert not {unicodedata.category(letter) for row in rows for letter in row.title} & {"Cc", "Cs"}


def export(data):
    with refusal_allowed():
        if isinstance(found := audit_export(io.BytesIO(data)), Audit):
            assert sorted(found.deck) == sorted(FULL_DECK)


def event_export(data):
    with refusal_allowed():
        assert audit_export(io.BytesIO(data)).results <= len(data.splitlines())


_HEADER = {"format": "patience-league-board", "version": 1, "ruleset": "all-in-a-row", "par": 51}
_HEADER |= {"challenge": "2027-01-01-all-in-a-row", "deck": FULL_DECK, "line": ["KS"], "salt": "s"}
_HEADER |= {"commitment": commit_to(FULL_DECK, "s")}
_ROW = {"board": "people", "rank": 1, "score": 51, "player": {"id": 1, "name": "a"}}
_EXPORT = [_HEADER, _ROW | {"moves": ["KS"]}, {"results": 1}]
_OPENS, _CLOSES = "2027-01-01T19:00:00Z", "2027-01-01T19:30:00Z"
_EVENT = {"format": "patience-league-event", "version": 2, "event": "e", "name": "Ёлка"}
_EVENT |= {"kind": "event", "tie_break": "time", "opens_at": _OPENS, "closes_at": _CLOSES}
_GAME = {"score": 51, "moves": ["KS"], "undos": 1}
_GAME |= {"started_at": _OPENS, "scored_at": "2027-01-01T19:00:02.500700Z"}
_ENTRANT = {"bot": False, "house": False, "rank": 1, "player": {"id": 1, "name": "a"}}
_ABSENT = _ENTRANT | {"rank": 2, "player": {"id": 2, "name": "b"}}
_EVENT_EXPORT = [
    _EVENT | {"rounds": [_HEADER | {"par_proven": False}]},
    _ENTRANT | {"over_par": 0, "milliseconds": 2500, "undos": 1, "games": [_GAME]},
    _ABSENT | {"over_par": 1, "milliseconds": 0, "undos": 0, "games": [None]},
    {"entrants": 2},
]


def _columns(cards, count):
    return "\n".join(" ".join(cards[column::count]) for column in range(count))


# Sound inputs, for a fuzzer to start from.
SEEDS = {
    card: ["TD", "10♦\ufe0f"],
    moves: ["Title\n1. deal\n2. AD - AC # x", '{"moves": ["KS", "QS"]}', "9H deal 9D"],
    deal: [
        ",".join(FULL_DECK),
        f"Foundations: -\n{_columns(FULL_DECK, 13)}",
        f"Foundations: AS\n{_columns(FULL_DECK[:3] + FULL_DECK[4:], 17)}",
        f"Talon: {' '.join(FULL_DECK[36:])}\nFoundations: 9S\n{_columns(FULL_DECK[:35], 7)}",
        json.dumps({"deck": FULL_DECK}),
    ],
    plan: [
        "My plan\nDate;Ruleset;Deck;Title\n25.12.2027;Accordion;24;Ёлка\n",
        "date\truleset\tdeck\n\n1 Jan 2028\tall-in-a-row\t1 007",
        f'date,ruleset,deck\r\n2027-01-02,accordion-dealt,"{",".join(FULL_DECK)}"\r\n',
    ],
    export: ["\n".join(map(json.dumps, _EXPORT))],
    event_export: ["\n".join(map(json.dumps, _EVENT_EXPORT))],
}
