"""Ratings follow the races that stand."""

import random
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.changes import change_player
from accounts.models import PendingChange
from accounts.tasks import continue_changes
from common.skill import Skill, after_race
from events.models import Rating, RatingChange, RatingCount, RatingTally
from events.races import ratings
from leaderboards.boards.paging import top_page
from leaderboards.models import Submission
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import restore_result, set_challenge_void, void_result
from players.models import Player
from tests.support.events import event_board, play_round, quick_race, round_of, settle
from tests.support.league import work

pytestmark = pytest.mark.django_db
RATINGS = "/ratings?game=all-in-a-row"


@pytest.fixture
def regulars(api):
    """Makes players whose accounts are not new."""

    def make(count):
        players = [api.guest() for _ in range(count)]
        last_week = timezone.now() - timedelta(weeks=1)
        Player.objects.filter(pk__in=[each.id for each in players]).update(joined_at=last_week)
        return players

    return make


@pytest.fixture
def race(clock):
    """Holds a quick race to its end. Each player gets their score, and `None` only looks."""

    def hold(scores, absent=()):
        race = quick_race(clock, *scores, *absent)
        for player, score in scores.items():
            play_round(player, race, score or 52, finish=bool(score))
        clock.shift(300)
        settle()
        return race

    return hold


def catch_up():
    """What the workers do after a moderator's action. Gives the number of batches of replays."""
    work()
    while PendingChange.objects.exists():
        continue_changes()
    return len(list(iter(ratings.replay_outdated, False)))


def listed(viewer):
    board = viewer.get(RATINGS)
    assert board["count"] == len(board["results"])
    return {row["player"]["id"]: (row["rating"], row["races"]) for row in board["results"]}


def result_of(player, race):
    return Submission.objects.get(player=player.id, challenge=round_of(race))


def account(player):
    return Player.objects.get(pk=player.id)


def test_a_void_takes_back_a_win_and_its_undoing_returns_it(api, regulars, race):
    cheat, rival = regulars(2)
    won = race({cheat: 48, rival: 50})
    path, as_rated = f"/events/{won['id']}", listed(api)
    assert as_rated[cheat.id][0] > 1500 > as_rated[rival.id][0]

    void_result(result_of(cheat, won))
    assert (listed(api), event_board(rival, won)["count"]) == ({}, 1)
    assert (rival.get(path)["rated"], rival.get(path)["me"]["rating"]) == (False, None)
    assert api.get(f"/players/{rival.id}/ratings")["results"] == []

    restore_result(result_of(cheat, won))
    assert (listed(api), rival.get(path)["rated"]) == (as_rated, True)


def test_a_ban_reaches_those_who_never_met_the_cheat_in_batches(api, regulars, race, monkeypatch):
    monkeypatch.setattr(ratings, "RACES_AT_A_TIME", 2)
    cheat, victim, stranger, *twins = regulars(5)
    race({cheat: 48, victim: 50})
    for winner, loser in [(victim, stranger), twins] * 3:
        race({winner: 48, loser: 50})

    change_player(account(cheat), is_banned=True)
    assert cheat.id not in listed(api)
    assert rebuild_boards(keep=False) == []
    assert catch_up() == 2
    board = listed(api)
    assert [board[victim.id], board[stranger.id]] == [board[each.id] for each in twins]
    histories = [api.get(f"/players/{each.id}/ratings")["results"] for each in (victim, twins[0])]
    ours, theirs = ([(c["before"], c["after"]) for c in each[0]["history"]] for each in histories)
    assert (ours, len(ours)) == (theirs, 3)


@pytest.mark.parametrize("seed", range(3))
def test_ratings_equal_a_replay_of_the_races_that_stand(api, regulars, race, seed):
    chance = random.Random(seed)
    newcomers = [api.guest(), api.guest()]
    players = [*regulars(4), *newcomers]
    races, void, banned, deleted = [], set(), set(), set()

    def hold():
        able = [each for each in players if each not in banned | deleted]
        if len(able) > 1:
            racers = chance.sample(able, chance.randint(2, min(4, len(able))))
            scores = {each: chance.randint(49, 51) for each in racers}
            races.append((race(scores), scores))

    def void_or_restore_a_result():
        held, scores = chance.choice(races)
        if (player := chance.choice(list(scores))) not in deleted:
            void.symmetric_difference_update({key := (held["id"], player)})
            (void_result if key in void else restore_result)(result_of(player, held))

    def void_or_restore_a_round():
        held, _ = chance.choice(races)
        void.symmetric_difference_update({held["id"]})
        set_challenge_void(round_of(held), held["id"] in void)

    def ban_or_restore():
        if (player := chance.choice(list(banned) * 6 + players)) not in deleted:
            banned.symmetric_difference_update({player})
            change_player(account(player), is_banned=player in banned)

    def delete():
        catch_up()
        if (player := chance.choice(players)) not in banned | deleted and len(deleted) < 2:
            deleted.add(player)
            player.delete("/me")

    def replayed():
        skills, counts = dict.fromkeys(players, Skill()), dict.fromkeys(players, 0)
        for held, scores in races:
            stand = [each for each in scores if each not in banned]
            stand = [each for each in stand if (held["id"], each) not in void]
            if len(stand) > 1 and held["id"] not in void:
                new = [n for n, each in enumerate(stand) if each in newcomers]
                after = after_race([skills[p] for p in stand], [scores[p] for p in stand], new)
                skills |= dict(zip(stand, after, strict=True))
                counts |= {each: counts[each] + 1 for each in stand}
        rated = [each for each in players if counts[each] and each not in deleted]
        return {each.id: (skills[each].shown, counts[each]) for each in rated}

    actions = [hold, void_or_restore_a_result, void_or_restore_a_round, ban_or_restore, delete]
    for _ in range(3):
        hold()
    for action in chance.choices(actions, weights=[4, 4, 1, 3, 1], k=24):
        action()
        if chance.random() < 0.5:  # otherwise the next overtakes the replay
            catch_up()
            assert listed(api) == replayed()
    catch_up()
    assert (listed(api), rebuild_boards(keep=False)) == (replayed(), [])


