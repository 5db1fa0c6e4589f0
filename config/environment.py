"""Settings that come from environment variables. A bad value names its variable."""

import os
import re
import secrets
import sys
import tempfile
import zoneinfo
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

MIN_SECRET_LENGTH = 50  # what `check --deploy` asks for
_SWITCH_VALUES = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


class BadSetting(ImproperlyConfigured):
    def __init__(self, variable: str, problem: str) -> None:
        super().__init__(f"{variable} {problem}.")


def load_settings() -> None:
    """Stop with one line, and no traceback, if a setting is bad."""
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except BadSetting as error:
        sys.exit(f"Error: {error}")


def text(variable: str, default: str = "") -> str:
    return os.environ.get(variable, "").strip() or default


def words(variable: str) -> list[str]:
    return text(variable).replace(",", " ").split()


def switch(variable: str, default: bool) -> bool:
    value = text(variable).lower()
    if value and value not in _SWITCH_VALUES:
        raise BadSetting(variable, f"must be on or off, not {value!r}")
    return _SWITCH_VALUES.get(value, default)


def choice(variable: str, allowed: tuple[str, ...], default: str) -> str:
    if (value := text(variable, default).lower()) not in allowed:
        raise BadSetting(variable, f"must be one of {', '.join(allowed)}, not {value!r}")
    return value


def number(variable: str, default: int, allowed: range) -> int:
    value = text(variable, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", value) or int(value) not in allowed:
        raise BadSetting(
            variable, f"must be a number from {allowed[0]} to {allowed[-1]}, not {value!r}"
        )
    return int(value)


def time_zone(variable: str) -> str:
    name = text(variable, "UTC")
    try:
        zoneinfo.ZoneInfo(name)
    except (ValueError, OSError, zoneinfo.ZoneInfoNotFoundError):
        raise BadSetting(variable, f"must name a zone such as Asia/Tokyo, not {name!r}") from None
    return name


def hosts(variable: str) -> list[str]:
    for host in words(variable):
        if not re.fullmatch(r"\*|[\w.-]+|\[[0-9a-fA-F:.]+]", host, re.ASCII):
            raise BadSetting(variable, f"must list bare host names like example.org: {host!r}")
    return words(variable)


def origins(variable: str) -> list[str]:
    for origin in words(variable):
        if not re.fullmatch(r"https?://[^/?#*]+", origin):
            raise BadSetting(variable, f"must list origins like https://example.org: {origin!r}")
    return words(variable)


def url(variable: str, schemes: tuple[str, ...]) -> str:
    value = text(variable)
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:  # the value stays out of the message: it may hold a password
        raise BadSetting(variable, f"must be a URL that begins with {schemes[0]}://")
    return value


def postgres(variable: str) -> dict[str, Any] | None:
    if not (address := url(variable, ("postgres", "postgresql"))):
        return None
    database: dict[str, Any] = environ.Env.db_url_config(address)
    if not database["NAME"]:
        raise BadSetting(variable, "must end with the name of a database")
    if database.get("OPTIONS", {}).get("prepare_threshold") == "off":  # for connection poolers
        database["OPTIONS"]["prepare_threshold"] = None
    return database


def redis(variable: str) -> str:
    address = url(variable, ("redis", "rediss"))
    if not re.fullmatch(r"/?[0-9]*", urlsplit(address).path):
        raise BadSetting(variable, "must end with the number of a database, such as /0")
    return address


def file_to_write(variable: str) -> Path | None:
    if not (name := text(variable)):
        return None
    if not os.access(folder := Path(name).parent, os.W_OK):
        raise BadSetting(variable, f"must be in a folder that can be written: {folder}")
    return Path(name)


def data_folder() -> Path:
    folder = Path(text("PATIENCE_DATA", platformdirs.user_data_dir("patience-league")))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting("PATIENCE_DATA", f"is not usable: {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise BadSetting("PATIENCE_DATA", f"is not writable: {folder}")
    return folder


def secret(variable: str, min_length: int) -> str:
    if 0 < len(value := text(variable)) < min_length:
        raise BadSetting(variable, f"must have at least {min_length} characters")
    return value


def secret_key(variable: str, folder: Path) -> str:
    """The key in the variable, else one made on first start and kept in the data folder."""
    if key := secret(variable, MIN_SECRET_LENGTH):
        return key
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
