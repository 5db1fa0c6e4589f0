from django.http import HttpResponse
from django.urls import reverse

from common.language import translate as _
from leaderboards.boards.places import place_of, with_places
from staff import log
from staff.forms.moderation import ReasonForm
from staff.models import Category
from staff.moderation.actions import available_actions
from staff.moderation.lookup import accounts, players_like, removed_players
from staff.organising import deletion
from staff.organising.resets import why_no_reset
from staff.views.base import PAGE_SIZE, Listing, StaffRequest, done, found, listing, render
from staff.views.forms import form_for, search_text


def players(request: StaffRequest) -> HttpResponse:
    text = search_text(request)
    is_removed = "removed" in request.GET
    rows = removed_players() if is_removed else accounts().order_by("-id")
    page = Listing(players_like(text, PAGE_SIZE)) if text else listing(request, rows)
    return render(request, "players", _("Players"), players=page, text=text, is_removed=is_removed)


def player(request: StaffRequest, player_id: int) -> HttpResponse:
    player = found(accounts(), "player", pk=player_id)
    rows = with_places(player.submissions.order_by("-id")).prefetch_related("challenge__event")
    results = listing(request, rows)
    return render(
        request,
        "player",
        _("Player {name}", name=player.name),
        player=player,
        results=results,
        places=[(result, place_of(result)) for result in results.rows],
        action_types=available_actions(Category.PLAYER, player, request.user),
        can_reset=not why_no_reset(player, request.user),
        can_delete=request.user.is_superuser and deletion.can_delete(player),
        actions=log.actions_for(request.user).filter(player=player)[:PAGE_SIZE],
    )


def delete_member(request: StaffRequest, player_id: int) -> HttpResponse:
    player = found(accounts(), "player", pk=player_id)
    deletion.require_deletable(player)
    form, back = form_for(request, ReasonForm), reverse("admin:player", args=[player.pk])
    if form.is_valid():
        deletion.delete_member(player, request.user, form.cleaned_data["reason"])
        return done(request, _("Deleted: player {number}.", number=player_id), "players")
    context = {
        "form": form,
        "player": player,
        "back": back,
        "button": _("Delete"),
        "is_harsh": True,
    }
    return render(request, "delete_member", _("Delete {name}", name=player.name), **context)
