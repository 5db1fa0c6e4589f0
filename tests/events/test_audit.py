"""`patience audit` on what the server really exports, as it is and tampered with."""

import copy
import io
import json
import tracemalloc
from datetime import datetime, timedelta
from functools import reduce
from operator import getitem

import pytest
from click.testing import CliRunner

from cardrules.files.exports import audit_export
from cardrules.files.records import AuditFailure
from leaderboards.models import Submission
from leaderboards.results.moderation import set_challenge_void, void_result
from ops.cli.audit import audit
from play.tasks import run_events
from tests.support.events import (
    close_event,
    deal_rounds,
    make_event,
    open_event,
    play_round,
    round_of,
    settle,
)
from tests.support.league import work

pytestmark = pytest.mark.django_db
GONE = object()


def export_of(viewer, event):
    response = viewer.send("GET", f"/events/{event['id']}/export")
    assert response.status_code == 200, response.text
    assert audit_export(io.BytesIO(response.content))
    return [json.loads(line) for line in response.content.splitlines()]


def as_file(records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def fault_in(records):
    try:
        audit_export(io.BytesIO(as_file(records)))
    except AuditFailure as failure:
        return str(failure)
    return ""


def changed(records, *edits):
    """Each edit is a path and its new value, or a function of the old one."""
    records = copy.deepcopy(records)
    for *path, last, value in edits:
        holder = reduce(getitem, path, records)
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value(holder[last]) if callable(value) else value
    return records


def later(**by):
    return lambda time: (datetime.fromisoformat(time) + timedelta(**by)).isoformat()


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:2]:
            yield (*path, key)
            yield from paths_in(value[key], (*path, key))


def undo(player, attempt):
    return player.post(f"/attempts/{attempt['id']}/undo", {"version": attempt["version"]})


@pytest.fixture
def club_night(api, player, clock):
    """Its entrants are named for what they did. The second round has secret cards."""

    def held(tie_break="time", deleted=()):
        names = ["both", "quick", "slow", "undid", "looked", "absent", "voided", "removed"]
        entrants = [api.guest() for _ in names]
        for entrant, name in zip(entrants, names, strict=True):
            entrant.patch("/me", {"name": name, "guest": True})
        both, quick, slow, undid, looked, _, voided, removed = entrants
        settings = {"rulesets": ["all-in-a-row", "accordion-dealt"], "tie_break": tie_break}
        event = open_event(player, make_event(player, *entrants, **settings), clock)
        for number in (1, 2):
            play_round(both, event, 48, number, seconds=1.0007, clock=clock)
        quick.finish(
            undo(quick, play_round(quick, event, 49, seconds=2, clock=clock, finish=False))
        )
        play_round(slow, event, 50, seconds=9, clock=clock, finish=False)
        undid.finish(
            undo(undid, play_round(undid, event, 51, seconds=3, clock=clock, finish=False))
        )
        looked.finish(looked.start(round_of(event)))
        result = play_round(voided, event, 45)
        play_round(voided, event, 52, 2)  # with no other result they would leave the board
        play_round(removed, event, 44)
        player.delete(f"/events/{event['id']}/entrants/{removed.id}")
        close_event(player, event, clock)
        void_result(Submission.objects.get(pk=result["id"]))
        for name in deleted:
            entrants[names.index(name)].delete("/me")
        return export_of(player, event)

    return held


@pytest.mark.parametrize(
    ("tie_break", "quick", "slow"), [("time", 2, 3), ("undos", 3, 2), ("none", 2, 2)]
)
def test_a_real_export_is_sound_under_its_own_tie_break_only(club_night, tie_break, quick, slow):
    records = club_night(tie_break)
    ranks = {row["player"]["name"]: row["rank"] for row in records[1:-1]}
    last = dict.fromkeys(["looked", "absent", "voided"], 5)
    assert ranks == {"both": 1, "quick": quick, "slow": slow, "undid": 4, **last}
    for other in {"time", "undos", "none"} - {tie_break}:
        assert fault_in(changed(records, (0, "tie_break", other))).startswith("Line 4: row 3,")


def test_the_command_prints_each_commitment_or_the_first_fault(club_night):
    records = changed(club_night(), (0, "name", "Club\x1b[2J"))
    done = CliRunner().invoke(audit, ["-"], input=as_file(records))
    assert done.exit_code == 0
    assert done.output.startswith("Club\\x1b[2J is sound. Entrants checked: 7.\n")
    assert f"Round 2, accordion-dealt: {records[0]['rounds'][1]['commitment']}\n" in done.output

    done = CliRunner().invoke(audit, ["-"], input=as_file(changed(records, (3, "rank", 2))))
    fault = "Error: -: Line 4: row 3, player 'slow': the rank is 3, not 2.\n"
    assert (done.exit_code, done.stderr) == (1, fault)


