from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.cleanup import remove_idle
from cardrules.registry import RULESETS
from games.models import Deal, Difficulty
from tests.support.league import make_challenge, work
from tests.training.support import casual_game, practise, run_only, stock_up
from training import filling
from training.filling import take_a_step
from training.models import Puzzle, Stock, StockDeal

pytestmark = pytest.mark.django_db
RULESET = "all-in-a-row"


@pytest.fixture(autouse=True)
def small_stocks(settings):
    settings.STOCK = 1


def test_a_new_league_stocks_what_it_runs_and_then_rests(clock):
    run_only(RULESET, "accordion-dealt")
    stock_up()
    deals = Counter(StockDeal.objects.values_list("ruleset", "difficulty"))
    assert deals == {
        (ruleset, level): 1
        for ruleset in (RULESET, "accordion-dealt")
        for level in Difficulty.values
    }
    today = timezone.localdate()
    assert Counter(Puzzle.objects.values_list("ruleset", "daily_on")) == {
        (RULESET, None): 4,
        (RULESET, today): 3,
        (RULESET, today + timedelta(days=1)): 3,
    }
    with CaptureQueriesContext(connection) as queries:
        assert not take_a_step()
    assert not [each for each in queries if each["sql"].startswith(("INSERT", "UPDATE"))]

    clock.shift(timedelta(days=40))
    remove_idle(100)
    assert StockDeal.objects.count() == 8


def test_todays_challenges_come_first():
    assert not take_a_step()
    assert not Stock.objects.exists()


@pytest.mark.parametrize("ruleset", [RULESET, "accordion-strict", "all-in-a-row-line"])
def test_practice_of_a_difficulty_is_as_good_as_a_daily(player, ruleset):
    run_only(ruleset)
    stock_up()
    rules = RULESETS[ruleset]
    for level in Difficulty.values:
        attempt = player.post("/attempts", {"ruleset": ruleset, "difficulty": level}, expect=201)
        assert (attempt["difficulty"], attempt["par_proven"]) == (level, True)
        assert attempt["par"] <= rules.daily_par
        assert attempt["winnable"] == (attempt["par"] == rules.winning_score)
        if rules.shuffles_play_well:
            again = player.post("/attempts", {"ruleset": ruleset, "number": attempt["number"]})
            assert (again["position"], again["par"]) == (attempt["position"], attempt["par"])


def test_the_stock_stays_ahead_of_a_keen_player_and_others_do_not_use_it_up(api, player):
    run_only(RULESET)
    stock_up()
    body = {"ruleset": RULESET, "difficulty": "hard"}
    assert len({api.guest().post("/attempts", body)["number"] for _ in range(3)}) == 1
    numbers = set()
    for _ in range(3):
        numbers.add(player.post("/attempts", body)["number"])
        stock_up()
    assert len(numbers) == 3


def test_like_a_daily_takes_any_difficulty_that_is_ready(player):
    run_only(RULESET)
    stock_up()
    body = {"ruleset": RULESET, "like_daily": True}
    levels = [player.post("/attempts", body)["difficulty"] for _ in range(4)]
    assert sorted(levels) == sorted(Difficulty.values)
    assert player.post("/attempts", body, expect=409)["code"] == "stock_preparing"


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "mine"}])
@pytest.mark.parametrize(
    ("path", "more"), [("/attempts", {"difficulty": "easy"}), ("/puzzles/next", {})]
)
def test_an_empty_stock_says_so_and_is_filled_though_its_ruleset_is_paused(
    player, headers, path, more
):
    run_only("accordion-dealt")
    body = {"ruleset": RULESET, **more}
    refusal = player.send("POST", path, body, headers)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "stock_preparing")
    assert refusal.headers["Retry-After"] == "1"
    stock_up()
    assert player.send("POST", path, body, headers).status_code == 201


def test_a_stock_that_finds_nothing_rests_for_an_hour(monkeypatch, clock):
    run_only(RULESET)
    monkeypatch.setattr(filling, "mine_simulated", lambda ruleset, count: [])
    stock_up()
    assert stock_up() == 0
    monkeypatch.undo()
    clock.shift(timedelta(hours=1))
    stock_up()
    assert Puzzle.objects.count() == 10


def test_a_daily_gives_one_puzzle_once_it_has_closed(api, clock):
    [challenge] = run_only("accordion")
    games = [casual_game(challenge, seed) for seed in range(6)]
    for moves in games:
        api.guest().submit(challenge, moves)
    work()
    from_it = Puzzle.objects.filter(deck=challenge.deal.deck)
    stock_up()
    assert not from_it.exists()

    clock.move_to(challenge.closes_at)
    make_challenge("accordion")
    stock_up()
    [puzzle] = from_it
    assert puzzle.moves[:20] in [tuple(moves[:20]) for moves in games]
    assert stock_up() == 0


def test_a_deal_says_when_it_cannot_be_won(player):
    def winnable(number):
        return player.post("/attempts", {"ruleset": RULESET, "number": number})["winnable"]

    before = [winnable(number) for number in range(1, 9)]
    work(Deal)
    pars = Deal.objects.order_by("number").values_list("par", flat=True)
    assert before == [None] * 8
    assert [winnable(number) for number in range(1, 9)] == [par == 0 for par in pars]
    assert min(pars) == 0 < max(pars)


def test_finished_practice_and_archive_games_are_found_again(api, player, clock):
    challenge = make_challenge()
    ranked = player.submit(challenge, challenge.deal.line[:5])["id"]
    clock.move_to(challenge.closes_at)
    archive = player.finish(player.start(challenge))["id"]
    practice = practise(player, ruleset="accordion")["id"]
    from_here = player.finish(player.post("/attempts", {"submission": ranked, "ply": 4}))["id"]
    player.post("/attempts", {"ruleset": RULESET})
    practise(api.guest())

    first = player.get("/me/games?limit=2")
    second = player.get(first["next"])
    games = first["results"] + second["results"]
    assert [(game["id"], game["start_ply"], game["number"]) for game in games] == [
        (from_here, 4, None),
        (practice, 0, 24),
        (archive, 0, None),
    ]
    assert second["next"] is None
    assert [game["id"] for game in player.get("/me/games?ruleset=accordion")["results"]] == [
        practice
    ]
