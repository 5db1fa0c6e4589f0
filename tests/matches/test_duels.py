import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.changes import change_player
from accounts.cleanup import remove_idle
from accounts.tasks import clean_up
from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from games.models import Attempt, Deal
from leaderboards.models import Recount, Review, Submission
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from league.settings import change_league
from matches.duels import links
from matches.duels.models import Duel, DuelLink
from matches.models import Match
from play.tasks import close_games, settle_duels
from players.models import Player
from tests.support.events import make_event, open_event, round_of
from tests.support.league import in_parallel, make_challenge, moves_scoring, work
from tests.support.push import PushService, send_pushes

pytestmark = pytest.mark.django_db

DEAL = {"ruleset": "all-in-a-row", "number": 24}


@pytest.fixture
def ann(api, clock):
    return api.register("Ann")


@pytest.fixture
def bo(api, clock):
    return api.register("Bobby")


def settle():
    work(Deal, Submission, Recount)
    while Duel.objects.filter(due_at__lte=timezone.now()).exists():
        settle_duels()


def advance(player, attempt, moves):
    """Along the solver's line, so that each move takes a card."""
    work(Deal)
    return player.play(attempt, Attempt.objects.get(pk=attempt["id"]).deal.line[:moves])


def complete(player, attempt, moves):
    result = player.finish(advance(player, attempt, moves))
    settle()
    return result


def link_to(player, result, **options):
    return player.post("/duels", {"submission": result["id"]}, **options)


def practice_link(player, moves=2):
    return link_to(player, complete(player, player.post("/attempts", DEAL), moves))


def daily_link(player, daily, score=50):
    result = player.submit(daily, moves_scoring(daily, score))
    settle()
    return link_to(player, result)


def join(player, link, **options):
    return player.post("/duels/join", {"code": link["code"]}, **options)


def answer(player, link, moves):
    turn = join(player, link)
    complete(player, turn["attempt"], moves)
    return seen(player, turn["match"])


def seen(player, match):
    return player.get(f"/matches/{match['id']}/duel")


def outcome(player, match):
    match = player.get(f"/matches/{match['id']}")
    return match["status"], [side["score"] for side in match["sides"]], match["winner"]


def tally(player, match):
    return tuple(seen(player, match)["tally"].values())


def change(player, **fields):
    change_player(Player.objects.get(pk=player.id), **fields)
    settle()


def refusal(player, method, path, body=None):
    response = player.send(method, path, body)
    return response.status_code, response.json().get("code")


def hint(player, attempt):
    return refusal(player, "POST", f"/attempts/{attempt['id']}/hints", attempt)


@pytest.mark.parametrize(("moves", "winner"), [(1, 0), (2, None), (3, 1)])
def test_the_lower_score_wins(api, ann, bo, moves, winner):
    link = practice_link(ann)
    assert re.fullmatch(rf"http://testserver/d\?share=[\w-]+#{link['code']}", link["url"])
    preview = api.post("/duels/preview", {"code": link["code"].lower()})
    assert (preview["player"]["name"], preview["score"], preview["match"]) == ("Ann", 50, None)

    turn = join(bo, link)
    assert outcome(ann, turn["match"]) == ("open", [50, None], None)
    assert join(bo, link) == turn
    complete(bo, turn["attempt"], moves)
    winner_id = None if winner is None else (ann, bo)[winner].id
    assert outcome(ann, turn["match"]) == ("decided", [50, 52 - moves], winner_id)
    assert tally(ann, turn["match"]) == (winner == 0, winner == 1, winner is None)
    assert tally(bo, turn["match"]) == (winner == 1, winner == 0, winner is None)
    assert join(bo, link)["attempt"] is None
    assert "duel" in [each["kind"] for each in ann.get("/me/matches")["results"]]
    assert ann.get("/me/data")["duel_links"] == [link]


def test_only_its_two_players_see_a_duel(api, ann, bo):
    link, other = practice_link(ann), api.guest()
    duel = answer(bo, link, 3)
    answer(other, link, 1)
    for path in (f"/matches/{duel['id']}", f"/submissions/{duel['submission']}/replay"):
        assert [each.send("GET", path).status_code for each in (ann, other, api)] == [200, 404, 404]

    def told(reader):
        return [each["type"] for each in reader.get("/feed")["results"]].count("match.decided")

    Duel.objects.reconsider()
    settle()
    assert [told(each) for each in (ann, bo, api)] == [2, 1, 0]


