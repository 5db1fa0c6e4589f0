"""Ending a membership, and what a ban says and posts."""

from datetime import timedelta

import pytest

from api.live.access import admit, no_longer_admitted
from leaderboards.boards.podiums import podium_of
from leaderboards.models import Backfill
from leaderboards.ranking.seasons import create_season
from league.models import FeedEntry, FeedType
from league.settings import change_league, current
from notifications.webhooks.changes import add_webhook
from players.codes import issue_code
from players.models import Player
from staff.models import Action
from tests.staff.helpers import day
from tests.support.assertions import HOST_SECRET, assertion, vouched
from tests.support.events import play_round, quick_race, settle, standing
from tests.support.league import add_results, make_challenge, moves_scoring, work
from tests.support.webhooks import Endpoint, send_webhooks

pytestmark = pytest.mark.django_db


@pytest.fixture
def champion(api, clock):
    """They won a season of one day, which has closed."""
    player, challenge = api.register("Otter"), make_challenge()
    player.season = create_season("Spring", day(0), day(0))
    player.row = Player.objects.get(pk=player.id)
    player.submit(challenge, moves_scoring(challenge, 1))
    add_results(challenge, [5])
    work(Backfill)
    clock.shift(timedelta(days=2))
    return player


def winner(season):
    return podium_of(season.period)[0]["podium"][0]["player"]["id"]


def test_a_former_member_is_shut_out_and_their_history_stands(api, champion, moderator):
    group = champion.post("/groups", {"name": "Club"})
    (friend := api.guest()).post("/groups/join", {"invite": group["invite"]})
    challenge, feed = make_challenge(), FeedEntry.objects.count()
    topic, viewer = admit("standings", champion.player["token"], "127.0.0.1")
    assert "open to anyone" in moderator.read(f"moderate/end-membership/{champion.id}/")
    assert "former member" in moderator.act("end-membership", champion.row)

    ways_in = [
        champion.post(f"/challenges/{challenge}/attempts", expect=403),
        champion.post("/me/codes", expect=403),
        api.post("/tokens", {"name": "Otter", "password": "correct horse battery"}, expect=403),
        api.post("/tokens", {"code": issue_code(champion.row, "device").code}, expect=403),
    ]
    change_league(joining="invitation", reading="members")
    ways_in.append(champion.get("/standings", expect=403))
    assert {each["code"] for each in ways_in} == {"membership_ended"}
    assert no_longer_admitted({topic: [viewer]}) == {topic: {viewer}}
    assert champion.get("/me")["former"]
    assert (winner(champion.season), FeedEntry.objects.count()) == (champion.id, feed)
    friend.post(f"/groups/{group['id']}/invite")  # the group has passed on
    assert "Otter" in moderator.read("players/?removed")


@pytest.mark.parametrize("how", ["undo", "restore"])
def test_it_can_be_undone(champion, moderator, how):
    moderator.act("end-membership", champion.row)
    if how == "undo":
        moderator.send(f"log/{Action.objects.latest('id').pk}/undo/", reason="A mistake")
    else:
        moderator.act("restore-membership", champion.row)
    champion.start(make_challenge())


def test_one_who_inherits_a_ban_is_listed_with_the_banned(api, moderator, settings):
    settings.HOST_SECRET = HOST_SECRET
    otter, _ = vouched(api, "1", "Otter"), vouched(api, "2", "Stoat")
    moderator.act("ban-player", Player.objects.get(pk=otter.id))
    otter.delete("/me")
    api.post("/tokens", {"assertion": assertion("1", "Weasel")}, expect=403)
    page = moderator.read("players/?removed")
    assert "Weasel banned" in page
    assert "Stoat" not in page


@pytest.mark.parametrize("is_ticked", [True, False])
def test_an_administrator_is_offered_a_new_invitation(
    champion, administrator, moderator, is_ticked
):
    change_league(joining="invitation")
    old, path = current().invitation, f"moderate/end-membership/{champion.id}/"
    assert "until an administrator replaces" in moderator.read(path)
    assert "Replace the invitation" in administrator.read(path)
    administrator.act("end-membership", champion.row, replace_invitation=is_ticked)
    assert (current().invitation != old) == is_ticked


@pytest.mark.parametrize("action", ["ban-player", "hide-player", "move-to-bots"])
def test_a_moderator_is_told_what_will_be_rewritten(champion, moderator, action):
    page = moderator.read(f"moderate/{action}/{champion.id}/")
    assert "The ended season “Spring”, which they won" in page
    assert "of 1 day, where they have 1 result" in page


def test_a_season_that_did_not_count_their_games_is_not_said_to_change(champion, moderator):
    create_season("Golf only", day(-2), day(-2), rulesets=["golf"])
    work(Backfill)
    page = moderator.read(f"moderate/ban-player/{champion.id}/")
    assert "Spring" in page
    assert "Golf only" not in page


def test_a_final_race_stands_when_its_winner_leaves_and_a_ban_names_it(api, moderator, clock):
    first, second = api.register("Otter"), api.register("Stoat")
    race = quick_race(clock, first, second)
    for player, score in ((first, 40), (second, 45)):
        play_round(player, race, score, seconds=1, clock=clock)
    settle()
    page = moderator.read(f"moderate/ban-player/{first.id}/")
    assert "The places in 1 final event The ratings of those whom they raced" in page
    moderator.act("end-membership", Player.objects.get(pk=first.id))
    assert standing(second, race) == [(first.id, 1), (second.id, 2)]


def test_a_ban_and_its_undoing_post_nothing_for_closed_days(champion, moderator, settings):
    settings.PRIVATE_WEBHOOKS = True
    today = make_challenge()
    champion.submit(today, [])
    work()
    with Endpoint() as chat:
        add_webhook(address=chat.address, types=FeedType.values, format="slack")
        moderator.act("ban-player", champion.row)
        assert winner(champion.season) != champion.id
        send_webhooks()
        assert [str(today.date) in each.json["text"] for each in chat.received] == [True]
        moderator.act("restore-player", champion.row)
        send_webhooks()
        assert [str(today.date) in each.json["text"] for each in chat.received] == [True] * 2
