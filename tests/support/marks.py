import pytest
from django.db import connection


def on_postgres(test):
    skip = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs Postgres")
    return pytest.mark.e2e(skip(test))