def test_a_friend_gets_no_help_on_a_practice_deal_until_they_finish(ann, bo):
    turn = join(bo, practice_link(ann))
    attempt, theirs = advance(bo, turn["attempt"], 1), Submission.objects.get().pk
    assert (attempt["number"], attempt["in_duel"]) == (None, True)
    on_the_side = bo.post("/attempts", DEAL)
    assert hint(bo, attempt) == hint(bo, on_the_side) == (409, "duel_under_way")
    spare = complete(bo, on_the_side, 4)["id"]
    work(Review)
    helps = [
        ("POST", f"/attempts/{on_the_side['id']}/hints", {"version": 4}),
        ("GET", f"/submissions/{spare}/comparison"),
        ("POST", "/attempts", {"submission": spare, "solver": True, "ply": 9}),
    ]
    moves = [
        *(("GET", f"/submissions/{theirs}{tail}") for tail in ("", "/replay", "/review")),
        ("GET", f"/submissions/{theirs}/comparison?with={spare}"),
        ("POST", "/attempts", {"submission": theirs, "ply": 1}),
    ]
    assert {refusal(bo, *each) for each in helps} == {(409, "duel_under_way")}
    assert {refusal(bo, *each) for each in moves} == {(404, "not_found")}
    assert bo.get(f"/submissions/{spare}/review")["moves"] == []
    assert outcome(bo, turn["match"])[0] == "open"

    bo.finish(attempt)
    settle()
    assert outcome(bo, turn["match"]) == ("decided", [50, 51], ann.id)
    assert all(bo.send(*each).is_success for each in helps + moves)
    assert bo.get(f"/submissions/{spare}/review")["moves"]


def test_on_a_daily_the_ranked_game_counts_and_moves_wait_for_the_close(api, ann, bo, clock):
    daily, early = make_challenge(), api.guest()
    link = daily_link(ann, daily)
    early.submit(daily, moves_scoring(daily, 51))
    settle()
    before = join(early, link)
    assert (before["attempt"], before["match"]["winner"]) == (None, ann.id)

    begun = advance(bo, bo.start(daily), 3)
    turn = join(bo, link)
    assert (turn["attempt"]["id"], turn["attempt"]["ranked"]) == (begun["id"], True)
    assert hint(bo, begun) == (409, "challenge_open")
    bo.finish(begun)
    complete(bo, bo.start(daily), 9)
    duel = seen(bo, turn["match"])
    assert outcome(bo, duel) == ("decided", [50, 49], bo.id)
    assert Submission.objects.filter(ranked=True).count() == 3

    replay = f"/submissions/{duel['rival_submission']}/replay"
    comparison = f"/submissions/{duel['submission']}/comparison?with={duel['rival_submission']}"
    assert duel["sealed_until"]
    assert [bo.send("GET", path).status_code for path in (replay, comparison)] == [404, 409]
    clock.move_to(daily.closes_at)
    assert [bo.send("GET", path).status_code for path in (replay, comparison)] == [200, 200]


def test_a_transcript_or_the_close_of_the_day_answers_too(api, ann, bo, clock):
    daily, sleeper = make_challenge(), api.guest()
    link = daily_link(ann, daily)
    turns = [join(each, link) for each in (bo, sleeper)]
    result = bo.submit(daily, moves_scoring(daily, 40))
    join(bo, link)
    advance(sleeper, turns[1]["attempt"], 5)
    clock.move_to(daily.closes_at)
    close_games()
    settle()
    assert [outcome(ann, each["match"])[1] for each in turns] == [[50, 40], [50, 47]]
    assert tally(bo, turns[0]["match"]) == (1, 0, 0)
    bo.get(f"/submissions/{result['id']}/comparison")  # the game that he left blocks nothing


