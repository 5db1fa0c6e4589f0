"""Putting members in teams, and the front page's grid of who has played."""

import re

import pytest

from league.settings import current
from matches.teams import members
from matches.teams.models import Team, TeamMember
from players.models import Player
from players.registration import create_guest
from staff import attendance
from tests.matches.league import daily as todays_daily
from tests.staff.tables import Preview, add_to_roster
from tests.support.dailies import pass_day, rank_scores

pytestmark = pytest.mark.django_db


def chosen():
    return dict(TeamMember.objects.chosen().values_list("player__name", "team__name"))


def test_teams_are_made_filled_renamed_and_deleted(administrator):
    ann, bob = (card.player for card in add_to_roster("Ann", "Bob"))
    for name in ("<b>Red</b>", "Blue"):
        assert f"{name} 0" in administrator.open_form("teams/", "Make the team")(name=name)
    assert "Another team has that name" in administrator.send("teams/", name="BLUE")
    red, blue = Team.objects.all()

    def place(**fields):
        return administrator.open_form("teams/", "Move them")(place="", **fields)

    assert "Members moved: 2" in place(members=[ann.pk, bob.pk], team=red.pk)
    assert "Bob <b>Red</b> from tomorrow: Blue" in place(members=[bob.pk], team=blue.pk)
    assert "Tick at least one" in place(team=blue.pk)
    assert "That team has gone" in place(members=[ann.pk], team=999)
    assert "has no account now" in place(members=[ann.pk, 99999], team=blue.pk)
    assert "Ann" not in administrator.read("teams/?unplaced")
    assert "from tomorrow: no team" in place(members=[ann.pk], team="none")

    rename = administrator.open_form(f"teams/{blue.pk}/", "Rename")
    rename(name="Navy")
    assert "changed after you opened" in rename(name="Azure")
    assert chosen() == {"Bob": "Navy"}
    administrator.open_form(f"teams/{blue.pk}/", "Rename")(delete="")
    assert chosen() == {}
    assert "Deleted the team “Navy”" in administrator.read("log/")


def test_a_rosters_column_fills_teams_and_a_later_import_moves_members(administrator):
    first = Preview(administrator, "Pupil's name,Team\nAnn,Red\nBob,red\nCat,\nDan,Blue")
    first.confirm(reading="public")
    assert chosen() == {"Ann": "Red", "Bob": "Red", "Dan": "Blue"}

    roster = "Name,Team\nAnn,Blue\nBob,RED\nCat,Green\nDan,"
    declined = Preview(administrator, roster)
    assert "Ann : from Red to Blue Cat : from no team to Green Move them" in declined.text
    del declined.fields["move"]
    assert "No row is ticked" in declined.confirm()
    assert "Members moved: 2" in Preview(administrator, roster).confirm()
    assert chosen() == {"Ann": "Blue", "Bob": "Red", "Cat": "Green", "Dan": "Blue"}
    assert not current().is_members_only  # nobody was added


def test_a_roster_with_a_bad_team_changes_nothing(administrator, monkeypatch):
    too_long = Preview(administrator, f"Name,Team\nAnn,Red\nBob,{'x' * 33}")
    assert "Its team cannot be made. A name may have 32" in too_long.confirm()
    monkeypatch.setattr(members, "MOST_TEAMS", 1)
    assert "teams at most" in Preview(administrator, "Name,Team\nAnn,Red\nBob,Blue").confirm()
    assert not Team.objects.exists()
    assert not Player.objects.filter(is_on_roster=True).exists()


def test_the_front_page_shows_who_has_played_this_week(curator, clock, monkeypatch):
    ann, _ = (card.player for card in add_to_roster("Ann", "Bob"))
    guest, _ = create_guest(), create_guest()
    rank_scores(todays_daily(), {ann: 0, guest: 1})
    rank_scores(todays_daily("accordion"), {ann: 5})
    pass_day(clock)
    rank_scores(todays_daily(), {ann: 0})

    def grid(query=""):
        page = curator.get(f"/admin/{query}").content.decode()
        body = re.search(r'class="week".*?<tbody>(.*?)</tbody>', page, re.S)[1]
        cells = [re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row) for row in body.split("<tr>")[1:]]
        return {re.sub("<.*?>", "", name): "".join(d or "-" for d in days) for name, *days in cells}

    assert grid() == {
        "Everyone": "--21---",
        "Ann": "--21---",
        "Bob": "-------",
        "the curator": "-------",
        guest.name: "--1----",
    }
    monkeypatch.setattr(attendance, "MEMBERS_A_PAGE", 1)
    assert list(grid("?page=2")) == ["Everyone", "Bob"]
    assert "Advanced Oldest pending result" in curator.read("")
