from datetime import timedelta

import pytest
from django.db import OperationalError

from accounts.changes import change_player
from cardrules import solver
from cardrules.replay import replay
from games.models import Deal
from leaderboards.models import Review
from players.models import Player
from tests.support.events import close_event, make_event, open_event, play_round, round_of, standing
from tests.support.league import make_challenge, moves_scoring, work
from tests.training.support import add_puzzle, endings, practise
from training import progress

pytestmark = pytest.mark.django_db


def comparison(caller, result, rival, **options):
    return caller.get(f"/submissions/{result}/comparison?with={rival}", **options)


def reviewed(ask):
    ask()
    work(Review)
    return ask()


def blundering(deal):
    """The solver's line, up to its last chance to go wrong. Then the moves that are left."""
    for ply in reversed(range(len(deal.line))):
        game = replay(deal.rules, deal.deck, deal.line[:ply])
        for move in game.position.legal_moves():
            best = solver.solve(deal.rules, deal.deck, (*game.moves, move))
            if best.low > deal.par:
                return ply, [*game.moves, move, *best.line], best.high
    raise AssertionError("This deal cannot be lost.")


def test_a_game_is_compared_with_the_solvers_the_winners_and_a_friends(api, player, clock):
    challenge = make_challenge()
    line = list(challenge.deal.line)
    ply, moves, score = blundering(challenge.deal)
    winner, friend, hidden, stranger = (api.guest() for _ in range(4))
    invite = player.post("/groups", {"name": "Ours"})["invite"]
    for member in (friend, hidden):
        member.post("/groups/join", {"invite": invite})
    games = {hidden: line, player: moves, winner: line, friend: line[:5], stranger: line}
    ids = {each: each.submit(challenge, played)["id"] for each, played in games.items()}
    work()
    change_player(Player.objects.get(pk=hidden.id), is_hidden=True)
    mine = ids[player]
    for path in ("rivals", "comparison", "comparison?with=winner"):
        assert player.get(f"/submissions/{mine}/{path}", expect=409)["code"] == "challenge_open"

    clock.move_to(challenge.closes_at)
    rivals = player.get(f"/submissions/{mine}/rivals")
    assert rivals["winner"]["submission"] == ids[winner]
    assert [(each["player"]["id"], each["score"]) for each in rivals["friends"]] == [
        (friend.id, 47)
    ]
    assert api.get(f"/submissions/{mine}/rivals")["friends"] == []

    waiting = comparison(player, mine, "solver")
    assert (waiting["status"], waiting["mine"]["best_high"]) == ("pending", None)
    for rival, submission in (("solver", None), ("winner", ids[winner])):
        reply = reviewed(lambda rival=rival: comparison(player, mine, rival))
        assert (reply["status"], reply["parted_at"]) == ("ready", ply)
        assert (reply["theirs"]["submission"], reply["theirs"]["best_high"]) == (
            submission,
            [0] * 53,
        )
        assert reply["mine"]["best_low"] == [0] * (ply + 1) + [score] * (len(moves) - ply)
        assert reply["mine"]["positions"][ply] == reply["theirs"]["positions"][ply]
    assert comparison(player, mine, ids[friend])["parted_at"] == 5
    assert comparison(api, ids[stranger], "winner")["parted_at"] is None
    comparison(player, mine, ids[hidden], expect=404)

    again = player.finish(player.post("/attempts", {"submission": mine, "ply": 7}))["id"]
    assert comparison(player, again, "winner")["parted_at"] == 7
    assert comparison(player, again, mine)["parted_at"] == 7


@pytest.mark.parametrize("tie_break", ["time", "undos"])
def test_a_rounds_winner_goes_by_its_events_tie_break(api, player, clock, tie_break):
    rival = api.guest()
    event = open_event(player, make_event(player, player, rival, tie_break=tie_break), clock)
    slow = play_round(rival, event, 49, seconds=9, clock=clock, finish=False)
    slow = rival.post(f"/attempts/{slow['id']}/undo", {"version": slow["version"]})
    quick = play_round(player, event, 49, seconds=1, clock=clock, finish=False)
    result = rival.finish(rival.play(slow, round_of(event).deal.line[2:3]))
    player.finish(quick)
    close_event(player, event, clock)
    assert standing(player, event) == [(player.id, 1), (rival.id, 2)]
    assert rival.get(f"/submissions/{result['id']}/rivals")["winner"]["player"]["id"] == player.id