@pytest.mark.parametrize("joins_in_time", [True, False])
def test_after_the_day_a_friend_plays_outside_the_tally(ann, bo, clock, joins_in_time):
    daily = make_challenge()
    link = daily_link(ann, daily)
    if joins_in_time:
        join(bo, link)
    clock.move_to(daily.closes_at)
    attempt = join(bo, link)["attempt"]
    assert (attempt["ranked"], hint(bo, attempt)) == (False, (409, "duel_under_way"))
    duel = answer(bo, link, 3)
    assert (duel["winner"], duel["in_tally"], tally(bo, duel)) == (bo.id, False, (0, 0, 0))
    ann.get(f"/submissions/{duel['submission']}/replay")


def test_two_players_meet_once_on_a_deal(ann, bo):
    daily = make_challenge()
    hers, his = daily_link(ann, daily), daily_link(bo, daily, 49)
    assert join(bo, hers)["match"]["id"] == join(ann, his)["match"]["id"]


def test_a_duel_shows_no_undealt_card(api, ann, bo):
    daily = make_challenge("golf", deck=FULL_DECK, par=0, floor=0)
    link = link_to(ann, ann.finish(ann.play(ann.start(daily), ["deal"] * 9)))
    settle()
    said = [link, api.post("/duels/preview", link), join(bo, link), bo.get("/me/duels")]
    assert set(re.findall(r"'([A2-9TJQK][CDHS])'", str(said))) == set(FULL_DECK[:36])


def test_a_practice_link_is_no_rehearsal_for_an_open_daily(api, ann, bo):
    link, late = practice_link(ann), api.guest()
    duel = answer(bo, link, 3)
    make_challenge(deck=RULESETS[DEAL["ruleset"]].numbered_deck(DEAL["number"]))
    assert join(late, link, expect=409)["code"] == "challenge_open"
    assert link_to(bo, {"id": duel["submission"]}, expect=409)["code"] == "challenge_open"
    ann.get(f"/submissions/{duel['submission']}/replay", expect=404)
    assert Match.objects.count() == 1


def hinted(player):
    attempt = player.post("/attempts", DEAL)
    hint(player, attempt)
    return attempt


def second(player):
    advance(player, player.post("/attempts", DEAL), 1)
    return player.post("/attempts", DEAL)


def hinted_on_the_side(player):
    attempt = player.post("/attempts", DEAL)
    hinted(player)
    return attempt


def from_a_solution(player):
    closed = make_challenge(days_ahead=-2)
    return player.post("/attempts", {"challenge": closed.slug, "ply": 0})


@pytest.mark.parametrize("start", [hinted, second, hinted_on_the_side, from_a_solution])
def test_a_helped_or_later_game_gives_no_link(ann, start):
    result = complete(ann, start(ann), 2)
    assert link_to(ann, result, expect=409)["code"] == "not_first_game"
    assert not DuelLink.objects.exists()


def test_what_follows_a_game_does_not_spoil_its_link(ann):
    ann.post("/attempts", DEAL)  # only opened
    attempt = ann.post("/attempts", DEAL)
    result = complete(ann, attempt, 2)
    assert hint(ann, attempt | {"version": 2})[0] == 202
    complete(ann, ann.post("/attempts", DEAL), 9)
    assert link_to(ann, result, expect=201) == link_to(ann, result, expect=201)


def test_a_friends_earlier_game_counts_unless_it_was_helped(api, ann, bo):
    link, helped = practice_link(ann), api.guest()
    for moves in (1, 9):
        complete(bo, bo.post("/attempts", DEAL), moves)
    turn = join(bo, link)
    assert (turn["attempt"], outcome(bo, turn["match"])) == (None, ("decided", [50, 51], ann.id))
    hinted(helped)
    assert join(helped, link, expect=409)["code"] == "not_first_game"
    assert (Match.objects.count(), helped.get("/me/duels")["results"]) == (1, [])


def test_other_games_give_no_link(ann, bo, clock):
    daily = make_challenge()
    hers = ann.submit(daily, [])
    again = complete(ann, ann.start(daily), 1)
    assert link_to(ann, again, expect=409)["code"] == "not_first_game"
    link_to(bo, hers, expect=404)
    event = open_event(ann, make_event(ann, bo), clock)
    in_event = bo.finish(bo.start(round_of(event)))
    assert link_to(bo, in_event, expect=422)["code"] == "not_for_duels"
    clock.move_to(daily.closes_at)
    assert link_to(bo, hers, expect=403)["code"] == "not_your_game"
    for wrong in (None, "x", 0, 2**70):
        link_to(ann, {"id": wrong}, expect=400)
    assert not DuelLink.objects.exists()


