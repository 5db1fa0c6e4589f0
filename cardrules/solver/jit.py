"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.int64]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counts on the arrays they pass round.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_config: Any = numba.config  # its settings are made at run time


def kernel(function: _Function) -> _Function:
    """Compile, on first use, a function that Python calls."""
    # Numba reads CACHE_DIR while it decorates, so the setting can be put back at once.
    usual, _config.CACHE_DIR = _config.CACHE_DIR, _CACHE
    try:
        return _compiled(function, cache=bool(_CACHE), nogil=True)
    finally:
        _config.CACHE_DIR = usual


def inlined(function: _Function) -> _Function:
    """Compile a function into the kernels that call it, and cache it as part of them.

    It gets no entry point of its own, so Python must never call it.
    """
    return _compiled(function, forceinline=True, no_cpython_wrapper=True)


def _compiled(function: _Function, **options: Any) -> _Function:
    return cast(_Function, numba.njit(**options, **_OPTIONS)(function))


def zeros(*shape: int) -> Ints:
    return np.zeros(shape, np.int64)


def _cache_folder() -> str | None:
    """The first folder that can be written. With none, every process compiles for itself.

    Numba notices a change to a kernel's own file, but not to a file that it inlines from. So the
    folder is named after the source of the whole solver.
    """
    package = Path(__file__).parent
    digest = hashlib.sha256()
    for source in sorted(package.rglob("*.py")):
        digest.update(source.read_bytes())
    bases = (_config.CACHE_DIR, user_cache_path("patience-league"), package / "__pycache__")
    for base in filter(None, bases):
        folder = Path(base, f"solver-{digest.hexdigest()[:16]}")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return str(folder)
    return None


_CACHE = _cache_folder()
