import pytest

from games.models import Deal, Hint, Origin
from tests.support.events import close_event, make_event, open_event, play_round, round_of
from tests.support.league import make_challenge, work
from tests.training.support import casual_game, practise, undo

pytestmark = pytest.mark.django_db


def start(player, expect=201, **body):
    return player.post("/attempts", body, expect=expect)


def test_anyones_game_on_a_closed_board_opens_at_any_position(api, player, clock):
    challenge = make_challenge()
    moves = casual_game(challenge)
    result = api.guest().submit(challenge, moves)["id"]
    work()
    clock.move_to(challenge.closes_at)
    positions = api.get(f"/submissions/{result}/replay")["positions"]
    for ply in (0, 3, len(moves)):
        attempt = start(player, submission=result, ply=ply)
        assert (attempt["moves"], attempt["position"]) == (moves[:ply], positions[ply])
        assert (attempt["start_ply"], attempt["ranked"], attempt["target"]) == (ply, False, None)
        assert (attempt["par"], attempt["winnable"], attempt["challenge"]) == (0, True, None)
    assert Deal.objects.filter(origin=Origin.PRACTICE, due_at=None).count() == 1


def test_undo_and_restart_stop_where_the_game_began(player, clock):
    challenge = make_challenge()
    clock.move_to(challenge.closes_at)
    line = list(challenge.deal.line)
    attempt = start(player, challenge=challenge.slug, ply=30)
    assert not attempt["can_undo"]
    assert undo(player, attempt, expect=422)["detail"] == "There is no move to undo."
    attempt = undo(player, player.play(attempt, line[30:35]), restart=True)
    assert attempt["moves"] == line[:30]
    hint = player.post(f"/attempts/{attempt['id']}/hints", {"version": attempt["version"]})
    assert hint["move"] == line[30]
    result = player.finish(player.play(attempt, line[30:]))
    work()
    result = player.get(f"/submissions/{result['id']}")
    assert (result["status"], result["won"], result["ranked"]) == ("verified", True, False)
    assert player.board(challenge)["count"] == 0


def test_a_daily_keeps_its_date_through_one_retry_after_another(player, clock):
    challenge = make_challenge()
    Deal.objects.update(number=None)  # as the scheduler deals them
    clock.move_to(challenge.closes_at)
    attempt = start(player, challenge=challenge.slug, ply=30)
    result = player.finish(attempt)
    again = start(player, submission=result["id"], ply=20)
    assert {each["daily_date"] for each in (attempt, result, again)} == {str(challenge.date)}
    assert start(player, ruleset="accordion")["daily_date"] is None


def test_my_own_practice_opens_for_me_alone_and_so_does_the_solvers_line(api, player):
    result = practise(player, ["4S"])["id"]
    assert start(player, submission=result, ply=1)["moves"] == ["4S"]
    attempt = start(player, submission=result, ply=20, solver=True)
    assert (attempt["moves"], attempt["number"]) == (list(Deal.objects.get().line[:20]), 24)
    start(api.guest(), expect=404, submission=result, ply=1)
    assert not Hint.objects.exists()


def test_the_solvers_line_waits_for_the_solver(player):
    result = player.finish(start(player, ruleset="accordion"))["id"]
    assert start(player, expect=409, submission=result, ply=0, solver=True)["code"] == "par_pending"


@pytest.mark.parametrize("ruleset", ["all-in-a-row", "accordion-dealt"])
def test_nothing_comes_from_an_open_challenge(api, player, ruleset):
    challenge, tomorrows = make_challenge(ruleset), make_challenge(ruleset, days_ahead=1)
    mine = player.finish(player.play(player.start(challenge), challenge.deal.line[:2]))["id"]
    work()
    number = next(
        n for n in range(1, 99) if challenge.rules.numbered_deck(n) == challenge.deal.deck
    )
    same_deck = practise(player, ruleset=ruleset, number=number)["id"]
    for body in (
        {"submission": mine},
        {"submission": mine, "solver": True},
        {"submission": same_deck, "solver": True},
        {"challenge": challenge.slug},
    ):
        assert start(player, expect=409, ply=1, **body)["code"] == "challenge_open"
    start(api.guest(), expect=404, submission=mine, ply=1)
    start(player, expect=404, challenge=tomorrows.slug, ply=1)


def test_a_round_opens_after_its_event_and_only_to_those_who_were_there(api, player, clock):
    host, outsider = api.guest(), api.guest()
    event = open_event(host, make_event(host, player), clock)
    result = player.finish(play_round(player, event, 45, finish=False))["id"]
    bodies = [{"submission": result}, {"challenge": round_of(event).slug}]
    assert [start(player, expect=409, ply=2, **body)["code"] for body in bodies] == [
        "challenge_open"
    ] * 2
    close_event(host, event, clock)
    for body in bodies:
        assert len(start(host, ply=2, **body)["moves"]) == 2
        start(outsider, expect=404, ply=2, **body)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "ruleset"),
        ({"ply": 1}, "ruleset"),
        ({"number": 1}, "ruleset"),
        ({"submission": True}, "ply"),
        ({"submission": True, "ply": -1}, "ply"),
        ({"submission": True, "ply": 2}, "ply"),
        ({"submission": True, "ply": 0, "difficulty": "easy"}, "difficulty"),
        ({"ruleset": "accordion", "ply": 0}, "ply"),
        ({"ruleset": "accordion", "number": 1, "like_daily": True}, "like_daily"),
        ({"ruleset": "accordion", "difficulty": "gentle"}, "difficulty"),
    ],
)
def test_a_request_that_makes_no_sense_names_its_field(player, body, field):
    if "submission" in body:
        body = body | {"submission": practise(player, ["4S"])["id"]}
    assert list(start(player, expect=400, **body)["fields"]) == [field]


def test_an_id_too_large_for_the_database_is_not_found(player):
    start(player, expect=404, submission=2**64 - 1, ply=0)