def test_a_link_serves_fifty_friends_for_thirty_days(api, ann, bo, clock, settings):
    settings.THROTTLE = False
    link = practice_link(ann)
    assert join(ann, link, expect=409)["code"] == "own_duel"
    duel = answer(bo, link, 1)
    for _ in range(48):
        join(api.guest(), link)
    clock.shift(timedelta(days=30, minutes=-1))
    join(api.guest(), link)
    assert join(api.guest(), link, expect=409)["code"] == "duel_full"
    clock.shift(timedelta(minutes=1))
    assert api.post("/duels/preview", link, expect=409)["code"] == "duel_expired"
    assert join(api.guest(), link, expect=409)["code"] == "duel_expired"
    assert join(bo, link)["match"]["id"] == bo.post("/duels/preview", link)["match"] == duel["id"]
    assert Match.objects.count() == 50
    assert link_to(ann, {"id": duel["rival_submission"]})["code"] != link["code"]


def test_wrong_codes_count_with_those_of_events(ann, bo, lower):
    link = practice_link(ann)
    lower("PLAYER_WRONG_CODES", "3/minute")
    for path in ("/duels/join", "/duels/preview", "/events/join"):
        bo.post(path, {"code": "WRONG"}, expect=404)
    join(bo, link, expect=429)


def test_a_link_is_no_invitation(api, ann):
    link = practice_link(ann)
    change_league(joining="invitation", reading="members")
    assert api.post("/duels/preview", link, expect=401)["code"] == "members_only"
    assert api.post("/players", {"invite": link["code"]}, expect=403)["code"] == "wrong_invitation"


def test_a_rematch_is_one_new_deal_for_both(ann, bo):
    turn = join(bo, practice_link(ann))
    path = f"/matches/{turn['match']['id']}/rematch"
    assert refusal(ann, "POST", path) == (409, "duel_open")
    complete(bo, turn["attempt"], 1)
    his = bo.post(path)
    assert bo.post(path) == his
    assert his["attempt"]["deck"] != turn["attempt"]["deck"]
    assert hint(bo, his["attempt"]) == (409, "duel_under_way")
    complete(bo, his["attempt"], 1)

    waiting, earlier = ann.get("/me/duels")["results"]
    assert (waiting["my_turn"], waiting["rival_submission"]) == (True, None)
    assert earlier["rematch"] == waiting["id"] == his["match"]["id"]
    hers = ann.post(f"/matches/{waiting['id']}/turn")
    assert (hers, hers["attempt"]["deck"]) == (ann.post(path), his["attempt"]["deck"])
    result = complete(ann, hers["attempt"], 0)
    [duel] = ann.get(f"/me/duels?submission={result['id']}")["results"]
    assert (duel["winner"], tally(ann, duel)) == (bo.id, (1, 1, 0))


def test_today_has_my_duels_and_the_days_results_of_my_rivals(api, ann, bo, clock):
    daily, stranger = make_challenge(), api.guest()
    duel = answer(bo, practice_link(ann), 1)
    rematch = bo.post(f"/matches/{duel['id']}/rematch")["match"]
    for each in (bo, stranger):
        each.submit(daily, [])
    settle()
    today = ann.get("/today")
    assert [each["player"]["name"] for each in today["friends"]] == ["Bobby"]
    assert [each["id"] for each in today["duels"]] == [rematch["id"], duel["id"]]
    clock.shift(timedelta(days=3))
    assert [each["id"] for each in ann.get("/today")["duels"]] == [rematch["id"]]


def test_a_void_daily_takes_along_a_duel_in_which_neither_game_ranked(ann, bo, clock):
    daily = make_challenge()
    clock.move_to(daily.closes_at)
    duel = answer(bo, link_to(ann, complete(ann, ann.start(daily), 2)), 3)
    for is_void, status, winner in ((True, "void", None), (False, "decided", bo.id)):
        set_challenge_void(daily, is_void)
        settle()
        assert outcome(ann, duel) == (status, [50, 49], winner)


