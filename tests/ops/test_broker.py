import random
import sqlite3
import sys
from contextlib import ExitStack, closing
from select import select
from threading import Event

import pytest
from kombu import Connection, Queue

from common import backoff
from common.jobs import queues
from config.celery import app
from games.queues import ANSWER_HINTS, FILL_SCHEDULE, SOLVE_HARD_POSITIONS
from ops import embedded_broker
from ops.worker_pool import ThreadPerQueue


@pytest.fixture
def broker(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    with Connection("embedded://localhost") as connection:
        yield connection


def send(broker, task, *arguments):
    app.send_task(task, arguments, connection=broker, queue="verify", ignore_result=True)


def take_all(broker):
    channel = broker.default_channel
    messages = iter(lambda: channel.basic_get("verify", no_ack=True), None)
    return [(message.headers["task"], *message.payload[0]) for message in messages]


def test_calls_arrive_in_order_and_once(broker):
    calls = [("first",), ("second", 1), ("second", 2)]
    for call in calls:
        send(broker, *call)
    with broker.clone() as another:
        assert take_all(another) == calls
    assert take_all(broker) == []


def test_a_message_that_is_already_waiting_keeps_its_place(broker):
    for task in ("first", "second", "first"):
        send(broker, task)
    assert take_all(broker) == [("first",), ("second",)]
    send(broker, "first")
    assert take_all(broker) == [("first",)]


@pytest.mark.parametrize("a_worker_reads", [True, False])
def test_the_file_stays_small(broker, tmp_path, a_worker_reads):
    for _ in range(1500):  # more than a megabyte of messages
        send(broker, "task")
        if a_worker_reads:
            take_all(broker)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 600_000


def test_an_idle_poll_needs_no_lock(broker, tmp_path):
    take_all(broker)
    with closing(sqlite3.connect(tmp_path / "broker.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert take_all(broker) == []


@pytest.fixture
def consumer(broker):
    """Starts a worker's connection. Gives it, and the list of what it receives."""
    with ExitStack() as stack:

        def start():
            connection, received = stack.enter_context(broker.clone()), []
            consumer = connection.Consumer([Queue("verify")], on_message=received.append)
            stack.enter_context(consumer)
            return connection, received

        yield start


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere workers poll")
def test_a_message_wakes_the_first_worker_of_its_queue_and_any_other_polls(
    broker, consumer, monkeypatch
):
    waits = []

    def send_meanwhile(listeners, _, __, seconds):
        assert select(listeners, [], [], 0)[0] == []
        send(broker, "task")
        woken = select(listeners, [], [], 0)
        waits.append((seconds, len(woken[0])))
        return woken

    monkeypatch.setattr(embedded_broker, "select", send_meanwhile)
    first, second = consumer(), consumer()
    for worker, received in (first, first, second):
        received.clear()
        with pytest.raises(TimeoutError):
            worker.drain_events()
        worker.drain_events()
        assert [message.headers["task"] for message in received] == ["task"]
    sleep = embedded_broker.Transport.polling_interval
    assert waits == [(sleep, 1), (sleep, 1), (embedded_broker.POLL_SECONDS, 0)]


def test_in_one_process_a_queues_tasks_take_turns_and_wait_for_no_other_queue():
    pool, searching, done = ThreadPerQueue(1, app=app), Event(), []

    def submit(task, work):
        return pool.apply_async(work, [task.name], callback=lambda _: done.append(task))

    submit(FILL_SCHEDULE, lambda _: searching.wait(30))
    waiting = submit(SOLVE_HARD_POSITIONS, str)
    submit(ANSWER_HINTS, str).get(30)
    searching.set()
    waiting.get(30)
    assert done == [ANSWER_HINTS, FILL_SCHEDULE, SOLVE_HARD_POSITIONS]


def test_a_burst_shares_one_message_that_follows_its_last_call(monkeypatch):
    sent, timers = [], []
    monkeypatch.setattr(app, "send_task", lambda task, **options: sent.append(task))
    monkeypatch.setattr(queues.Timer, "start", lambda timer: timers.append(timer))
    monkeypatch.setattr(queues, "GATHER_SECONDS", 0)
    monkeypatch.setattr(queues.time, "monotonic", lambda: 100)
    publisher = queues._Publisher()
    for _ in range(50):
        publisher.gather("task")
    assert (sent, len(timers)) == (["task"], 1)
    timers.pop().run()
    assert sent == ["task"] * 2

    monkeypatch.setattr(queues.time, "monotonic", lambda: 101)
    publisher.gather("task")
    assert (sent, timers) == (["task"] * 3, [])


def test_after_a_failed_send_the_broker_is_left_alone_for_a_moment(monkeypatch, caplog):
    sent = []

    def refuse(task, **options):
        sent.append(task)
        raise ConnectionError

    monkeypatch.setattr(app, "send_task", refuse)
    for quiet_seconds, tries in ((3600, 1), (0, 3)):
        monkeypatch.setattr(backoff, "RETRY_SECONDS", quiet_seconds)
        publisher = queues._Publisher()
        caplog.clear()
        sent.clear()
        for _ in range(3):
            publisher.publish("task")
        assert sent == ["task"] * tries
        assert caplog.messages == ["Could not enqueue, so jobs wait for a sweep: ConnectionError()"]


DAMAGE = {
    "noise": lambda whole: random.Random(1).randbytes(len(whole)),
    "a bad page": lambda whole: whole[:4096] + b"\xff" * (len(whole) - 4096),
    "cut short": lambda whole: whole[:5000],
    "a bad schema": lambda whole: whole.replace(b"payload TEXT", b"pay1oad TEXT"),
    "a bad version": lambda whole: whole[:18] + b"\x09" + whole[19:],
    "bad text": lambda whole: whole.replace(b"content-type", b"\xff" * 12),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_replaced(broker, tmp_path, damage, caplog):
    with broker.clone() as earlier:
        send(earlier, "lost")
    path = tmp_path / "broker.sqlite3"
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with broker.clone() as worker:
        assert take_all(worker) == []
        send(broker, "task")
        assert take_all(worker) == [("task",)]
    assert caplog.messages == ["Replacing broker.sqlite3, which is damaged."]


def test_those_who_have_the_old_file_open_move_to_the_new_one(broker, tmp_path):
    with broker.clone() as worker, broker.clone() as idle:
        assert take_all(worker) == take_all(idle) == []
        (tmp_path / "broker.sqlite3").unlink()
        send(broker, "first")
        assert take_all(worker) == [("first",)]
        send(broker, "second")
    with broker.clone() as later:
        assert take_all(later) == [("second",)]
