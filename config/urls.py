from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.clickjacking import xframe_options_deny
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerView

from live.views import not_a_socket
from ops import metrics, probes

READS = ["get", "head"]  # else Allow lists OPTIONS, which is refused

docs = SpectacularSwaggerView.as_view(url_name="schema", http_method_names=READS)

api: list[URLPattern | URLResolver] = [
    path("", include("leaderboards.api.urls")),
    path("", include("play.api.urls")),
    path("", include("training.api.urls")),
    path("", include("events.api.urls")),
    path("", include("games.api.urls")),
    path("", include("accounts.api.urls")),
    path("", include("players.api.urls")),
    path("", include("league.api.urls")),
    path("live", not_a_socket),
    path("schema", SpectacularJSONAPIView.as_view(http_method_names=READS), name="schema"),
    path("docs", xframe_options_deny(docs)),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", metrics.metrics),
    path("admin/", include("staff.urls")),
    path("", include("clients.web.urls")),
]

handler400 = "common.api.errors.bad_request"
handler404 = "common.api.errors.not_found"
handler500 = "common.api.errors.server_error"
