import re

import pytest

from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from common.jobs.leases import MAX_TRIES
from games.models import Deal, Hint
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db


def ask(player, attempt, **options):
    body = {"version": attempt["version"]}
    return player.post(f"/attempts/{attempt['id']}/hints", body, **options)


def answer(player, attempt):
    hint = ask(player, attempt, expect=202)
    work(Deal, Hint)
    return player.get(f"/hints/{hint['id']}")


def practise(player, ruleset, number):
    return player.post("/attempts", {"ruleset": ruleset, "number": number})


def test_following_the_line_reaches_par(player):
    attempt = practise(player, "all-in-a-row", 13)
    assert ask(player, attempt)["status"] == "pending"
    attempt = player.play(attempt, [answer(player, attempt)["move"]])

    hint = answer(player, attempt)
    assert (hint["best_low"], hint["best_high"], hint["par_reachable"]) == (2, 2, True)
    assert hint["line"]["positions"][0] == attempt["position"]
    assert player.play(attempt, hint["line"]["moves"])["score"] == 2


def test_a_lost_position_cannot_reach_par(player):
    attempt = practise(player, "all-in-a-row", 24)
    while attempt["legal_moves"]:
        attempt = player.play(attempt, attempt["legal_moves"][:1])
    hint = answer(player, attempt)
    assert (hint["par_reachable"], hint["move"]) == (False, None)
    assert hint["best_low"] == attempt["score"]


def test_a_hint_that_was_given_up_on_is_tried_afresh_when_asked_for_again(player):
    attempt = practise(player, "all-in-a-row", 13)
    first = ask(player, attempt)
    Hint.objects.update(tries=MAX_TRIES)
    work(Hint)
    assert player.get(f"/hints/{first['id']}")["status"] == "failed"
    assert answer(player, attempt)["status"] == "ready"


def test_the_line_shows_no_undealt_card_until_the_game_is_finished(player):
    attempt = practise(player, "accordion-dealt", 3)
    hint = answer(player, attempt)
    assert (hint["move"], hint["line_cut"], hint["hindsight"]) == ("deal", True, True)
    assert re.findall(r"'([A2-9TJQK][CDHS])\b", str(hint)) == ["KC"]

    player.finish(attempt)
    assert answer(player, attempt)["line"]["scores"][-1] == 1


def test_a_golf_hint_shows_nothing_of_the_stock(player):
    hint = answer(player, practise(player, "golf", 1))
    face_up = RULESETS["golf"].numbered_deck(1)[:36]
    assert (hint["line_cut"], hint["hindsight"]) == (True, True)
    assert set(re.findall(r"'([A2-9TJQK][CDHS])\b", str(hint))) == set(face_up)


def test_an_open_challenge_gives_no_help_by_any_route(api, player, clock):
    earlier = practise(player, "all-in-a-row", 3)
    earlier_hint = answer(player, earlier)
    challenge = make_challenge(deck=numbered_deck(3))
    ranked = player.start(challenge)
    refusals = [ask(player, ranked, expect=409)]
    player.finish(ranked)
    again = player.start(challenge)
    refusals += [
        ask(player, ranked, expect=409),
        ask(player, again, expect=409),
        ask(player, earlier, expect=409),
        ask(player, practise(player, "all-in-a-row-strict", 3), expect=409),
        player.get(f"/hints/{earlier_hint['id']}", expect=409),
        api.get(f"/challenges/{challenge}/solution", expect=409),
        api.get(f"/challenges/{challenge}/export", expect=409),
    ]
    assert {refusal["code"] for refusal in refusals} == {"challenge_open"}

    clock.move_to(challenge.closes_at)
    assert answer(player, again)["par_reachable"]
    assert api.get(f"/challenges/{challenge}/solution")["scores"][-1] == 0


def test_hints_do_not_betray_a_future_deal(player):
    make_challenge(days_ahead=1, deck=numbered_deck(3))
    attempt = practise(player, "all-in-a-row", 3)
    assert attempt["par"] is None
    assert answer(player, attempt)["status"] == "ready"


@pytest.mark.parametrize("detour", [0, 1])
def test_following_a_hint_for_each_move_stays_within_the_limit(player, lower, detour):
    lower("HINTS", "1/minute")
    attempt = practise(player, "accordion", 3)
    work(Deal)
    others = [move for move in attempt["legal_moves"] if move != Deal.objects.get().line[0]]
    attempt = player.play(attempt, others[:detour])
    hint = answer(player, attempt)
    while not (attempt := player.play(attempt, [hint["move"]]))["finished"]:
        hint = ask(player, attempt)
    assert attempt["score"] == 1
