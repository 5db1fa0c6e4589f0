"""A host site or a chat bot vouches for its users."""

import re
import shutil
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from accounts.changes import change_player
from accounts.cleanup import remove_idle
from league.settings import change_league, local_date
from matches.models import Match
from matches.teams import members
from matches.teams.models import TeamMember
from players.models import Identity, Player, SpentProof
from tests.support.api import Api
from tests.support.assertions import HOST_SECRET, assertion, vouched
from tests.support.league import in_parallel, make_challenge

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def host_secret(settings):
    settings.HOST_SECRET = HOST_SECRET


def refusal(api, text, status=401):
    return api.post("/tokens", {"assertion": text}, expect=status)


def test_the_first_visit_makes_the_player_even_in_a_league_for_members(api):
    change_league(joining="invitation", reading="members")
    anna = vouched(api, "7", "Анна", is_staff=True, role="admin")
    assert (anna.get("/me")["name"], anna.player["guest"]) == ("Анна", False)
    anna.get("/standings")
    assert vouched(api, "7", "Анна", iss="host").id == anna.id
    player = Player.objects.get()
    assert not any([player.is_staff, player.is_superuser, player.has_usable_password()])


def test_an_identity_is_its_issuer_and_subject_and_never_a_name(api):
    ours = api.register("Anna")
    others = [vouched(api, "7"), vouched(api, "8"), vouched(api, "7", iss="telegram")]
    assert len({ours.id, *(each.id for each in others)}) == 4
    assert all(re.fullmatch(r"Anna \d+", each.player["name"]) for each in others)


@pytest.mark.parametrize(
    ("make", "cause", "words"),
    [
        (lambda: assertion(secret="x" * 40), "forged", "PATIENCE_HOST_SECRET"),
        (lambda: assertion(alg="none"), "malformed", "HS256"),
        (lambda: assertion(alg="HS512"), "malformed", "HS256"),
        (lambda: assertion(exp=time.time() - 62), "expired", "expired"),
        (lambda: assertion(exp=time.time() + 370), "malformed", "five minutes"),
        (lambda: assertion(exp=10**400), "malformed", "five minutes"),
        (lambda: assertion(exp=float("nan")), "malformed", "exp"),
        (lambda: assertion(exp="soon"), "malformed", "exp"),
        (lambda: assertion(exp=None), "malformed", "exp"),
        (lambda: assertion(nbf=time.time() + 200), "malformed", "nbf"),
        (lambda: assertion(jti=None), "malformed", "jti"),
        (lambda: assertion(sub=7), "malformed", "sub"),
        (lambda: assertion(sub=""), "malformed", "sub"),
        (lambda: assertion(sub="a\0\ud800"), "malformed", "sub"),
        (lambda: assertion(iss="x" * 256), "malformed", "iss"),
        (lambda: assertion(name=["Anna"]), "malformed", "name"),
        (lambda: assertion(team="x" * 33), "malformed", "32 characters"),
        (lambda: assertion(name="x" * 4000), "malformed", "longer"),
        *(
            (lambda text=text: text, "malformed", "JWT")
            for text in ("", "a.b.c", "ё.ё.ё", "e30.e30.", "W10.e30.", "MQ.e30.", "a.b.c.d.e")
        ),
    ],
)
def test_a_faulty_assertion_is_refused_with_its_cause(api, make, cause, words):
    problem = refusal(api, make())
    assert (problem["code"], problem["cause"]) == ("invalid_assertion", cause)
    assert words in problem["detail"]
    assert not Player.objects.exists()


def test_numbers_serve_as_a_name_a_team_and_a_jti(api):
    assert vouched(api, name=1984, team=7, jti=1).player["name"] == "1984"
    assert TeamMember.objects.chosen().get().team.name == "7"
    assert refusal(api, assertion(jti=1))["cause"] == "used"