def test_a_void_decides_the_match_afresh(api, ann, bo):
    daily = make_challenge()
    link = daily_link(ann, daily)
    duel = answer(bo, link, 3)
    hers, his = Submission.objects.order_by("id")
    steps = [
        (lambda: void_result(his), ("decided", [50, None], ann.id), (1, 0, 0)),
        (lambda: void_result(hers), ("void", [None, None], None), (0, 0, 0)),
        (lambda: restore_result(his), ("decided", [None, 49], bo.id), (0, 1, 0)),
        (lambda: restore_result(hers), ("decided", [50, 49], bo.id), (0, 1, 0)),
        (lambda: set_challenge_void(daily, True), ("void", [50, 49], None), (0, 0, 0)),
        (lambda: set_challenge_void(daily, False), ("decided", [50, 49], bo.id), (0, 1, 0)),
    ]
    for act, expected, counted in steps:
        act()
        settle()
        assert (outcome(ann, duel), tally(ann, duel)) == (expected, counted)
    void_result(hers)
    assert join(api.guest(), link, expect=409)["code"] == "duel_withdrawn"
    assert link_to(ann, {"id": hers.pk}, expect=409)["code"] == "result_void"


@pytest.mark.parametrize("how", ["is_hidden", "is_banned", "left_at", "deleted"])
def test_who_goes_forfeits_open_duels_and_decided_ones_stand(api, ann, bo, clock, how):
    link, slow = practice_link(ann), api.guest()
    decided, turn = answer(bo, link, 1), join(slow, link)
    if how == "deleted":
        ann.delete("/me")
        settle()
    else:
        change(ann, **{how: timezone.now() if how == "left_at" else True})
    assert outcome(slow, turn["match"]) == ("decided", [None, None], slow.id)
    assert hint(slow, turn["attempt"])[0] == 202
    assert outcome(bo, decided)[:2] == ("decided", [50, 51])
    assert tally(bo, decided) == (0, 1, 0)
    assert ("Ann" in str(seen(bo, decided))) == (how == "left_at")
    assert refusal(bo, "POST", f"/matches/{decided['id']}/rematch") == (409, "rival_gone")
    join(api.guest(), link, expect=404 if how == "deleted" else 409)

    bo.delete("/me")
    clock.shift(timedelta(days=31))
    remove_idle(10)
    assert seen(slow, turn["match"])["ruleset"] == DEAL["ruleset"]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_who_goes_while_the_daily_is_void_forfeits_once_it_is_restored(ann, bo, is_deleted):
    daily = make_challenge()
    match = join(bo, daily_link(ann, daily))["match"]
    set_challenge_void(daily, True)
    settle()
    bo.delete("/me") if is_deleted else change(bo, is_banned=True)
    set_challenge_void(daily, False)
    settle()
    assert outcome(ann, match) == ("decided", [50, None], ann.id)


def test_a_hidden_player_is_in_no_new_duel(ann, bo):
    link = practice_link(ann)
    result = complete(bo, bo.post("/attempts", DEAL), 1)
    change(bo, is_hidden=True)
    refusals = join(bo, link, expect=403), link_to(bo, result, expect=403)
    assert {each["code"] for each in refusals} == {"hidden_player"}


def test_after_thirty_days_a_begun_game_counts_and_an_untouched_one_is_void(api, ann, bo, clock):
    link, idle = practice_link(ann), api.guest()
    begun, untouched = join(bo, link), join(idle, link)
    advance(bo, begun["attempt"], 1)
    clock.shift(timedelta(days=30))
    for _ in range(2):
        settle()
    assert outcome(ann, begun["match"]) == ("decided", [50, 51], ann.id)
    complete(idle, untouched["attempt"], 9)
    assert outcome(ann, untouched["match"]) == ("void", [50, None], None)


def test_a_begun_game_counts_though_its_player_is_back_before_the_worker(ann, bo, clock):
    link = practice_link(ann)
    advance(bo, join(bo, link)["attempt"], 3)
    clock.shift(timedelta(days=30))
    turn = join(bo, link)
    for _ in range(2):
        settle()
    assert (turn["attempt"], outcome(ann, turn["match"])) == (None, ("decided", [50, 49], bo.id))


