from datetime import timedelta

import pytest

from accounts.cleanup import remove_idle
from cardrules.registry import RULESETS
from cardrules.replay import replay
from games.models import Attempt
from tests.support.league import in_parallel, make_challenge, work
from tests.training.support import add_puzzle, endings, run_only, stock_up, undo
from training.models import Puzzle, PuzzleRating, PuzzleTry

pytestmark = pytest.mark.django_db
ACCORDION = {"ruleset": "accordion"}


def right_lines(ending):
    lines = [line.split() for line, best in ending.outcomes.items() if best == ending.target]
    return [line for line in lines if len(line) == len(ending.solution)]


@pytest.fixture
def ending():
    """One in stock, which has several answers and does not end in a win."""
    found = (each for each in endings("accordion", 12) if each.target > 1)
    ending = next(each for each in found if 2 <= len(right_lines(each)) <= 8)
    add_puzzle(ending)
    return ending


def next_puzzle(player, expect=201):
    return player.post("/puzzles/next", ACCORDION, expect=expect)


def test_a_puzzle_is_an_attempt_with_a_target_and_no_spoiler(player, ending):
    attempt = next_puzzle(player)
    position = replay(RULESETS["accordion"], ending.deck, ending.moves).position
    assert (attempt["target"], attempt["position"]) == (ending.target, position.view())
    assert attempt["puzzle"] == {
        "status": "open",
        "length": len(ending.solution),
        "mistake": None,
        "solution": None,
        "rating": Puzzle.objects.get().skill.shown,
        "my_rating": {"before": 1500, "after": None},
        "daily": None,
    }
    undo(player, attempt, expect=422)
    assert player.get(f"/attempts/{attempt['id']}") == attempt
    assert player.get("/me/puzzles") == {"ratings": [], "open": attempt["id"]}
    assert player.get("/attempts")["results"] == []


def test_every_line_that_reaches_the_target_is_accepted(api, ending):
    for line in right_lines(ending):
        player, before = api.guest(), Puzzle.objects.get().mu
        attempt = player.play(next_puzzle(player), line[:-1])
        assert (attempt["puzzle"]["status"], attempt["finished"]) == ("open", False)
        attempt = player.play(attempt, line[-1:])
        assert (attempt["puzzle"]["status"], attempt["finished"]) == ("solved", True)
        rating = attempt["puzzle"]["my_rating"]["after"]
        assert rating > 1500
        assert Puzzle.objects.get().mu < before
    assert player.get("/me/puzzles") == {
        "ratings": [
            {"game": "accordion", "rating": rating, "solved": 1, "failed": 0, "provisional": True}
        ],
        "open": None,
    }
    work()
    assert player.get("/me/games")["results"] == player.get("/me/progress")["results"] == []


def test_every_wrong_move_is_known_at_once_with_how_far_it_can_get(player, ending):
    attempt = next_puzzle(player)
    wrong = {line: best for line, best in ending.outcomes.items() if best > ending.target}
    assert any(" " in line for line in wrong)
    for line, best in wrong.items():
        *right, move = line.split()
        attempt = player.play(attempt, right)
        assert attempt["puzzle"]["mistake"] is None
        attempt = player.play(attempt, [move])
        mistake = {"ply": len(ending.moves) + len(right), "move": move, "best": best}
        assert (attempt["puzzle"]["status"], attempt["puzzle"]["mistake"]) == ("failed", mistake)
        attempt = player.play(attempt, attempt["legal_moves"][:1])
        assert attempt["puzzle"]["mistake"] == mistake
        attempt = undo(player, attempt, restart=True)


def test_only_the_first_try_is_rated(player, ending):
    before = Puzzle.objects.get().mu
    attempt = next_puzzle(player)
    player.play(attempt, [ending.natural])
    attempt = player.play(attempt, [ending.natural])  # the same request, sent again
    rated = attempt["puzzle"]["my_rating"]
    assert rated["after"] < rated["before"] == 1500
    assert Puzzle.objects.get().mu > before

    attempt = player.play(undo(player, attempt), attempt["puzzle"]["solution"])
    assert (attempt["finished"], attempt["puzzle"]["status"]) == (True, "failed")
    assert attempt["puzzle"]["my_rating"] == rated
    assert PuzzleRating.objects.values_list("solved", "failed").get() == (0, 1)


@pytest.mark.parametrize("route", ["hints", "finish"])
def test_a_hint_or_stopping_fails_it(player, ending, route):
    path = f"/attempts/{next_puzzle(player)['id']}"
    player.post(f"{path}/{route}", {"version": 7}, expect=409)
    assert player.get(path)["puzzle"]["status"] == "open"
    player.post(f"{path}/{route}", {"version": 0})
    puzzle = player.get(path)["puzzle"]
    assert (puzzle["status"], puzzle["solution"]) == ("failed", list(ending.solution))


