from datetime import timedelta

from common.counters import LocalStorage


def test_a_window_ends_on_time_and_is_then_forgotten(clock):
    storage = LocalStorage()
    assert [storage.incr("short", 10), storage.incr("long", 600, amount=5)] == [1, 5]
    ends_at = storage.get_expiry("short")
    clock.shift(timedelta(seconds=5))
    assert (storage.incr("short", 10), storage.get_expiry("short")) == (2, ends_at)
    clock.shift(timedelta(seconds=6))
    assert (storage.get("short"), storage.incr("short", 10)) == (0, 1)
    clock.shift(timedelta(minutes=2))
    assert storage.incr("long", 600) == 6
    assert list(storage._windows) == ["long"]
