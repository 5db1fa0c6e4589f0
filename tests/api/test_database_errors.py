"""Which of Postgres's errors are an outage, and which are a fault of ours."""

import pytest

from api.base import access
from common.db.sql import run_sql
from tests.support.marks import on_postgres

pytestmark = pytest.mark.django_db


@on_postgres
@pytest.mark.parametrize(
    ("condition", "status"),
    [
        ("disk_full", 503),
        ("io_error", 503),
        ("internal_error", 503),  # as for a write past a quota or a file size limit
        ("in_failed_sql_transaction", 500),
    ],
)
def test_a_write_that_the_server_cannot_make_is_an_outage(client, monkeypatch, condition, status):
    monkeypatch.setattr(
        access, "find_token", lambda _: run_sql(f"DO 'BEGIN RAISE {condition}; END'")
    )
    client.raise_request_exception = False
    assert client.get("/api/v1/me", headers={"Authorization": "Bearer any"}).status_code == status