ROUND, GAME, NO_MOVE = (0, "rounds", 1), (2, "games", 0), (5, "games", 0)
QUICK = "Line 3: row 2, player 'quick': "
TAMPERING = [
    ((0, "format", "other"), "Line 1: this is not a Patience League"),
    ((0, "version", 3), "Line 1: this program reads versions 1 to 2, not 3"),
    ((0, "kind", "race"), "Line 1: a race has one round"),
    ((0, "kind", "duel"), "Line 1: kind is 'duel'"),
    ((0, "tie_break", "luck"), "Line 1: tie_break is 'luck'"),
    ((0, "opens_at", later(microseconds=1)), "'both': round 1: started_at is outside"),
    ((0, "opens_at", later(days=1)), "Line 1: closes_at is not after opens_at"),
    ((0, "opens_at", lambda time: time.removesuffix("Z")), "Line 1: opens_at must be an ISO"),
    ((0, "closes_at", later(seconds=-5)), "'slow': round 1: scored_at is before"),
    ((0, "rounds", []), "Line 1: rounds must be"),
    ((0, "rounds", lambda rounds: rounds[:1]), "'both': games has 2 items"),
    ((0, "rounds", lambda rounds: rounds[::-1]), "'both': round 1: move 1:"),
    ((0, "rounds", lambda rounds: rounds[:1] * 2), "Line 1: round 2: it repeats"),
    ((*ROUND, "ruleset", "accordion"), "Line 1: round 2: move 1:"),
    ((*ROUND, "deck", lambda deck: deck[::-1]), "Line 1: round 2: the deck and salt do not match"),
    ((*ROUND, "salt", "00"), "Line 1: round 2: the deck and salt do not match"),
    ((*ROUND, "commitment", "0" * 64), "Line 1: round 2: the deck and salt do not match"),
    ((*ROUND, "par", 9), "Line 1: round 2: the solver's line scores"),
    ((*ROUND, "line", []), "Line 1: round 2: the solver's line scores 52"),
    ((2, "rank", 1), f"{QUICK}the rank is 2, not 1"),
    ((2, "house", True), f"{QUICK}a house player"),
    ((2, "over_par", lambda over: over - 1), f"{QUICK}the games give over_par"),
    ((2, "milliseconds", 1999), f"{QUICK}the games give milliseconds 2000, not 1999"),
    ((1, "milliseconds", 2001), "'both': the games give milliseconds 2000, not 2001"),
    ((2, "undos", 0), f"{QUICK}the games give undos 1, not 0"),
    ((2, "undos", 10**400), f"{QUICK}undos is too large"),
    ((*GAME, None), f"{QUICK}the games give over_par"),
    ((*GAME, "score", 49), f"{QUICK}round 1: the moves score 50, not 49"),
    ((*GAME, "moves", lambda moves: moves[:1] * 2), f"{QUICK}round 1: move 2:"),
    ((*GAME, "undos", 0), f"{QUICK}the games give undos 0, not 1"),
    ((*GAME, "undos", -1), f"{QUICK}round 1: undos is negative"),
    ((*GAME, "started_at", later(seconds=1)), f"{QUICK}the games give milliseconds 1000"),
    ((*GAME, "started_at", later(days=1)), f"{QUICK}round 1: started_at is outside"),
    ((*GAME, "scored_at", later(seconds=-3)), f"{QUICK}round 1: scored_at is before"),
    ((*GAME, "scored_at", None), f"{QUICK}round 1: scored_at is missing"),
    ((4, "games", 0, "undos", 0), "'undid': round 1: scored_at must be null"),
    ((5, "rank", 4), "'looked': the rank is 5, not 4"),
    ((6, "rank", 6), "'absent': the rank is 5, not 6"),
    ((3, GONE), "Line 4: row 3, player 'undid': the rank is 3, not 4"),
    ((7, GONE), "Line 8: the file holds 6 entrants, not 7"),
    ((8, GONE), "The file is cut short: its last line must count the entrants"),
    ((8, "entrants", 8), "Line 9: the file holds 7 entrants, not 8"),
]


def test_each_tampering_is_named(club_night):
    records = club_night()
    for edit, fault in TAMPERING:
        assert fault in fault_in(changed(records, edit)), edit


