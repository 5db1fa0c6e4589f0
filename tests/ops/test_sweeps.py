"""Beat rests while there is nothing to do, and misses neither a write nor a deadline."""

from datetime import timedelta

import pytest
from celery.beat import SchedulingError
from django.apps import apps
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backup.models import BackupJob
from common.jobs import sweeps
from common.jobs.leases import Job, work_on_next
from common.jobs.queues import declared_tasks
from config.celery import app
from events.models import Event
from games.queues import FILL_SCHEDULE
from leaderboards.models import Submission
from leaderboards.queues import CLOSE_DAYS, VERIFY
from league.webhooks.models import Delivery, Webhook
from notifications.push.occasions import EVENT_NOTICE
from notifications.queues import SEND_PUSHES, SEND_WEBHOOKS
from play.queues import RUN_EVENTS
from play.tasks import run_events
from players.registration import create_guest
from tests.support.events import make_event, play_round, quick_race
from tests.support.league import in_parallel, make_challenge, moves_scoring, work
from training.queues import FILL_STOCKS

pytestmark = pytest.mark.django_db

ROUND = 10  # seconds in which every frequent task has a turn


@pytest.fixture
def beat(clock, monkeypatch):
    """Gives the tasks that beat sends in some seconds. Only the test moves the clock."""
    app.loader.import_default_modules()
    clock.move_to(timezone.now(), tick=False)
    scheduler, sent = sweeps.Scheduler(app), []
    scheduler.producer = None
    monkeypatch.setattr(scheduler, "apply_async", lambda entry, *_, **__: sent.append(entry.task))

    def run(seconds=ROUND):
        sent.clear()
        for _ in range(seconds):
            scheduler.tick()
        return [task for task in declared_tasks() if task.name in sent]

    run.scheduler = scheduler
    return run


@pytest.fixture
def is_kept(beat, clock, monkeypatch):
    """Whether the task rests until the moment and is then sent, with no write or new minute."""

    def check(task, moment):
        version = object()
        monkeypatch.setattr(sweeps, "league_version", lambda: version)
        clock.move_to(moment - timedelta(seconds=1), tick=False)
        beat()
        assert task not in beat()
        clock.move_to(moment, tick=False)
        return task in beat(task.sweep_seconds)

    return check


@pytest.mark.django_db(transaction=True)
def test_it_rests_until_a_write_or_the_next_minute(beat, clock):
    assert CLOSE_DAYS in beat(60)
    with CaptureQueriesContext(connection) as queries:
        assert beat(60) == []
    assert len(queries) <= 60

    in_parallel(create_guest)
    after_a_write = beat()
    assert CLOSE_DAYS in after_a_write
    assert VERIFY not in after_a_write
    assert beat() == []

    clock.shift(60)  # the heartbeat file needs a message on every queue
    assert {task.queue for task in beat()} == {task.queue for task in declared_tasks()}


@pytest.mark.django_db(transaction=True)
def test_no_task_keeps_a_league_awake_once_its_work_is_done(player, beat, clock):
    def do_sweeps():
        sent = set(beat(60)) - {FILL_SCHEDULE, FILL_STOCKS}  # these would deal for a minute
        in_parallel(lambda: [app.tasks[task.name].run.__wrapped__() for task in sent])
        return sent

    challenge = make_challenge()
    player.submit(challenge.slug, moves_scoring(challenge, 40))
    make_event(player)  # it is never started
    race = Event.objects.get(pk=quick_race(clock, player)["id"])
    clock.move_to(race.closes_at - timedelta(seconds=1), tick=False)
    run_events()  # so that the buzzer finds the house players thinking
    for seconds in (1, 600, 2 * 86400):
        clock.shift(seconds)
        assert any(not do_sweeps() for _ in range(20))


def test_sweeps_that_wait_behind_a_long_task_lead_to_one_run(beat, clock, monkeypatch):
    waiting, runs = [], []

    def send(entry, *_, **__):
        if entry.task == CLOSE_DAYS.name:
            waiting.append(entry.options.get("headers"))

    monkeypatch.setattr(beat.scheduler, "apply_async", send)
    monkeypatch.setattr(sweeps, "league_version", object)
    monkeypatch.setattr("leaderboards.tasks.record_opened_day", lambda: runs.append(1))
    beat(3 * ROUND)
    clock.shift(1)
    for headers in waiting:
        app.tasks[CLOSE_DAYS.name].apply(headers=headers)
    assert (len(waiting), len(runs)) == (3, 1)


def test_every_kind_of_job_is_watched(beat):
    with CaptureQueriesContext(connection) as queries:
        for task in declared_tasks():
            app.tasks[task.name].due_times()
    read = [query["sql"] for query in queries if 'due_at" IS NOT NULL' in query["sql"]]
    jobs = [model for model in apps.get_models() if issubclass(model, Job)]
    unwatched = [job for job in jobs if f'FROM "{job._meta.db_table}"' not in " ".join(read)]
    assert unwatched == [BackupJob]  # which has a turn only once a minute


def test_a_result_is_swept_until_it_is_taken_and_again_when_its_lease_ends(player, beat, is_kept):
    challenge = make_challenge()
    player.submit(challenge.slug, moves_scoring(challenge, 40))
    assert VERIFY in beat(VERIFY.sweep_seconds)
    assert VERIFY in beat(VERIFY.sweep_seconds)
    work_on_next(Submission, lambda _: None)  # as by a worker that then dies
    assert is_kept(VERIFY, Submission.objects.get().due_at)


def test_an_event_keeps_its_notice_its_start_a_players_clock_and_its_buzzer(player, clock, is_kept):
    opens_at = timezone.now() + timedelta(hours=1, seconds=17)
    event = make_event(player, player, opens_at=opens_at.isoformat(), player_minutes=5)
    assert is_kept(SEND_PUSHES, opens_at - EVENT_NOTICE)
    assert is_kept(RUN_EVENTS, opens_at)
    run_events()
    play_round(player, event, 40, finish=False)
    assert is_kept(RUN_EVENTS, opens_at + timedelta(minutes=5))
    run_events()
    work()
    assert is_kept(RUN_EVENTS, Event.objects.get().closes_at)


def test_a_player_who_waits_for_a_race_is_not_forgotten(player, beat):
    player.post("/races/queue", {"ruleset": "all-in-a-row"})
    beat()
    assert beat(1) == [RUN_EVENTS]


def test_a_webhooks_retry_is_kept(is_kept):
    webhook = Webhook.objects.create(address="https://example.org/", types=[], due_at=None)
    retry = Delivery.objects.create(webhook=webhook, due_at=timezone.now() + timedelta(seconds=6))
    assert is_kept(SEND_WEBHOOKS, retry.due_at)


def test_without_the_database_every_task_is_sent(beat, monkeypatch):
    def away():
        raise OperationalError

    beat()
    monkeypatch.setattr(sweeps, "league_version", away)
    monkeypatch.setattr(sweeps, "close_old_connections", lambda: None)
    assert beat() == [task for task in declared_tasks() if task.sweep_seconds <= ROUND]


def test_a_sweep_that_the_broker_refuses_is_sent_again(beat, monkeypatch):
    def refuse(*_, **__):
        raise SchedulingError

    with monkeypatch.context() as patch:
        patch.setattr(beat.scheduler, "apply_async", refuse)
        beat()
    assert CLOSE_DAYS in beat()
