"""A real Caddy on loopback."""

from contextlib import contextmanager

import httpx

from tests.ops.processes import require_program, started
from tests.support.servers import wait_for
from tests.support.service import clean_environment

# So that Caddy asks nobody for a certificate, changes nothing on the machine and opens one port.
OPTIONS = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    {url.scheme}_port {url.port}
    servers {{
        protocols h1
    }}
}}
"""


@contextmanager
def caddy(folder, sites, league_url):
    """Gives a client for the league at that address, once it answers there."""
    program, log = require_program("caddy"), folder / "caddy.log"
    (folder / "Caddyfile").write_text(OPTIONS.format(url=httpx.URL(league_url)) + sites)
    home = clean_environment(HOME=folder, XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
    with (
        started([program, "run"], home, log, folder) as process,
        httpx.Client(base_url=league_url, verify=False, timeout=60, trust_env=False) as http,
    ):

        def answers():
            assert process.poll() is None, log.read_text()
            return http.get("/readyz").is_success

        wait_for(answers, ignoring=httpx.TransportError)
        yield http
