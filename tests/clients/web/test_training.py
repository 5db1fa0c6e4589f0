"""Getting better: studying a game, puzzles, practice and progress, in a real browser."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import barriers
from tests.clients.web.network import Network
from tests.clients.web.support import rewrite_replies
from tests.clients.web.visitor import PHONE, SMALLEST
from tests.support.api import Api
from tests.support.servers import wait_for

pytestmark = pytest.mark.e2e


@pytest.fixture
def student(anonymous):
    return anonymous.guest()


@pytest.fixture(scope="module")
def solutions(embedded_service):
    """Of today's puzzles, as told to a player who gives each one up."""
    quitter = embedded_service.api().guest()
    puzzles = wait_for(lambda: quitter.get("/puzzles/daily")["puzzles"], seconds=120)
    attempts = [quitter.post(f"/puzzles/daily/{each['place']}") for each in puzzles]
    for attempt in attempts:
        quitter.post(f"/attempts/{attempt['id']}/hints", {"version": attempt["version"]})
    return [quitter.get(f"/attempts/{each['id']}")["puzzle"]["solution"] for each in attempts]


def practise(player, number, moves, ruleset="all-in-a-row"):
    """A finished game, by its submission's id."""
    attempt = player.post("/attempts", {"ruleset": ruleset, "number": number})
    return player.finish(player.play(attempt, moves))["id"]


def play_all(visitor, moves):
    for move in moves:
        visitor.play(move)


