from django.conf import settings
from django.http import HttpResponse
from django.utils import timezone

from backup.nightly import backup_job
from common.language import translate as _
from games.models import DealingFailure, PausedRuleset
from games.schedule import days_in_hand
from leaderboards.models import Status
from leaderboards.ranking.recounts import failed_recounts
from league.settings import local_date
from staff import attendance, log, overview
from staff.curation.pool import pool
from staff.moderation.queue import count_roughly, open_flags, results_with
from staff.views.base import StaffRequest, listing, render


def front_page(request: StaffRequest) -> HttpResponse:
    turnouts, pending = overview.turnouts_today(), results_with(Status.PENDING).first()
    people, is_exact = overview.count_people(turnouts)
    members = listing(request, attendance.named_members(), attendance.MEMBERS_A_PAGE)
    return render(
        request,
        "front_page",
        _("Today, {day}", day=local_date()),
        turnouts=turnouts,
        members=members,
        week=attendance.this_week(members.rows, with_guests=not members.previous),
        people=people,
        people_is_exact=is_exact,
        pending_for=pending and timezone.now() - pending.submitted_at,
        days_in_hand=min(days_in_hand().values(), default=0),
        days_wanted=settings.DAYS_AHEAD + 1,
        undealt=DealingFailure.objects.exclude(ruleset__in=PausedRuleset.objects.values("ruleset")),
        backup=backup_job(),
        failed_recounts=failed_recounts().select_related("challenge__event"),
        approved=pool().exclude(approved_at=None).count(),
        held=count_roughly(results_with(Status.HELD)),
        flagged=count_roughly(open_flags()),
    )


def action_log(request: StaffRequest) -> HttpResponse:
    return render(request, "log", _("Log"), actions=listing(request, log.actions_for(request.user)))