def test_clocks_may_differ_by_a_minute(api):
    assert vouched(api, exp=time.time() - 50).id == vouched(api, exp=time.time() + 350).id


def test_without_the_secret_none_is_accepted(api, settings):
    settings.HOST_SECRET = ""
    assert refusal(api, assertion(secret=""))["cause"] == "not_set_up"


@pytest.mark.django_db(transaction=True)
def test_an_assertion_works_once_and_first_visits_at_once_make_one_player(api):
    def send(text):
        return lambda: api.send("POST", "/tokens", {"assertion": text})

    replies = in_parallel(*map(send, [assertion(jti="once")] * 3 + [assertion(), assertion()]))
    assert sorted(reply.status_code for reply in replies) == [201] * 3 + [401] * 2
    assert Player.objects.get().name == "Anna"
    assert refusal(api, assertion("8", jti="once"))["cause"] == "used"


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("  Anna \t\n Lee\u202e\0", "Anna Lee"),
        ("я" * 40, "я" * 32),
        ("Вoris", r"Вoris \d\d"),  # with a Cyrillic В
        ("admin", r"Player \d{4}"),
        ("Guest-BBBBBBBB", r"Guest-BBBBBBBB \d\d"),
        ("\u200b", r"Player \d{4}"),
        (None, r"Player \d{4}"),
    ],
)
def test_a_taken_or_unusable_name_gets_a_variant_that_lasts(api, given, shown):
    api.register("Boris")
    name = vouched(api, "7", given).player["name"]
    assert re.fullmatch(shown, name)
    assert vouched(api, "7", given).player["name"] == name


def test_the_name_follows_the_hosts_where_it_is_free(api):
    holder = api.register("Boris")
    vouched(api)
    assert vouched(api, "7", "ANNA").get("/me")["name"] == "ANNA"
    assert re.fullmatch(r"Boris \d\d", vouched(api, "7", "Boris").get("/me")["name"])
    holder.delete("/me")
    assert vouched(api, "7", "Boris").get("/me")["name"] == "Boris"


def test_a_moderators_rename_stands_until_the_hosts_name_changes(api):
    vouched(api, "7", "Rude")
    change_player(Player.objects.get(), name="Polite")
    assert vouched(api, "7", "Rude").player["name"] == "Polite"
    assert vouched(api, "7", "Anna").player["name"] == "Anna"


def test_the_team_follows_the_hosts(api, monkeypatch):
    def team_after(**claims):
        vouched(api, **claims)
        return TeamMember.objects.chosen().get().team.name

    assert team_after(team="7 Б") == team_after(team="7 б") == team_after() == "7 Б"
    assert team_after(team="8 Б") == "8 Б"
    monkeypatch.setattr(members, "MOST_TEAMS", 2)
    assert team_after(team="9 Б") == "8 Б"


def test_a_guest_keeps_their_games_and_their_other_devices_are_signed_out(api, player):
    attempt = player.start(make_challenge().slug)
    phone = Api(api.http, api.post("/tokens", {"code": player.post("/me/codes")["code"]}))
    anna = vouched(api, guest=player)
    assert (anna.id, anna.player["name"], anna.player["guest"]) == (player.id, "Anna", False)
    anna.get(f"/attempts/{attempt['id']}")
    phone.get("/me", expect=401)


def test_a_later_guest_passes_on_their_groups(api, player):
    anna = vouched(api)
    group = player.post("/groups", {"name": "Club"})
    assert vouched(api, guest=player).id == anna.id
    anna.get(f"/groups/{group['id']}")


def test_a_guest_keeps_their_games_though_a_page_view_has_made_a_player(api, player):
    attempt, frame = player.start(make_challenge().slug), vouched(api, team="7 Б")
    Match.objects.create(kind="division", day=local_date(), first_id=frame.id)  # as a newcomer's
    anna = vouched(api, guest=player, team="7 Б")
    assert anna.id == player.id == vouched(api).id == TeamMember.objects.chosen().get().player_id
    assert anna.player["name"] == Player.objects.get().name == "Anna"
    anna.get(f"/attempts/{attempt['id']}")
    frame.get("/me", expect=401)


