"""Prometheus metrics, for whoever holds PATIENCE_METRICS_TOKEN."""

import os
from collections.abc import Iterator

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from backup.nightly import backup_job
from common.problems import NotFound, problem_response
from games.schedule import days_in_hand
from leaderboards.models import Status, Submission

REQUEST_SECONDS = Histogram(
    "patience_request_seconds",
    "Time to answer a request.",
    ["method", "route", "status"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        return problem_response(NotFound("route or id"))
    registry = CollectorRegistry()
    registry.register(LeagueCollector())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # each web process keeps its figures there
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUEST_SECONDS)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


class LeagueCollector(Collector):
    """Read from the database at each scrape, so every web process gives the same answer."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            gauges = [*_unranked_results(), _days_in_hand(), *_backups()]
        except (OperationalError, InterfaceError):
            gauges = []
        yield GaugeMetricFamily("patience_database_up", "1 if it answers.", int(bool(gauges)))
        yield from gauges


def _unranked_results() -> Iterator[GaugeMetricFamily]:
    unverified = Submission.objects.exclude(status=Status.VERIFIED)  # as the partial index has it
    pending = unverified.filter(status=Status.PENDING).aggregate(
        results=Count("id"), oldest=Min("submitted_at")
    )
    age = (timezone.now() - pending["oldest"]).total_seconds() if pending["oldest"] else 0
    held = unverified.filter(status=Status.HELD).count()
    yield GaugeMetricFamily("patience_pending_results", "Awaiting a worker.", pending["results"])
    yield GaugeMetricFamily("patience_pending_age_seconds", "Of the oldest pending result.", age)
    yield GaugeMetricFamily("patience_held_results", "Awaiting staff.", held)


def _days_in_hand() -> GaugeMetricFamily:
    meaning = "Days with a deal, from today to the first gap."
    gauge = GaugeMetricFamily("patience_days_in_hand", meaning, labels=["ruleset"])
    for ruleset, days in days_in_hand().items():
        gauge.add_metric([ruleset], days)
    return gauge


def _backups() -> Iterator[GaugeMetricFamily]:
    if not (job := backup_job()):
        return
    yield GaugeMetricFamily("patience_backup_failed", "1 if so, or overdue.", bool(job.problem))
    if job.succeeded_at:
        age = (timezone.now() - job.succeeded_at).total_seconds()
        yield GaugeMetricFamily("patience_backup_age_seconds", "Of the last good one.", age)
