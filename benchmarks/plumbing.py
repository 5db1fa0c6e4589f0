"""What each of our own replacements for a part of Django gains: python -m benchmarks.plumbing

The application is called in this process, on Postgres, with and without the replacement in turn.
"""

import io
import os
import tempfile
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import django

from tests.support.servers import Postgres

ROUNDS = 15
MIDDLEWARE = "api.base.middleware.answer_api_requests"


def compare(name: str, ours: Callable[[], None], stock: Callable[[], None], calls: int) -> None:
    def seconds(work: Callable[[], None]) -> float:
        started = time.perf_counter()
        for _ in range(calls):
            work()
        return (time.perf_counter() - started) / calls

    rounds = [(seconds(ours), seconds(stock)) for _ in range(ROUNDS)]
    with_ours, with_stock = (1000 * median(column) for column in zip(*rounds, strict=True))
    gain = median(slow / quick for quick, slow in rounds)
    print(f"{name}: {with_ours:.2f} ms, against Django's {with_stock:.2f} ms: {gain:.2f}×")


def main() -> None:
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler
    from django.core.management import call_command
    from django.db import connections
    from django.db.backends.postgresql.base import DatabaseWrapper

    from common.db.sql import upsert
    from leaderboards.models import PointsCount, Table
    from players.models import Player
    from players.tokens import issue_token
    from tests.support.league import add_results, make_challenge

    call_command("migrate", verbosity=0)
    challenge = make_challenge()
    add_results(challenge, [*range(50), *range(50)])
    request = {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": f"/api/v1/challenges/{challenge}/leaderboard",
        "HTTP_HOST": "localhost",
        "HTTP_AUTHORIZATION": f"Bearer {issue_token(Player.objects.earliest('id'))[1]}",
        "REMOTE_ADDR": "127.0.0.1",
        "wsgi.url_scheme": "http",
    }

    def reader(application: WSGIHandler, database: Any) -> Callable[[], None]:
        def read() -> None:
            connections["default"] = database
            response = application({**request, "wsgi.input": io.BytesIO()}, lambda *_: None)
            assert response.status_code == 200
            response.close()

        return read

    ours, our_backend = WSGIHandler(), connections["default"]
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if name != MIDDLEWARE]
    stock, stock_backend = WSGIHandler(), DatabaseWrapper(our_backend.settings_dict)
    compare("API middleware", reader(ours, our_backend), reader(stock, our_backend), 200)
    compare("Postgres backend", reader(ours, our_backend), reader(ours, stock_backend), 200)

    connections["default"] = our_backend
    table = Table.objects.earliest("id").pk
    rows = [(table, slot, 1) for slot in range(1200)]

    def bulk_create() -> None:
        counts = [PointsCount(table_id=table, slot=slot, players=n) for table, slot, n in rows]
        PointsCount.objects.bulk_create(
            counts,
            update_conflicts=True,
            unique_fields=["table", "slot"],
            update_fields=["players"],
        )

    compare(
        "Upsert",
        lambda: upsert(PointsCount, ("table_id", "slot"), ("players",), rows),
        bulk_create,
        5,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres(durable=False) as postgres:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            PATIENCE_DATA=folder,
            PATIENCE_THROTTLE="off",
            DATABASE_URL=postgres.url,
        )
        django.setup()
        main()