def test_practice_has_only_the_solver_for_a_rival(api, player):
    result, other_deal = (practise(player, number=number)["id"] for number in (24, 25))
    assert player.get(f"/submissions/{result}/rivals") == {"winner": None, "friends": []}
    assert player.get(f"/submissions/{result}/comparison")["theirs"]["score"] == 0
    comparison(player, result, "winner", expect=404)
    comparison(player, result, practise(api.guest())["id"], expect=404)
    assert comparison(player, result, other_deal, expect=422)["code"] == "different_deal"
    assert "solver, winner" in comparison(player, result, "me", expect=400)["detail"]


def test_progress_gives_distance_from_par_by_week_and_the_losing_move(player, clock):
    first = make_challenge()
    ply, moves, score = blundering(first.deal)
    lost = player.submit(first, moves)["id"]
    clock.shift(timedelta(weeks=1))
    player.play(player.start(first), first.deal.line)  # with hindsight
    for days, made in ((0, 0), (1, 3)):
        clock.shift(timedelta(days=days))
        challenge = make_challenge()
        player.submit(challenge, moves_scoring(challenge, made))
    line = player.post(
        "/attempts", {"submission": practise(player)["id"], "solver": True, "ply": 9}
    )
    player.finish(line)
    add_puzzle(endings("accordion", 5)[0])
    player.finish(player.post("/puzzles/next", {"ruleset": "accordion"}))
    work(Deal)
    work()

    [reply] = reviewed(lambda: player.get("/me/progress"))["results"]
    assert (reply["ruleset"], reply["games"]) == ("all-in-a-row", 3)
    assert reply["over_par"] == round((score + 3) / 3, 2)
    assert reply["weeks"] == [
        {"week": "2099-03-16", "games": 1, "over_par": score, "at_par": 0},
        {"week": "2099-03-23", "games": 2, "over_par": 1.5, "at_par": 1},
    ]
    assert [game["losing_move"] for game in reply["recent"]] == [ply + 1, None, None]
    assert reply["recent"][0]["submission"] == lost
    fifths = [int(fifth == 5 * ply // 52) for fifth in range(5)]
    assert reply["losing_move"] == {
        "games": 1,
        "median": ply + 1,
        "fifths": fifths,
        "unreviewed": 0,
    }

    clock.shift(timedelta(weeks=27))
    assert player.get("/me/progress")["results"] == []


def test_progress_asks_for_missing_reviews_a_few_at_a_time(player, clock, monkeypatch):
    monkeypatch.setattr(progress, "REVIEWS_A_REQUEST", 2)
    for _ in range(4):
        clock.shift(timedelta(days=1))
        challenge = make_challenge()
        player.submit(challenge, blundering(challenge.deal)[1])
    work()
    Review.objects.all().delete()
    seen = []
    for _ in range(3):
        losing = player.get("/me/progress")["results"][0]["losing_move"]
        seen.append((losing["games"], losing["unreviewed"]))
        work(Review)
    assert seen == [(0, 4), (2, 2), (4, 0)]


def test_progress_is_read_on_a_full_disk(player, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("database or disk is full")

    challenge = make_challenge()
    player.submit(challenge, moves_scoring(challenge, 50))
    work()
    monkeypatch.setattr(Review.objects, "bulk_create", fail)
    assert player.get("/me/progress")["results"][0]["losing_move"]["unreviewed"] == 1


@pytest.mark.parametrize("is_ranked", [True, False])
def test_progress_names_todays_losing_move_only_if_its_review_does(player, is_ranked):
    challenge = make_challenge()
    ply, moves, _ = blundering(challenge.deal)
    if not is_ranked:
        player.submit(challenge, [])
    result = player.finish(player.play(player.start(challenge), moves))["id"]
    work()
    review = reviewed(lambda: player.get(f"/submissions/{result}/review"))
    [game] = player.get("/me/progress")["results"][0]["recent"]
    assert review["available"] == is_ranked
    assert game["losing_move"] == (ply + 1 if is_ranked else None)
