from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema

from api.base.requests import Request
from api.base.views import PublicView
from common.problems import NotFound
from league.identity import LeagueJson, league_json
from league.models import League


class LeagueView(PublicView):
    open_to_outsiders = True

    def get(self, request: Request) -> LeagueJson:
        """The league's name and look, and who may join and read it."""
        return league_json()


class LogoView(PublicView):
    open_to_outsiders = True

    def cache_control(self) -> str:
        return "public, max-age=86400"  # its address changes with it

    @extend_schema(responses={(200, "image/png"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponse:
        """The league's logo, if it has one."""
        if not (logo := League.objects.values_list("logo", flat=True).first()):
            raise NotFound("logo")
        return HttpResponse(bytes(logo), "image/png")