def test_a_replays_position_opens_as_practice_that_restarts_there(visitor, league, loser):
    moves = loser.get(f"/submissions/{league.lost_game}")["moves"]
    ply = len(moves) - 1
    visitor.open(f"/replay/{league.lost_game}")
    expect(visitor.page.locator(".review-chart")).to_be_visible()
    visitor.press("To the end")
    visitor.press("Previous move")
    visitor.press("Play from here")
    game = visitor.game()
    assert (game["moves"], game["ranked"]) == (moves[:ply], False)
    visitor.sees(re.compile(rf"\b{int(league.yesterday[-2:])} \w+ · From move {ply + 1}"))

    visitor.play(moves[ply])
    visitor.wait_for_version(1)
    visitor.press("Restart")
    visitor.wait_for_version(2)
    visitor.sees_score(game["score"])
    expect(visitor.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_solvers_line_can_be_taken_over(visitor, league, anonymous):
    line = anonymous.get(f"/challenges/{league.closed}/solution")["moves"]
    visitor.open(f"/solution/{league.closed}")
    visitor.press("To the end")
    expect(visitor.page.get_by_role("button", name="Play from here")).to_be_disabled()
    visitor.press("Previous move")
    visitor.press("Play from here")
    assert visitor.game()["moves"] == line[:-1]


def test_a_daily_retried_from_its_start_keeps_its_date(visitor, league):
    visitor.open(f"/solution/{league.closed}")
    visitor.press("Play from here")
    game = visitor.game()
    assert (game["challenge"], game["ranked"]) == (league.closed, False)
    expect(visitor.page.locator(".play-head p")).to_have_text(re.compile(r"\d.* · Practice$"))


def test_an_open_deal_counts_in_progress_but_is_not_offered_for_study(arrive, student, league):
    game = student.start(f"{league.today}-all-in-a-row")
    while game["legal_moves"]:
        game = student.play(game, game["legal_moves"][-1:])
    result = student.finish(game)
    visitor = arrive(student)
    visitor.open(f"/result/{result['id']}")
    expect(visitor.page.locator(".review-chart")).to_be_visible()
    expect(visitor.page.get_by_role("button", name="Play from here")).to_have_count(0)
    expect(visitor.page.get_by_role("link", name="Compare")).to_have_count(0)
    visitor.open("/progress")
    visitor.sees("You tend to lose par around move")


def test_a_review_that_waits_for_my_duel_says_so(visitor, league, loser):
    withheld = {"available": False, "status": "pending", "moves": [], "turning_point": None}
    path = f"/submissions/{league.lost_game}/review"
    rewrite_replies(visitor, path, lambda review: review.update(withheld))
    visitor.open(f"/replay/{league.lost_game}")
    visitor.sees("until you have played your duel")
    expect(visitor.page.get_by_role("button", name="Play from here")).to_have_count(0)


def test_the_turning_point_asks_for_the_better_move_and_judges_each_try(arrive, student):
    """Deal 24 is won after 3D or KS. After 4S one card stays, and after QD nine."""
    visitor = arrive(student, **SMALLEST)
    page = visitor.page
    visitor.open(f"/result/{practise(student, 24, ['QD'])}")
    visitor.sees("Can you do better at move 1?")
    expect(page.locator(".card.better, .instead")).to_have_count(0)

    visitor.press("Find the better move")
    visitor.sees_message("Find a better move than")
    for move, verdict in [("QD", "from the game.It can get no lower than 9"), ("4S", "than 1")]:
        visitor.play(move)
        visitor.sees_message(verdict)
        assert barriers(page) == []
        visitor.press("Retry")
    visitor.sees_message("Find a better move than")
    visitor.wait_for_version(4)
    page.reload()
    visitor.play("KS")
    visitor.sees_message("That is it!")

    visitor.follow("Back")
    expect(page.locator(".card.better")).to_have_count(1)
    expect(page.get_by_role("button", name="Find the better move")).to_have_count(0)


def test_a_wrong_deal_at_the_turning_point_is_retried_in_a_new_game(arrive, student):
    """In Golf's deal 5, dealing at once loses the win. It cannot be undone."""
    submission = practise(student, 5, ["deal"], "golf")
    visitor = arrive(student)
    visitor.open(f"/result/{submission}")
    visitor.sees("Can you do better at move 1?")
    visitor.press("Play from here")
    visitor.sees_message("Find a better move than this: deal a card")
    first = visitor.game()
    visitor.play("deal")
    visitor.sees_message("It can get no lower than 1")
    visitor.press("Retry")
    visitor.press("Show me")
    assert visitor.game()["id"] != first["id"]
    better = student.get(f"/submissions/{submission}/review")["moves"][0]["better"]
    expect(visitor.page.locator(".card.better")).to_have_attribute("data-card", better)


def test_the_daily_puzzles_are_solved_missed_and_shared(arrive, solutions):
    visitor = arrive(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    page = visitor.page
    visitor.open("/")
    visitor.follow("Daily puzzles")
    visitor.follow("Puzzle 1")
    expect(page.locator(".par")).to_have_text(f"Target{visitor.game()['target']}")
    play_all(visitor, solutions[0])
    visitor.sees_message("Solved!")
    rating = visitor.game()["puzzle"]["my_rating"]
    visitor.sees_message(f"{rating['after']} +{rating['after'] - rating['before']}")
    page.reload()
    visitor.sees_message("Solved!")

    visitor.press("Next")
    visitor.sees("Puzzle 2")
    Network(visitor).fail_once("lost reply")
    visitor.play(next(move for move in visitor.game()["legal_moves"] if move != solutions[1][0]))
    visitor.sees_message("is wrong")
    puzzle = visitor.game()["puzzle"]
    rating = puzzle["my_rating"]
    visitor.sees_message(f"it can only get to {puzzle['mistake']['best']}.")
    visitor.sees_message(f"{rating['after']} \N{MINUS SIGN}{rating['before'] - rating['after']}")
    assert barriers(page) == []
    visitor.press("Retry")
    visitor.sees_message("Another try does not change your rating")
    play_all(visitor, solutions[1])
    visitor.sees_message("That is the target")

    visitor.press("Next")
    visitor.sees("Puzzle 3")
    play_all(visitor, solutions[2])
    visitor.sees_message("Solved!")
    visitor.press("Next")
    visitor.sees("You solved 2 of 3")
    visitor.press("Share")
    text = wait_for(lambda: page.evaluate("navigator.clipboard.readText()"))
    title, squares, address = text.splitlines()
    assert re.fullmatch(r"Patience League · Daily puzzles · \d+ \w+", title)
    assert (squares, address) == ("🟩🟥🟩 2/3", f"{visitor.service.url}/puzzles")


def test_a_rated_puzzle_is_given_up_and_followed_by_keyboard(visitor):
    page = visitor.page
    visitor.excuse("409")  # while the stock is being filled
    visitor.open("/practice")
    page.get_by_label("Puzzles").check()
    visitor.sees("Rated puzzles")
    page.get_by_label("Game", exact=True).select_option("all-in-a-row")
    visitor.press("New puzzle")
    visitor.sees_message("Only one first move works")
    first = visitor.game()
    page.keyboard.press("h")
    visitor.press("Show")
    visitor.sees_message("The solution plays")
    for move in visitor.game()["puzzle"]["solution"]:
        expect(page.locator(".card.better")).to_have_attribute("data-card", move)
        visitor.play(move)
    visitor.sees_message("That is the target")

    page.keyboard.press("f")
    visitor.sees_message("Only one first move works")
    second = visitor.game()
    assert (second["ruleset"], second["position"] == first["position"]) == ("all-in-a-row", False)
    visitor.follow("Back")
    [mine] = visitor.api.get("/me/puzzles")["ratings"]
    expect(page.locator(".puzzle-ratings")).to_contain_text(f"Solved 0 of 1{mine['rating']}")
    visitor.follow("Continue my puzzle")
    assert visitor.game()["id"] == second["id"]


def test_no_puzzles_are_promised_while_every_game_is_paused(visitor):
    def pause_all(reply):
        for ruleset in reply["results"]:
            ruleset["active"] = False

    rewrite_replies(visitor, "/rulesets", pause_all)
    visitor.open("/puzzles")
    visitor.sees("this league runs none now")


def test_practice_is_like_a_daily_unless_a_difficulty_or_a_shuffle_is_chosen(visitor):
    page, asked = visitor.page, []
    visitor.excuse("409")

    def note(route):
        """The first request finds the stock empty."""
        if route.request.method != "POST":
            return route.continue_()
        asked.append(route.request.post_data_json)
        if len(asked) == 1:
            return route.fulfill(status=409, json={"code": "stock_preparing"})
        return route.continue_()

    page.route("**/api/v1/attempts", note)
    visitor.open("/practice")
    page.get_by_label("Clear the table").check()
    visitor.press("Deal")
    visitor.sees("The solver is preparing one")
    assert visitor.game()["winnable"] is True
    assert asked[-1] == {"ruleset": "all-in-a-row", "like_daily": True}

    visitor.open("/practice")
    page.get_by_label("Difficulty", exact=True).select_option("Medium")
    visitor.press("Deal")
    expect(page.locator(".play-head")).to_contain_text("Medium")
    visitor.confirm("Finish")
    visitor.press("New deal")
    assert visitor.game()["difficulty"] == "medium"

    visitor.open("/practice")
    page.get_by_label("Difficulty", exact=True).select_option("Any shuffle")
    visitor.press("Deal")
    visitor.game()
    assert asked[-1] == {"ruleset": "all-in-a-row", "number": None}


def test_a_deal_with_no_win_is_not_called_easy(visitor):
    visitor.open("/practice/all-in-a-row/1")
    expect(visitor.page.locator(".par dd")).to_have_text("46")
    expect(visitor.page.locator(".play-head p")).to_have_text("Deal 1 · Practice · Cannot be won")

    def spoil(reply):
        for challenge in reply["challenges"]:
            challenge.update(difficulty="easy", winnable=False)

    rewrite_replies(visitor, "/today", spoil)
    visitor.open("/")
    facts = visitor.page.locator(".headliner .facts").first
    expect(facts).to_have_text(re.compile(r"\dCannot be won$"))


def test_finished_practice_and_archive_games_are_found_again(arrive, student, league):
    visitor = arrive(student)
    rows = visitor.page.locator(".rows a")
    visitor.open("/practice/games")
    visitor.sees("games that you finish are kept here")

    oldest = student.finish(student.start(league.closed))["id"]
    for _ in range(20):
        practise(student, 24, [])
    visitor.open("/archive")
    visitor.page.get_by_label("My games").check()
    expect(rows).to_have_count(20)
    expect(rows.first).to_contain_text("Deal 24")
    visitor.follow("Older")
    expect(rows).to_have_count(1)
    rows.click()
    expect(visitor.page).to_have_url(f"/result/{oldest}")

    visitor.open("/practice/games")
    visitor.page.get_by_label("Game", exact=True).select_option("accordion")
    visitor.sees("games that you finish are kept here")


def test_my_round_is_still_shown_once_its_event_is_hidden_from_me(arrive, student):
    result, visitor = practise(student, 24, []), arrive(student)
    rewrite_replies(visitor, f"/submissions/{result}", lambda it: it.update(event=str(uuid4())))
    visitor.excuse("404")
    visitor.open(f"/result/{result}")
    assert visitor.page.locator(".viewer").count() == 1


def test_my_game_is_compared_with_the_solver_the_winner_and_a_friend(arrive, league, loser):
    visitor = arrive(loser)
    page = visitor.page
    rivals = page.get_by_label("Compare with", exact=True)
    path = f"/submissions/{league.lost_game}/comparison"
    friend = Api(loser.http, league.runner_up)
    friend.post("/groups/join", {"invite": loser.post("/groups", {"name": "Rivals"})["invite"]})

    visitor.open(f"/result/{league.lost_game}")
    visitor.follow("Compare games")
    expect(page.locator(".plot polyline")).to_have_count(2)
    compared = loser.get(path)
    parted = compared["parted_at"]
    visitor.sees(f"The games part at move {parted + 1}.")
    visitor.press("To the end")
    visitor.press("Go to where they part")
    played = page.locator(".card.played")
    expect(played).to_have_attribute("data-card", compared["mine"]["moves"][parted])
    page.get_by_role("radio", name="The solver").check()
    expect(played).to_have_attribute("data-card", compared["theirs"]["moves"][parted])

    winner, second = loser.board(league.closed)["results"][:2]
    for row, title in [(winner, "Winner: "), (second, "")]:
        rivals.select_option(label=f"{title}{row['player']['name']} · {row['score']}")
        expect(page.locator(".sides .theirs .name")).to_have_text(row["player"]["name"])

    third = loser.board(league.closed)["results"][2]
    visitor.open(f"/replay/{third['submission']}")
    visitor.follow("Compare with my game")
    page.get_by_role("radio", name=third["player"]["name"]).check()
    visitor.press("To the end")
    visitor.press("Play from here")
    assert visitor.game()["score"] == third["score"]


def test_progress_charts_the_distance_from_par_and_the_losing_move(arrive, student):
    visitor = arrive(student)
    page = visitor.page
    visitor.open("/progress")
    visitor.sees("Finish a game, daily or practice")

    # Par is 46 and then 0, and each first move loses it.
    games = [practise(student, 1, ["6D"]), practise(student, 24, ["QD"])]
    for game in games:
        wait_for(lambda id=game: student.get(f"/submissions/{id}/review")["moves"], seconds=120)
    visitor.open(f"/players/{student.id}")
    visitor.follow("My progress")
    expect(page.get_by_role("img", name="Game by game: +5; +51")).to_be_visible()
    expect(page.locator(".figures dd")).to_have_text(["2", "+28", "0"])
    expect(page.locator(".fifths dd")).to_have_text(["2", "0", "0", "0", "0"])
    visitor.sees("You tend to lose par around move 1.")
    visitor.follow("Move 1")
    expect(page).to_have_url(f"/result/{games[-1]}?review=1")


def test_the_language_can_change_on_a_training_page(visitor):
    visitor.open("/puzzles")
    visitor.press("Settings")
    visitor.page.get_by_label("Русский").click()
    visitor.sees("Задачи дня")
