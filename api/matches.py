from django.db.models import Q, Subquery
from rest_framework.utils.urls import replace_query_param

from api.base.lists import PagedById, PageJson
from api.base.requests import Request, Valid
from api.base.views import PlayView, PublicView
from common.db.unions import among
from common.problems import or_not_found
from common.urls import requested_url
from games.schedule import day_in_play
from league.settings import current
from matches.describing import MatchJson, describe_matches
from matches.models import Kind, Match, MatchStatus
from players.models import Player


class MatchView(PublicView):
    def get(self, request: Request, id: int) -> MatchJson:
        """A match of any kind."""
        viewer = request.visitor
        match = or_not_found(Match.objects.visible_to(viewer).filter(pk=id).first(), "match")
        return describe_matches([match], viewer)[0]


def _latest(me: Player, before: int | None, limit: int) -> list[Match]:
    """By day, since a week's are made at once and their ids are no order."""
    newest = Match.objects.order_by("-day", "-id")
    begun = newest.filter(day__lte=day_in_play())
    if not current().has_divisions:
        begun = begun.exclude(kind=Kind.DIVISION, status=MatchStatus.OPEN)
    if before:
        day = Subquery(Match.objects.of(me.pk).filter(pk=before).values("day"))
        begun = begun.filter(Q(day__lt=day) | Q(pk__lt=before), day__lte=day)
    sides = (begun.filter(side).values("pk")[:limit] for side in (Q(first=me), Q(second=me)))
    return list(among(newest, sides)[:limit])


class MyMatchesView(PlayView):
    def get(self, request: Request, query: Valid[PagedById]) -> PageJson[MatchJson]:
        """My matches that have begun, newest first."""
        me = request.caller
        found = _latest(me, query.get("before"), query["limit"] + 1)
        page, link = found[: query["limit"]], None
        if len(found) > len(page):
            link = replace_query_param(requested_url(request), "before", page[-1].pk)
        return {"results": describe_matches(page, me), "next": link}