def test_races_from_before_replays_were_kept_are_the_starting_point(api, regulars, race):
    cheat, rival = regulars(2)
    old = race({cheat: 48, rival: 50})
    RatingChange.objects.update(entrant=None, mu=None, sigma=None)
    at_the_upgrade = listed(api)
    new = race({cheat: 48, rival: 50})
    assert listed(api) != at_the_upgrade
    for held in (old, new):
        void_result(result_of(cheat, held))
    catch_up()
    assert (listed(api), rebuild_boards(keep=False)) == (at_the_upgrade, [])


def test_the_upgrade_counts_ratings_and_unlists_void_entrants(api, regulars, race):
    cheat, *others = regulars(3)
    held = race({cheat: 48, others[0]: 49, others[1]: 50})
    RatingChange.objects.update(entrant=None, mu=None, sigma=None)
    with pytest.MonkeyPatch.context() as as_released:
        as_released.setattr("leaderboards.ranking.events._with_only_void_results", lambda *_: set())
        void_result(result_of(cheat, held))
    board = listed(api)
    Rating.objects.update(counted=None)
    RatingTally.objects.all().delete()
    assert event_board(cheat, held)["count"] == 3

    for step in import_module("events.migrations.0006_count_ratings").Migration.operations:
        step.code(apps, None)
    assert (listed(api), event_board(cheat, held)["count"]) == (board, 2)
    assert rebuild_boards(keep=False) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Rating.objects.update(mu=F("mu") + 1),
        lambda: Rating.objects.update(rating=1400, counted=1400),
        lambda: Rating.objects.update(counted=None),
        lambda: RatingChange.objects.filter(races=1).update(mu=30),
        lambda: RatingChange.objects.update(after=7),
        lambda: RatingCount.objects.update(players=F("players") + 1),
        lambda: RatingTally.objects.update(players=9),
    ],
)
def test_rebuilding_finds_and_repairs_a_wrong_rating(api, regulars, race, damage):
    one, other = regulars(2)
    for _ in range(2):
        race({one: 48, other: 50})
    paths = RATINGS, f"/players/{one.id}/ratings"
    sound = list(map(api.get, paths))
    damage()
    assert rebuild_boards(keep=False)
    assert rebuild_boards()
    catch_up()
    assert (list(map(api.get, paths)), rebuild_boards(keep=False)) == (sound, [])


def test_ten_wins_over_new_accounts_gain_little_and_prove_nothing(api, regulars, race):
    [farmer] = regulars(1)
    for _ in range(10):
        race({farmer: 50, api.guest(): None, api.guest(): None})
    mine = farmer.get(RATINGS)["me"]
    assert (mine["races"], mine["provisional"]) == (10, True)
    assert 1500 < mine["rating"] < 1700


def test_ten_races_with_established_rivals_end_a_provisional_rating(regulars, race):
    one, other = regulars(2)
    for races in range(1, 11):
        race({one: 51, other: None})
        assert one.get(RATINGS)["me"]["provisional"] == (races < 10)


skills = st.builds(Skill, st.floats(0, 50), st.floats(1, 25 / 3))


@given(skills, st.lists(skills, min_size=1, max_size=7), st.booleans())
def test_no_field_of_new_accounts_gives_200_in_ten_races_or_lifts_past_1700(first, rivals, is_new):
    everyone, skill = range(len(rivals) + 1), first
    for races in range(1, 31):
        skill = after_race([skill, *rivals], everyone, everyone[not is_new :])[0]
        assert skill.shown - first.shown < 20 * races
    assert skill.shown <= max(first.shown, 1700)


def test_a_race_is_rated_among_those_who_were_shown_the_cards(api, regulars, race):
    winner, looked, absent = regulars(3)
    held = race({winner: 50, looked: None}, [absent])
    assert set(listed(api)) == {winner.id, looked.id}
    assert winner.get(f"/events/{held['id']}")["rated"]


@pytest.mark.parametrize("scores", [(), (50,), (None, None)], ids=["outage", "alone", "no move"])
def test_a_race_without_two_who_saw_it_and_a_move_is_not_rated(api, regulars, race, scores):
    players = regulars(2)
    held = race(dict(zip(players, scores, strict=False)), players[len(scores) :])
    shown = players[0].get(f"/events/{held['id']}")
    assert (shown["final"], shown["rated"], listed(api)) == (True, False, {})


def test_a_rival_who_leaves_in_the_countdown_leaves_an_unrated_race(regulars, clock):
    stayer, leaver = regulars(2)
    path = f"/events/{quick_race(clock, stayer, leaver)['id']}"
    clock.shift(-1)
    assert stayer.get(path)["rated"]
    leaver.post(f"{path}/leave")
    assert not stayer.get(path)["rated"]


def test_the_top_of_the_ratings_is_cached_until_they_change(api, regulars, race):
    one, other = regulars(2)
    race({one: 48, other: 50})
    api.get(RATINGS)
    misses = top_page.cache_info().misses
    api.get(RATINGS)
    assert top_page.cache_info().misses == misses
    one.patch("/me", {"name": "Otter", "guest": True})
    assert api.get(RATINGS)["results"][0]["player"]["name"] == "Otter"
    one.delete("/me")
    assert set(listed(api)) == {other.id}
