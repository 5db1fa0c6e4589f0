from typing import Any, TypedDict

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from api.base.access import visitor
from api.base.schema import shape
from api.base.views import PublicView, validated
from common.db.ids import LARGEST_ID
from common.problems import NotFound
from league.identity import LeagueJson, league_json
from league.models import League
from notifications import feed


class FeedQuery(serializers.Serializer[Any]):
    cursor = serializers.IntegerField(
        min_value=0, max_value=LARGEST_ID, default=0, help_text="From `next`, or the last id seen."
    )
    limit = serializers.IntegerField(min_value=1, max_value=200, default=50)


class FeedJson(TypedDict):
    """`next` is never null. When a page is empty, ask its `next` again later."""

    results: list[feed.FeedEntryJson]
    next: str


class LeagueView(PublicView):
    open_to_outsiders = True

    @extend_schema(responses=shape(LeagueJson))
    def get(self, request: Request) -> Response:
        """The league's name and look, and who may join and read it."""
        return Response(league_json())


class LogoView(PublicView):
    open_to_outsiders = True

    def cache_control(self, request: Request) -> str:
        return "public, max-age=86400"  # its address changes with it

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """The league's logo, if it has one."""
        if not (logo := League.objects.values_list("logo", flat=True).first()):
            raise NotFound("logo")
        return HttpResponse(bytes(logo), "image/png")


class FeedView(PublicView):
    @extend_schema(parameters=[FeedQuery], responses=shape(FeedJson))
    def get(self, request: Request) -> Response:
        """What has happened, oldest first."""
        query = validated(FeedQuery, request.query_params)
        results, cursor = feed.read(query["cursor"], query["limit"], visitor(request))
        link = replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return Response(FeedJson(results=results, next=link))
