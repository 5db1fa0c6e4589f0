"""Environment variables: django-environ types them, and a bad value names its variable."""

import os
import re
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
import platformdirs
import psutil
from django.core.exceptions import ImproperlyConfigured

MIN_SECRET_LENGTH = 50  # what `check --deploy` asks for
URL_PATH = r"(?a)(/\w[\w.-]*)*"
DEFAULT_PORTS = {"http": 80, "https": 443}
LISTENING_VARIABLE = "_PATIENCE_SERVE"  # how `serve` tells its children its host and port
NETWORK_FILE_SYSTEMS = ("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "fuse.sshfs")

Rule = tuple[str, Callable[[str], object]]  # what the text must do, and the test of it


def _one_of(*words: str) -> Rule:
    return f"be one of {', '.join(words)}", lambda text: text.lower() in words


def _number(low: int, high: int) -> Rule:
    return f"be a number from {low} to {high}", lambda text: low <= int(text) <= high


def _length(least: int) -> Rule:
    return f"have at least {least} characters", lambda text: len(text) >= least


def _list(what: str, item: str) -> Rule:
    return f"list {what}", lambda text: all(
        re.fullmatch(item, word, re.ASCII) for word in text.split(",") if word
    )


def _is_postgres(text: str) -> object:
    url = urlsplit(text)
    is_url = url.scheme in ("postgres", "postgresql") and url.port != 0
    return is_url and environ.Env.db_url_config(text)["NAME"]


def _is_redis(text: str) -> object:
    url = urlsplit(text)
    return url.scheme in ("redis", "rediss") and url.port != 0 and re.fullmatch(r"/?\d*", url.path)


SWITCH = _one_of("on", "off", "true", "false", "1", "0")
RULES: dict[str, Rule] = {
    "DATABASE_URL": ("be a URL like postgres://user@host/name", _is_postgres),
    "REDIS_URL": ("be a URL like redis://host/0", _is_redis),
    "PATIENCE_ALLOWED_HOSTS": _list("bare hosts like example.org", r"\*|[\w.-]+|\[[\da-fA-F:.]+]"),
    "PATIENCE_BACKUPS": (
        "be a folder's full path, or off",
        lambda text: text.lower() == "off" or text.startswith(("/", "~/")),
    ),
    "PATIENCE_CORS_ORIGINS": _list("origins like https://example.org", r"https?://[^/?#*]+"),
    "PATIENCE_DAYS_AHEAD": _number(1, 366),
    "PATIENCE_STOCK": _number(1, 1000),
    "PATIENCE_GRACE_MINUTES": _number(0, 720),
    "PATIENCE_HEARTBEAT_FILE": (
        "be in a folder that can be written",
        lambda text: os.access(Path(text).parent, os.W_OK),
    ),
    "PATIENCE_HOST_SECRET": _length(32),
    "PATIENCE_LOG_FORMAT": _one_of("json", "text"),
    "PATIENCE_LOG_LEVEL": _one_of("info", "warning"),
    "PATIENCE_METRICS_TOKEN": _length(16),
    "PATIENCE_NEW_PLAYERS_PER_HOUR": _number(1, 1_000_000),
    "PATIENCE_PROXIES": _number(0, 9),
    "PATIENCE_SECRET_KEY": _length(MIN_SECRET_LENGTH),
    "PATIENCE_TIME_ZONE": ("name a zone such as Asia/Tokyo", ZoneInfo),
    "PATIENCE_WEB_WORKERS": _number(1, 256),
}


class BadSetting(ImproperlyConfigured):
    def __init__(self, variable: str, problem: str) -> None:
        super().__init__(f"{variable} {problem}.")


class StrictEnv(environ.Env):  # type: ignore[misc]
    """Left alone, django-environ reads `maybe` as off, and a key `$x…` as a variable's name."""

    def get_value(self, var: str, cast: Any = None, default: Any = None, **_: Any) -> Any:
        if not (text := os.environ.get(var, "").strip()):
            return default
        if cast is list:
            text = ",".join(text.split())
        must, test = SWITCH if cast is bool else RULES.get(var, ("", bool))
        with suppress(ValueError, OSError, ZoneInfoNotFoundError):
            if test(text):
                return self.parse_value(text, cast)
        is_secret = var.endswith(("_URL", "_KEY", "_TOKEN", "_SECRET"))
        raise BadSetting(var, f"must {must}" if is_secret else f"must {must}, not {text!r}")


env = StrictEnv()


def load_settings() -> None:
    """Ours, whatever another project has left in the shell. A bad value stops with one line."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        import_module("config.settings")
    except BadSetting as error:
        sys.exit(f"Error: {error}")


def data_folder() -> Path:
    folder = Path(env.str("PATIENCE_DATA", platformdirs.user_data_dir("patience-league")))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting("PATIENCE_DATA", f"is not usable: {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise BadSetting("PATIENCE_DATA", f"is not writable: {folder}")
    uses_sqlite = not (env.str("DATABASE_URL", "") and env.str("REDIS_URL", ""))
    if uses_sqlite and (kind := _file_system_of(folder)) in NETWORK_FILE_SYSTEMS:
        raise BadSetting(
            "PATIENCE_DATA",
            f"is on a network file system ({kind}), where SQLite's locks fail and it would corrupt "
            f"the league. Move {folder} to a local disk. PATIENCE_BACKUPS may be on the network",
        )
    return folder


def _file_system_of(folder: Path) -> str:
    """That of the nearest mount above it. Of two on one point, the later hides the earlier."""
    kinds = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    return next((kinds[each] for each in (folder, *folder.parents) if each in kinds), "")


def league_url() -> tuple[str, str]:
    """PATIENCE_URL's origin, spelt as a browser sends it, and its path with no last slash."""
    if not (text := env.str("PATIENCE_URL", "")):
        return "", ""

    def bad(problem: str) -> BadSetting:
        return BadSetting("PATIENCE_URL", f"must {problem}, as in https://example.org/liga")

    try:
        url = urlsplit(text)
        host, port = (url.hostname or "").encode("idna").decode().rstrip("."), url.port
    except ValueError:
        raise bad("have a valid host and port") from None
    if url.scheme not in DEFAULT_PORTS:
        raise bad("start with https:// or http://")
    if "@" in url.netloc or "?" in text or "#" in text:
        raise bad("have no user name, query or fragment")
    if not re.fullmatch(r"[a-z\d-]+(\.[a-z\d-]+)*|[\da-f:]+", host) or port == 0:
        raise bad("have a valid host and port")
    if host in ("0.0.0.0", "::"):
        raise bad("be the address that players open, not the one to listen on")
    if not re.fullmatch(URL_PATH, path := url.path.rstrip("/")):
        raise bad("have a path of only Latin letters, digits, dots, hyphens and underscores")
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, DEFAULT_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{suffix}", path


def backups_folder(data: Path) -> Path | None:
    text = env.str("PATIENCE_BACKUPS", str(data / "backups"))
    return None if text.lower() == "off" else Path(text).expanduser()


def secret_key(variable: str, folder: Path) -> str:
    """The key in the variable, else one made on first start and kept in the data folder."""
    if key := env.str(variable, ""):
        return str(key)
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise BadSetting(variable, f"is unset and {path} is unusable: {error.strerror}") from None
    if len(key) < MIN_SECRET_LENGTH:
        raise BadSetting(variable, f"is unset and {path} is too short. Delete it for a new key")
    return key


def _make_key(path: Path) -> None:
    # Linked into place whole, so that processes starting together agree on one key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
