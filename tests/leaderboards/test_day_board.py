from itertools import product

import pytest
from django.utils import timezone

from leaderboards.boards.day import day_board
from leaderboards.boards.paging import Cursor, page_around
from leaderboards.models import Submission
from players.models import Player
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


def column(board, name):
    return [row[name] for row in board["results"]]


def test_equal_scores_share_a_rank_everywhere(api):
    challenge = make_challenge()
    players = [api.guest() for _ in range(4)]
    results = [
        player.submit(challenge, moves_scoring(challenge, score))
        for player, score in zip(players, [1, 3, 3, 5], strict=True)
    ]
    work()
    board = api.board(challenge)
    assert column(board, "rank") == [1, 2, 2, 4]
    assert column(board, "submission") == [result["id"] for result in results]
    assert (board["count"], board["histogram"], board["me"]) == (4, {"1": 1, "3": 2, "5": 1}, None)
    assert [player.board(challenge, "limit=1")["me"] for player in players] == board["results"]
    shown = [p.get(f"/submissions/{r['id']}") for p, r in zip(players, results, strict=True)]
    assert [(each["rank"], each["percentile"]) for each in shown] == [
        *((1, 100), (2, 75), (2, 75), (4, 25))
    ]


def test_a_score_of_zero_ranks_first_wins_and_extends_the_streak(api, player):
    challenge = make_challenge()
    add_results(challenge, [1])
    unfinished = api.guest()
    unfinished.start(challenge)
    player.submit(challenge, challenge.deal.line)
    work()
    wins = player.board(challenge, "wins=true")
    assert (wins["count"], wins["me"]["rank"], wins["histogram"]) == (1, 1, {"0": 1})
    assert column(api.board(challenge), "score") == [0, 1]
    profile = api.get(f"/players/{player.id}")
    assert (profile["wins"], profile["current_streak"]) == (1, 1)
    assert unfinished.board(challenge)["me"] is None


def test_the_wins_view_of_accordion_lists_one_stack(player):
    challenge = make_challenge("accordion")
    add_results(challenge, [1])
    player.submit(challenge, moves_scoring(challenge, 2))
    work()
    wins = player.board(challenge, "wins=true&around=me")
    assert (column(wins, "score"), wins["me"]) == ([1], None)


def test_bots_have_their_own_board(api):
    challenge = make_challenge()
    add_results(challenge, [7])
    bot = api.register("solver", bot=True)
    bot.submit(challenge, moves_scoring(challenge, 9))
    work()
    people, bots = bot.board(challenge), bot.board(challenge, "board=bots")
    assert (column(people, "score"), people["me"]) == ([7], None)
    assert (column(bots, "score"), bots["me"]["rank"]) == ([9], 1)


def test_paging_a_long_tie_both_ways_while_results_arrive(api):
    challenge, moment = make_challenge(), timezone.now()
    moves = moves_scoring(challenge, 50)
    players = Player.objects.bulk_create(
        Player(name=f"p{n}", name_key=f"p{n}") for n in range(2500)
    )
    same = {"challenge": challenge, "deal": challenge.deal, "moves": moves, "submitted_at": moment}
    tied = Submission.objects.bulk_create(
        Submission(player=player, ranked=True, score=50, **same) for player in players
    )
    work()
    earlier = [result.pk for result in tied]

    def walk(page, direction):
        pages = [page]
        while page[direction]:
            add_results(challenge, [49, 50, 51])
            pages.append(page := api.get(page[direction]))
            assert {row["rank"] for row in page["results"] if row["score"] == 50} <= {
                page["histogram"]["49"] + 1
            }
        return pages

    def earlier_rows(pages):
        return [pk for page in pages for pk in column(page, "submission") if pk <= earlier[-1]]

    forwards = walk(api.board(challenge, "limit=200"), "next")
    assert earlier_rows(forwards) == earlier
    assert earlier_rows(reversed(walk(forwards[-1], "previous"))) == earlier


@pytest.mark.parametrize(("place", "first"), [(1, 1), (2, 1), (10, 8), (19, 16), (20, 16)])
def test_around_me_centres_and_slides(player, place, first):
    challenge = make_challenge()
    add_results(challenge, [score for score in range(1, 21) if score != place])
    player.submit(challenge, moves_scoring(challenge, place))
    work()
    for path in (f"/challenges/{challenge}/leaderboard", "/standings"):
        page = player.get(f"{path}?around=me&limit=5")
        assert column(page, "rank") == list(range(first, first + 5))
        assert (page["previous"] is None, page["next"] is None) == (first == 1, first == 16)
        if page["next"]:
            assert column(player.get(page["next"]), "rank")[0] == first + 5


@pytest.mark.parametrize("size", [1, 2, 5, 12])
def test_a_page_around_any_row_is_full_and_knows_its_ends(size):
    challenge = make_challenge()
    add_results(challenge, [place // 3 for place in range(size)])
    board, _ = day_board(challenge.slug, "people", None)
    rows = board.rows(None, False, size)
    for (place, mine), limit in product(enumerate(rows), range(1, 15)):
        page = page_around(board, mine, limit)
        first = max(0, min(place - (limit - 1) // 2, size - limit))
        expected = [row.player_id for row in rows[first : first + limit]]
        assert [row["player"]["id"] for row in page.rows] == expected
        assert (bool(page.previous), bool(page.next)) == (first > 0, first + limit < size)


def test_around_me_needs_a_caller(api):
    assert api.board(make_challenge(), "around=me", expect=401)["code"] == "not_authenticated"


@pytest.mark.parametrize(
    "query",
    [
        *("limit=0", "limit=201", "limit=many", "board=cats", "wins=maybe", "around=you"),
        *("group=1", "cursor=abc", "cursor=%00", "cursor=é", f"cursor={Cursor((0, 2**62, 0))}"),
    ],
)
def test_a_bad_query_names_its_field(api, query):
    refusal = api.board(make_challenge(), query, expect=400)
    assert list(refusal["fields"]) == [query.partition("=")[0]]


def test_a_proxy_may_share_only_anonymous_replies(api, player):
    challenge = make_challenge()
    for path in (f"/challenges/{challenge}/leaderboard", "/standings", "/challenges"):
        public, personal = api.send("GET", path), player.send("GET", path)
        assert public.headers["Cache-Control"] == "public, max-age=0, s-maxage=2"
        assert personal.headers["Cache-Control"] == "private, no-cache"
        assert "Authorization" in public.headers["Vary"]
    assert player.send("GET", "/me").headers["Cache-Control"] == "no-store"
    assert api.send("GET", "/challenges/none").headers["Cache-Control"] == "no-store"


def test_an_etag_holds_until_the_board_changes(player):
    challenge = make_challenge()
    path = f"/challenges/{challenge}/leaderboard"
    add_results(challenge, [5])
    known = {"If-None-Match": player.send("GET", path).headers["ETag"]}
    assert player.send("GET", path, headers=known).status_code == 304

    player.submit(challenge, moves_scoring(challenge, 4))
    work()
    assert column(player.send("GET", path, headers=known).json(), "score") == [4, 5]
