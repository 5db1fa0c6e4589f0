import socket

import pytest

from tests.ops.processes import require_program, started
from tests.ops.steps import run
from tests.support.servers import free_port, wait_for
from tests.support.service import PATIENCE, clean_environment

pytestmark = pytest.mark.e2e

CONNECT = """
from celery import current_app
current_app.connection_for_write().ensure_connection(max_retries=0)
"""


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """The port of a Redis with a self-signed certificate for localhost, and that certificate."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    request += " -addext subjectAltName=DNS:localhost"
    run(require_program("openssl"), *request.split(), env=None, cwd=folder, check=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    options += " --tls-cert-file cert.pem --tls-key-file key.pem"
    with started([require_program("redis-server"), *options.split()], {}, folder / "log", folder):
        wait_for(lambda: socket.create_connection(("127.0.0.1", port)), ignoring=OSError).close()
        yield port, folder / "cert.pem"


@pytest.mark.parametrize(
    ("url", "system_trusts_it", "refusal"),
    [
        ("rediss://localhost:{port}/0", False, "self-signed"),
        ("rediss://localhost:{port}/0", True, ""),
        ("rediss://127.0.0.1:{port}/0", True, "mismatch"),
        ("rediss://localhost:{port}/0?ssl_ca_certs={certificate}", False, ""),
    ],
)
def test_the_broker_checks_the_certificate(redis, tmp_path, url, system_trusts_it, refusal):
    port, certificate = redis
    environment = clean_environment(
        PATIENCE_DATA=tmp_path,
        REDIS_URL=url.format(port=port, certificate=certificate),
        **({"SSL_CERT_FILE": certificate} if system_trusts_it else {}),
    )
    done = run(PATIENCE, "manage", "shell", "--command", CONNECT, env=environment)
    assert bool(done.returncode) == bool(refusal), done.stderr
    assert refusal in done.stderr