def test_tampering_that_adds_up_row_by_row_is_still_found(club_night):
    records = club_night()
    for upper in (1, 2, 4):  # by over par, by time, and by having moved
        swapped = changed(records, (upper, records[upper + 1]), (upper + 1, records[upper]))
        swapped = changed(swapped, (upper, "rank", upper), (upper + 1, "rank", upper + 1))
        assert "better than the one listed above" in fault_in(swapped)
    assert "on this board twice" in fault_in(changed(records, (7, records[6])))
    assert "nothing may follow" in fault_in([*records, records[7]])
    poor_par = changed(records, (0, "rounds", 0, "line", []), (0, "rounds", 0, "par", 52))
    assert "48 beats par 52, which is called proven" in fault_in(poor_par)


def test_any_field_that_is_missing_or_of_another_type_is_refused(club_night):
    records = club_night()
    for path in (path for line in (0, 1, 5, 8) for path in paths_in(records[line], (line,))):
        old = reduce(getitem, path, records)
        for value in (GONE, None, True, 1.5, "x", [[]], {"x": 1}):
            # Without an idle `deal`, or a game with no move, the file is as true as before.
            is_harmless = (value is GONE and old == "deal") or (value, path) == (None, NO_MOVE)
            if type(value) is not type(old) and not is_harmless:
                assert fault_in(changed(records, (*path, value))), (path, value)


def test_a_deleted_account_keeps_its_rank_without_name_or_games(club_night):
    records = club_night(deleted=["quick", "undid", "absent"])
    assert [row["rank"] for row in records[1:-1]] == [1, 2, 3, 4, 5, 5, 5]
    assert records[2] == {
        "rank": 2,
        "player": {"id": None, "name": None, "deleted": True},
        "bot": False,
        "house": False,
        "over_par": records[3]["over_par"],
        "milliseconds": 2000,
        "undos": 1,
        "scores": [50, 52],
        "moved": True,
    }
    done = CliRunner().invoke(audit, ["-"], input=as_file(records))
    assert "Deleted accounts, which have no games to replay: 3.\n" in done.output
    for edit, fault in [
        ((2, "rank", 1), "row 2, a deleted account: the rank is 2, not 1"),
        ((2, "scores", [50]), "scores has 1 items"),
        ((2, "scores", [49, 53]), "round 2: the score must be from 1 to 52"),
        ((2, "scores", ["50", 52]), "round 1: the score must be from 0 to 52"),
        ((2, "scores", [49, 52]), "the scores give over_par"),
        ((2, "moved", False), "round 1: the score must be from 52 to 52"),
        ((2, "milliseconds", 9001), "'slow': the result is better than the one listed above"),
        ((2, "milliseconds", 10**9), "more than the event allows"),
        ((2, "undos", -1), "is negative"),
        ((4, "moved", False), "one who never moved has no time and no undos"),
    ]:
        assert fault in fault_in(changed(records, edit)), edit


def test_a_race_with_house_players_is_timed_from_its_opening(player, clock):
    player.post("/races/queue", {"ruleset": "accordion-dealt"})
    clock.shift(10)
    run_events()
    deal_rounds()
    race = player.get(f"/events/{player.get('/races/queue')['event']}")
    clock.move_to(datetime.fromisoformat(race["opens_at"]), tick=False)
    settle()
    clock.shift(2)
    player.finish(player.play(player.start(round_of(race)), ["deal"]))
    clock.shift(10)
    settle()
    settle()
    records = export_of(player, race)
    assert [row["house"] for row in records[1:-1]] == [True, True, True, False]
    assert records[4]["games"][0]["started_at"] == records[0]["opens_at"]
    assert records[4]["milliseconds"] == 0  # turning a card gains nothing
    late = changed(records, (4, "games", 0, "started_at", later(seconds=1)))
    assert "from which a race is timed" in fault_in(late)
    assert "always a bot" in fault_in(changed(records, (1, "bot", False)))


def test_the_longest_event_fits_the_limit_on_a_line(player, clock):
    event = open_event(player, make_event(player, player, rulesets=["accordion-dealt"] * 20), clock)
    play_round(player, event, 50)
    close_event(player, event, clock)
    set_challenge_void(round_of(event), True)
    work()
    header, row, _ = export_of(player, event)
    assert (len(header["rounds"]), row["games"]) == (20, [None] * 20)


def test_an_event_that_nobody_entered_is_sound(player, clock):
    event = open_event(player, make_event(player), clock)
    close_event(player, event, clock)
    assert export_of(player, event)[1:] == [{"entrants": 0}]


def test_rows_are_not_kept(club_night):
    header, row, *_ = club_night()
    name = "x" * 50_000  # far more than Python's own free lists grow by for each row

    def peak(entrants):
        rows = [row | {"player": {"id": n, "name": name}} for n in range(entrants)]
        file = io.BytesIO(as_file([header, *rows, {"entrants": entrants}]))
        tracemalloc.start()
        try:
            assert audit_export(file).results == entrants
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100) - peak(10) < 90 * len(name) / 10
