"""A small site with users of its own. Its part in the league is the manual's, from its own text."""

import os
import re
import runpy
from contextlib import ExitStack, contextmanager
from textwrap import dedent
from threading import Thread
from types import SimpleNamespace
from unittest import mock

from flask import Flask, g, redirect, request
from werkzeug.serving import make_server

from tests.live.web import web_server
from tests.ops.caddy import caddy
from tests.ops.processes import ROOT
from tests.support.assertions import HOST_SECRET
from tests.support.servers import free_port

MANUAL = (ROOT / "docs" / "your-site.md").read_text()
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Solitaire Corner</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<body style="max-width: 960px; margin: auto; font-family: sans-serif">
<h1>Solitaire Corner</h1><p style="height: 100px">Signed in: {user}</p>
{tag}
<p style="height: 900px">More of the site</p>
<script>results = []; addEventListener("patience:result", (e) => results.push(e.detail))</script>
"""


def from_manual(language):
    return dedent(re.search(rf"```{language}\n(.*?) *```", MANUAL, re.DOTALL)[1])


def host_app(origin):
    app = Flask(__name__)
    assertion = runpy.run_path(str(ROOT / "examples" / "assertion.py"))["assertion"]
    exec(from_manual("python"), {"app": app, "g": g, "assertion": assertion})

    @app.before_request
    def find_user():
        name = request.cookies.get("user")
        g.user = name and SimpleNamespace(id=f"id of {name}", name=name)

    @app.get("/as/<name>")
    @app.get("/sign-out")
    def sign_in(name=""):
        response = redirect(request.args.get("next", "/"))
        response.set_cookie("user", name)
        return response

    @app.get("/")
    def page():
        """A query gives the tag's attributes, and `inline` puts an assertion among them."""
        tag, options = from_manual("html").replace("https://example.org", origin), {**request.args}
        if options.pop("inline", None):
            options["assertion"] = assertion(g.user.id, g.user.name) if g.user else ""
        if options:
            attributes = " ".join(f'data-{name}="{value}"' for name, value in options.items())
            tag = re.sub(r'data-assertion-url=".*?"', lambda _: attributes, tag)
        return PAGE.format(user=g.user.name if g.user else "nobody", tag=tag)

    return app


@contextmanager
def host_site(service, folder):
    """The site at `origin`, with that service's league at `url`. It is also at two other sites."""
    origin = f"https://localhost:{free_port()}"
    listed, stranger = (origin.replace("//", f"//{name}.") for name in ("club", "stranger"))
    lines = from_manual("sh").replace("https://example.org", origin).splitlines()
    variables = dict(line.split("=") for line in lines) | {"PATIENCE_HOST_SECRET": HOST_SECRET}
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, PATIENCE_HOST_SECRET=HOST_SECRET))
        site = make_server("127.0.0.1", 0, host_app(origin), threaded=True)
        Thread(target=site.serve_forever).start()
        stack.callback(site.shutdown)
        web = stack.enter_context(web_server(service, {}, **variables))
        recipe = from_manual("caddyfile").replace("example.org", "localhost")
        recipe += "club.localhost, stranger.localhost {\nreverse_proxy 127.0.0.1:5000\n}\n"
        recipe = recipe.replace(":8000\n", f":{web.port}\n").replace(":5000\n", f":{site.port}\n")
        url = variables["PATIENCE_URL"]
        http = stack.enter_context(caddy(folder, recipe, url))
        yield SimpleNamespace(url=url, http=http, origin=origin, listed=listed, stranger=stranger)