def test_a_player_who_has_anything_to_lose_never_makes_way_for_a_guest(api, player):
    player.start(slug := make_challenge().slug)
    uses = [
        lambda user: user.start(slug),
        lambda user: user.post("/groups", {"name": "Club"}),
        lambda user: user.post("/me/tokens", {"label": "my bot"}),
        lambda user: user.patch("/me", {"password": "correct horse battery"}),
        lambda user: user.post("/me/identities", {"assertion": assertion(iss="chat")}),
        lambda user: members.set_team_by_name(Player.objects.get(pk=user.id), "Otters"),
        lambda user: change_player(Player.objects.get(pk=user.id), is_hidden=True),
    ]
    for number, use in enumerate(uses):
        use(user := vouched(api, f"{number}"))
        assert vouched(api, f"{number}", guest=player).id == user.id


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_give_a_guests_games_to_one_player(api, player):
    player.start(make_challenge().slug)
    vouched(api)
    tabs = in_parallel(*[lambda: vouched(api, guest=player)] * 3)
    assert {tab.id for tab in tabs} == {player.id} == {Player.objects.get().pk}


def test_only_a_guest_is_taken_over(api):
    account, pupil, banned = api.register("Boris"), api.guest(), api.guest()
    Player.objects.filter(pk=pupil.id).update(is_on_roster=True)
    Player.objects.filter(pk=banned.id).update(is_banned=True)
    for other in (account, pupil, banned, vouched(api, "1", "Vera")):
        assert vouched(api, f"for {other.id}", guest=other).id != other.id
        assert vouched(other, f"with {other.id}").id != other.id


@pytest.mark.parametrize(
    ("field", "code"), [("is_banned", "banned"), ("left_at", "membership_ended")]
)
def test_deleting_the_account_lifts_no_sanction_but_staff_can(api, field, code):
    anna = vouched(api)
    change_player(Player.objects.get(), **{field: field == "is_banned" or timezone.now()})
    assert refusal(api, assertion(), 403)["code"] == code
    anna.delete("/me")
    assert not Identity.objects.exists()
    assert refusal(api, assertion(), 403)["code"] == code
    change_player(Player.objects.get(), is_banned=False, left_at=None)
    vouched(api).delete("/me")
    assert vouched(api).id != anna.id


def test_a_hidden_player_comes_back_hidden(api):
    anna = vouched(api)
    change_player(Player.objects.get(), is_hidden=True)
    anna.delete("/me")
    assert Player.objects.get(pk=vouched(api).id).is_hidden


def test_cleaning_up_takes_spent_ids_and_leaves_the_player(api, player, clock):
    vouched(api, name=None, guest=player)
    remove_idle(10)
    assert SpentProof.objects.exists()
    clock.shift(timedelta(days=100))
    remove_idle(10)
    assert not SpentProof.objects.exists()
    assert vouched(api).id == player.id


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-c", "from assertion import *; print(assertion(7, 'Анна >?~'))"],
        ["php", "-r", "require 'assertion.php'; echo assertion(7, 'Анна >?~');"],
    ],
    ids=["python", "php"],
)
def test_the_examples_vouch_for_a_user(api, command, monkeypatch):
    if not shutil.which(command[0]):
        pytest.skip("needs php-cli")
    monkeypatch.setenv("PATIENCE_HOST_SECRET", HOST_SECRET)
    examples = Path(__file__).parents[2] / "examples"
    texts = [subprocess.check_output(command, cwd=examples, text=True) for _ in range(2)]
    first, second = (api.post("/tokens", {"assertion": text}) for text in texts)
    assert first["name"] == "Анна >?~"
    assert first["id"] == second["id"] == vouched(api, "7").id