def test_a_begun_game_counts_though_the_clean_up_comes_before_the_worker(ann, bo, clock):
    begun = join(bo, practice_link(ann))
    advance(bo, begun["attempt"], 3)
    clock.shift(timedelta(days=31))
    clean_up()
    for _ in range(2):
        settle()
    assert outcome(ann, begun["match"]) == ("decided", [50, 49], bo.id)


def test_whoever_waited_is_told_once_of_the_answer(ann, bo, settings):
    settings.PRIVATE_PUSH = True
    with PushService() as hers, PushService() as his:
        hers.subscribe(ann, ["duel"])
        his.subscribe(bo, ["duel"])
        duel = answer(bo, practice_link(ann), 3)
        for _ in range(2):
            send_pushes()
        assert (hers.texts(), his.texts()) == (
            ["Bobby answered your duel. You lost: 50 to 49."],
            [],
        )
        for player in (bo, ann):
            complete(player, player.post(f"/matches/{duel['id']}/rematch")["attempt"], 0)
        send_pushes()
        assert (hers.texts(), his.texts()) == ([], ["Ann answered your duel. A draw: 52 to 52."])


def sign_in(guest, name):
    credentials = {"name": name, "password": "correct horse battery"}
    guest.post("/tokens", credentials | {"guest_token": guest.player["token"]})
    settle()


def test_a_guests_practice_duel_passes_to_their_account_with_no_second_try(api, ann, bo):
    link, guest, again = practice_link(ann), api.guest(), api.guest()
    duel = answer(guest, link, 1)
    answer(again, link, 9)
    for each in (guest, again):
        sign_in(each, "Bobby")
    turn = join(bo, link)
    assert (turn["attempt"], turn["match"]["id"], tally(bo, duel)) == (None, duel["id"], (0, 1, 0))
    assert seen(ann, duel)["sides"][1]["player"]["name"] == "Bobby"
    bo.get(f"/submissions/{duel['submission']}/comparison?with={duel['rival_submission']}")


def test_a_guests_daily_duel_passes_only_if_unplayed(api, ann, bo):
    daily, played, unplayed = make_challenge(), api.guest(), api.guest()
    link = daily_link(ann, daily)
    bo.submit(daily, moves_scoring(daily, 51))
    answer(played, link, 9)
    match = join(unplayed, link)["match"]
    for each in (played, unplayed):
        sign_in(each, "Bobby")
    assert [each["id"] for each in bo.get("/me/duels")["results"]] == [match["id"]]
    assert outcome(bo, match) == ("decided", [50, 51], ann.id)


def test_a_late_guests_duel_is_in_the_tally_if_their_account_played_on_the_day(api, ann, bo, clock):
    daily, guest = make_challenge(), api.guest()
    link = daily_link(ann, daily)
    bo.submit(daily, moves_scoring(daily, 49))
    clock.move_to(daily.closes_at)
    turn = join(guest, link)
    sign_in(guest, "Bobby")
    assert (seen(bo, turn["match"])["in_tally"], tally(bo, turn["match"])) == (True, (1, 0, 0))
    assert hint(guest, turn["attempt"])[0] == 202


def test_a_rematch_that_has_passed_to_the_account_is_no_longer_the_guests(api, ann, bo):
    guest = api.guest()
    duel = answer(guest, daily_link(ann, make_challenge()), 1)
    path = f"/matches/{duel['id']}/rematch"
    rematch = ann.post(path)["match"]
    sign_in(guest, "Bobby")
    assert seen(bo, rematch)["my_turn"]
    assert refusal(guest, "POST", path) == (404, "not_found")


@pytest.mark.django_db(transaction=True)
def test_joining_at_once_makes_one_match_each_within_the_limit(api, monkeypatch):
    monkeypatch.setattr(links, "MOST_FRIENDS", 2)
    link = practice_link(api.guest())
    friends = [api.guest() for _ in range(3)] * 2
    in_parallel(*(lambda each=each: each.send("POST", "/duels/join", link) for each in friends))
    assert (Match.objects.count(), Attempt.objects.filter(in_duel=True).count()) == (2, 2)