def test_a_bot_has_a_rating_but_moves_no_puzzles(api, ending):
    bot, before = api.register("solver", bot=True), Puzzle.objects.get().skill
    assert bot.play(next_puzzle(bot), ending.solution)["puzzle"]["my_rating"]["after"] > 1500
    assert Puzzle.objects.get().skill == before


def test_the_next_puzzle_suits_the_player_and_never_comes_twice(api, player, clock):
    for mu, ending in zip((10, 21, 30, 41), endings("accordion", 12), strict=False):
        add_puzzle(ending, mu=mu)
    strong = api.guest()
    PuzzleRating.objects.create(player_id=strong.id, game="accordion", mu=45)
    assert next_puzzle(strong)["puzzle"]["rating"] == 1980
    assert [next_puzzle(player)["puzzle"]["rating"] for _ in range(4)] == [1380, 1650, 1050, 1980]

    clock.shift(timedelta(days=31))
    remove_idle(100)
    assert not Attempt.objects.exists()
    assert next_puzzle(player, expect=409)["code"] == "stock_preparing"


def test_no_puzzle_is_on_a_deck_that_is_being_competed_on(player, ending, clock):
    challenge = make_challenge("accordion", deck=ending.deck)
    next_puzzle(player, expect=409)
    clock.move_to(challenge.closes_at)
    next_puzzle(player)


def test_no_puzzle_is_on_the_deck_of_a_duel_that_i_am_playing(api, player, ending, clock):
    challenge, rival = make_challenge("accordion", deck=ending.deck), api.guest()
    result = rival.submit(challenge, ending.moves)
    work()
    code = rival.post("/duels", {"submission": result["id"]})["code"]
    clock.move_to(challenge.closes_at)
    attempt = player.post("/duels/join", {"code": code})["attempt"]
    next_puzzle(player, expect=409)
    player.finish(attempt)
    next_puzzle(player)


def test_with_no_ruleset_it_is_any_that_the_league_runs_and_never_a_secret_one(player, ending):
    assert player.post("/puzzles/next", {}, expect=201)["ruleset"] == "accordion"
    refusal = player.post("/puzzles/next", {"ruleset": "accordion-dealt"}, expect=422)
    assert refusal["code"] == "secret_cards"
    run_only("accordion-dealt")
    player.post("/puzzles/next", {}, expect=422)
    player.post("/puzzles/daily/1", expect=404)


def test_the_daily_set_is_the_same_for_all_and_is_shared_without_cards(
    api, player, clock, settings
):
    settings.STOCK = 1
    run_only("accordion", "all-in-a-row")
    assert api.get("/puzzles/daily")["puzzles"] == []
    assert player.post("/puzzles/daily/1", expect=409)["code"] == "stock_preparing"
    stock_up()
    attempts = [player.post(f"/puzzles/daily/{place}", expect=201) for place in (1, 2, 3)]
    ratings = [attempt["puzzle"]["rating"] for attempt in attempts]
    assert ratings == sorted(ratings)
    assert {attempt["ruleset"] for attempt in attempts} == {"accordion", "all-in-a-row"}
    assert attempts[1]["puzzle"]["daily"] == {"date": "2099-03-18", "place": 2}
    assert api.guest().post("/puzzles/daily/2")["position"] == attempts[1]["position"]
    for place in (0, 4):
        player.post(f"/puzzles/daily/{place}", expect=404)

    player.play(attempts[0], Puzzle.objects.get(daily_on="2099-03-18", place=1).solution)
    player.finish(attempts[1])
    assert player.post("/puzzles/daily/1", expect=200)["id"] == attempts[0]["id"]

    def statuses(caller):
        return [each["status"] for each in caller.get("/puzzles/daily")["puzzles"]]

    assert (statuses(player), statuses(api)) == (["solved", "failed", "open"], ["new"] * 3)
    clock.shift(timedelta(days=1))
    assert statuses(player) == ["new"] * 3
    others = api.guest()
    assert [next_puzzle(others)["puzzle"]["daily"] for _ in range(4)] == [None] * 4
    next_puzzle(others, expect=409)


def test_puzzles_are_in_my_data_and_go_with_my_account(player, ending):
    attempt = player.play(next_puzzle(player), ending.solution)
    data = player.get("/me/data")
    assert data["puzzle_ratings"] == player.get("/me/puzzles")["ratings"] != []
    assert [(each["attempt"], each["status"]) for each in data["puzzles"]] == [
        (attempt["id"], "solved")
    ]
    player.delete("/me")
    assert [model.objects.count() for model in (PuzzleTry, PuzzleRating, Puzzle)] == [0, 0, 1]


@pytest.mark.django_db(transaction=True)
def test_requests_at_the_same_moment_repeat_no_puzzle_and_lose_no_result(player):
    for ending in endings("accordion", 12)[:4]:
        add_puzzle(ending)
    attempts = in_parallel(*[lambda: next_puzzle(player)] * 4)
    assert len({tuple(attempt["moves"]) for attempt in attempts}) == 4
    in_parallel(*(lambda each=each: player.finish(each) for each in attempts * 2))
    assert PuzzleRating.objects.get().failed == 4
