"""The client's files, at addresses that name their build, so that no page can mix two versions."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.templatetags.static import static
from whitenoise.middleware import WhiteNoiseMiddleware

HERE = Path(__file__).resolve().parent
STATIC = HERE / "static"


@cache
def build() -> str:
    """It changes with any file that a browser may keep."""
    digest = hashlib.sha256()
    for file in sorted(path for path in HERE.rglob("*.*") if path.suffix != ".pyc"):
        digest.update(file.relative_to(HERE).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def files_root() -> str:
    return static(f"{build()}/")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.add_files(STATIC, prefix=f"{self.static_prefix}{build()}/")

    def immutable_file_test(self, path: str, url: str) -> bool:
        return url.startswith(f"{self.static_prefix}{build()}/")
