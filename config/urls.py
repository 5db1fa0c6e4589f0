from django.urls import include, path

from ops import metrics, probes

urlpatterns = [
    path("api/v1/", include("api.urls")),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", metrics.metrics),
    path("admin/", include("staff.urls")),
    path("", include("clients.web.urls")),
]

handler400 = "api.base.errors.bad_request"
handler404 = "api.base.errors.not_found"
handler500 = "api.base.errors.server_error"
