"""A token for each server, in the user's config folder, readable by them alone."""

import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs


def load_token(server_url: str) -> str | None:
    try:
        token = _path(server_url).read_text(encoding="ascii").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return None
    return token if token.isprintable() else None


def save_token(server_url: str, token: str) -> None:
    path = _path(server_url)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # private from its first moment
    with os.fdopen(descriptor, "w") as file:
        file.write(token)
    Path(draft).replace(path)


def _path(server_url: str) -> Path:
    server = hashlib.sha256(server_url.encode()).hexdigest()[:16]
    return platformdirs.user_config_path("patience-league") / f"token-{server}"
