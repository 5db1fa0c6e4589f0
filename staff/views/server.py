from importlib.metadata import version
from pathlib import Path
from typing import cast

from django.conf import settings
from django.db import connection
from django.http import FileResponse, HttpResponse

from backup.folder import backups_in
from backup.nightly import backup_job, request_backup
from common.language import translate as _
from common.language import translate_lazy
from common.problems import or_not_found
from staff import log
from staff.models import Category
from staff.views.base import StaffRequest, done, render


def this_server(request: StaffRequest) -> HttpResponse:
    folder = settings.BACKUPS_FOLDER
    if folder and "download" in request.POST:
        return _download(request, folder)
    if folder and "back_up" in request.POST:
        request_backup()
        log.record(request.user, Category.LEAGUE, translate_lazy("Asked for a backup"))
        return done(request, _("A backup will be listed below once it is made."), "this_server")
    return render(
        request,
        "this_server",
        _("This server"),
        version=version("patience-league"),
        database=connection.display_name,
        folder=folder,
        job=backup_job(),
        backups=backups_in(folder)[::-1] if folder else [],
    )


def _download(request: StaffRequest, folder: Path) -> HttpResponse:
    paths = {backup.path.name: backup.path for backup in backups_in(folder)}
    path = or_not_found(paths.get(request.POST["download"]), "backup")
    summary = translate_lazy("Downloaded {name}, which holds coming deals", name=path.name)
    log.record(request.user, Category.LEAGUE, summary)
    # The header keeps the middleware from compressing it a second time.
    headers = {"Content-Encoding": "identity"}
    return cast(HttpResponse, FileResponse(path.open("rb"), as_attachment=True, headers=headers))
