import pytest

from accounts.changes import change_player
from players import groups
from players.models import Group, Player
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def group(player):
    return player.post("/groups", {"name": "Класс 5"})


def join(api, group, **options):
    return api.post("/groups/join", {"invite": group["invite"]}, **options)


def test_joining_twice_is_joining_once(api, player, group):
    friend = api.guest()
    join(friend, group)
    assert [member["id"] for member in join(friend, group)["members"]] == [player.id, friend.id]
    assert friend.get("/groups")["results"] == [{"id": group["id"], "name": "Класс 5", "size": 2}]


def test_an_invitation_tells_an_outsider_the_name_and_size_alone(api, player, group):
    invitation = {"invite": group["invite"]}
    assert api.post("/groups/preview", invitation) == {"name": "Класс 5", "size": 1}
    player.post(f"/groups/{group['id']}/invite")
    api.post("/groups/preview", invitation, expect=404)


def test_a_replaced_invitation_stops_working(api, player, group):
    replaced = player.post(f"/groups/{group['id']}/invite")
    assert "replaced" in join(api.guest(), group, expect=404)["detail"]
    assert join(api.guest(), replaced)["size"] == 2


def test_a_removed_member_cannot_come_back_by_the_old_link(api, player, group):
    friend = api.guest()
    join(friend, group)
    player.delete(f"/groups/{group['id']}/members/{friend.id}")
    friend.get(f"/groups/{group['id']}", expect=404)
    join(friend, group, expect=404)


def test_removing_nobody_keeps_the_invitation(player, group):
    player.delete(f"/groups/{group['id']}/members/0", expect=404)
    assert player.get(f"/groups/{group['id']}") == group


def test_only_the_owner_manages_the_group(api, player, group):
    friend, path = api.guest(), f"/groups/{group['id']}"
    join(friend, group)
    friend.delete(f"{path}/members/{player.id}", expect=403)
    friend.post(f"{path}/invite", expect=403)
    friend.call("PUT", path, {"name": "Mine"}, expect=403)
    friend.delete(path, expect=403)
    assert player.call("PUT", path, {"name": "Ours"})["name"] == "Ours"


def test_the_group_passes_on_and_ends_with_its_last_member(api, player, group):
    friend = api.guest()
    join(friend, group)
    player.delete(f"/groups/{group['id']}/members/{player.id}")
    assert friend.get(f"/groups/{group['id']}")["owner"] == friend.id
    friend.delete("/me")
    assert not Group.objects.exists()


def test_groups_have_stated_limits(api, player, group, monkeypatch):
    monkeypatch.setattr(groups, "MAX_MEMBERS", 1)
    monkeypatch.setattr(groups, "MAX_GROUPS", 1)
    assert join(api.guest(), group, expect=409)["code"] == "group_full"
    assert player.post("/groups", {"name": "Two"}, expect=409)["code"] == "too_many_groups"
    assert Group.objects.count() == 1


def test_boards_and_standings_rank_within_the_group(api, player, group):
    challenge = make_challenge()
    add_results(challenge, [0, 1, 2])
    friends = [api.guest() for _ in range(3)]
    for friend, score in zip([player, *friends], [9, 0, 5, 5], strict=True):
        join(friend, group)
        friend.submit(challenge, moves_scoring(challenge, score))
    work()

    for path in (f"/challenges/{challenge}/leaderboard", "/standings"):
        first = player.get(f"{path}?group={group['id']}&limit=2")
        second = player.get(first["next"])
        assert [row["rank"] for row in first["results"] + second["results"]] == [1, 2, 2, 4]
        assert (first["count"], first["me"]["rank"]) == (4, 4)
        assert player.get(second["previous"])["results"] == first["results"]
        for outsider in (api, api.guest()):
            outsider.get(f"{path}?group={group['id']}", expect=404)
    assert player.board(challenge, f"group={group['id']}")["histogram"] == {"0": 1, "5": 2, "9": 1}
    assert player.board(challenge, f"group={group['id']}&wins=true")["count"] == 1
    assert player.board(challenge, f"group={group['id']}&board=bots")["count"] == 0


@pytest.mark.parametrize("already_a_member", [False, True])
def test_a_guest_who_signs_in_still_owns_their_group(api, player, group, already_a_member):
    friend, account = api.guest(), api.register("otter")
    join(friend, group)
    if already_a_member:
        join(account, group)
    credentials = {"name": "otter", "password": "correct horse battery"}
    api.post("/tokens", credentials | {"guest_token": player.player["token"]})
    shown = friend.get(f"/groups/{group['id']}")
    assert [member["id"] for member in shown["members"]] == [account.id, friend.id]
    assert shown["owner"] == account.id


@pytest.mark.parametrize(
    "lose",
    [
        lambda owner: owner.delete("/me/tokens/current"),
        lambda owner: change_player(Player.objects.get(pk=owner.id), is_banned=True),
    ],
)
def test_an_owner_who_cannot_act_is_passed_over(api, player, group, lose):
    friend = api.guest()
    join(friend, group)
    lose(player)
    assert friend.call("PUT", f"/groups/{group['id']}", {"name": "Mine"})["owner"] == friend.id
