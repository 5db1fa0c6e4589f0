"""The service worker, and the files that it saves."""

import json
import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control

from clients.web import builds
from clients.web.comments import text_of

TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@cache_control(no_cache=True)
def worker(request: HttpRequest, pages: list[str]) -> HttpResponse:
    """It names the build, so a browser sees each upgrade as a new worker."""
    addresses = "|".join(re.sub("<.*?>", lambda _: r"[\w-]+", page) for page in pages)
    build = {
        "files": builds.files_root(),
        "bundle": reverse("bundle", args=[builds.build()]),
        "pages": f"^(?:{addresses})$",
    }
    code = (builds.HERE / "worker/worker.js").read_text(encoding="utf-8")
    return HttpResponse(f"const BUILD = {json.dumps(build)};\n{code}", content_type=TYPES[".js"])


@cache_control(no_store=True)  # the worker keeps it
def bundle(request: HttpRequest, build: str) -> HttpResponse:
    """Each file's type and text, by its address. One request gets the whole build or none of it."""
    if build != builds.build():
        raise Http404
    root = builds.files_root()
    files = {
        root + file.relative_to(builds.STATIC).as_posix(): [media_type, text_of(file)]
        for suffix, media_type in TYPES.items()
        for file in builds.STATIC.rglob(f"*{suffix}")
    }
    return JsonResponse(files, json_dumps_params={"ensure_ascii": False})
