"""Teams of players. The league's staff are in `team.py`."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse

from common.language import translate as _
from matches.models import COMPETING
from matches.teams.members import open_day
from matches.teams.models import Team, TeamMember
from players.models import Player
from staff.forms.teams import PlacingForm, TeamForm
from staff.moderation.lookup import players_like
from staff.organising.teams import chosen_teams, name_team, place_players, remove_team
from staff.views.base import Listing, StaffRequest, done, found, listing, render
from staff.views.forms import form_for, refusals_on, report_errors, require_as_shown, search_text

MEMBERS_A_PAGE = 200


def teams(request: StaffRequest) -> HttpResponse:
    if placed := _place(request):
        return done(request, placed, "teams")
    form = form_for(request, TeamForm, sent_with="name")
    if form.is_valid():
        with refusals_on(form):
            name_team(Team(), form.cleaned_data["name"], request.user)
            return done(request, _("The team is made."), "teams")
    text, players = search_text(request), Player.objects.filter(COMPETING)
    if is_unplaced := "unplaced" in request.GET:
        players = players.exclude(Exists(TeamMember.objects.chosen().filter(player=OuterRef("pk"))))
    page = Listing(players_like(text, MEMBERS_A_PAGE)) if text else _by_name(request, players)
    playing = Q(members__last_day=None, members__first_day__isnull=False)
    sized = Team.objects.annotate(size=Count("members", filter=playing)).order_by("name_key")
    context = {"form": form, "teams": sized, "text": text, "is_unplaced": is_unplaced}
    return render(request, "teams", _("Teams"), **context, **_members(page))


def one_team(request: StaffRequest, team_id: int) -> HttpResponse:
    team = found(Team.objects.all(), "team", pk=team_id)
    if placed := _place(request):
        return done(request, placed, "one_team", team_id)
    name = team.name
    if "delete" in request.POST:
        require_as_shown(request, name)
        remove_team(team, request.user)
        return done(request, _("The team is deleted. Its members' results stay."), "teams")
    form = form_for(request, TeamForm, name, sent_with="name", name=name)
    if form.is_valid():
        with refusals_on(form):
            name_team(team, form.cleaned_data["name"], request.user)
            return done(request, _("The team is renamed."), "teams")
    players = Player.objects.filter(pk__in=team.members.filter(last_day=None).values("player"))
    members = _members(_by_name(request, players))
    return render(request, "one_team", _("Team {name}", name=name), form=form, name=name, **members)


def _place(request: StaffRequest) -> str:
    """What to tell the organiser, if this request has placed members."""
    if "place" not in request.POST:
        return ""
    if not (form := PlacingForm(request.POST)).is_valid():
        report_errors(request, form)
        return ""
    places = dict.fromkeys(form.cleaned_data["members"], form.cleaned_data["team"])
    return moved_message(place_players(places, request.user))


def moved_message(moved: int) -> str:
    return _("Members moved: {moved}. Whoever was in a team today changes tomorrow.", moved=moved)


def _by_name(request: StaffRequest, players: QuerySet[Player]) -> Listing:
    return listing(request, players.order_by("name_key"), MEMBERS_A_PAGE)


def _members(page: Listing) -> dict[str, Any]:
    playing = TeamMember.objects.on(open_day()).filter(player__in=page.rows)
    today = {each.player_id: each.team for each in playing.select_related("team")}
    chosen = chosen_teams(page.rows)
    rows = [(player, today.get(player.pk), chosen.get(player.pk)) for player in page.rows]
    return {"members": page, "rows": rows, "placing": PlacingForm()}
