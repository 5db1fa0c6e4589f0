"""Keeps every released name importable after it has moved. `moved.py` is the table.

Each released package imports this one first. Nothing in the project uses an old name.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from compat.moved import KEYWORDS, MODULES, NAMES

# Both by the module's present name.
_old_names: defaultdict[str, dict[str, str]] = defaultdict(dict)
for _old, _new in NAMES.items():
    _module, _, _name = _old.partition(":")
    _old_names[MODULES.get(_module, _module)][_name] = _new
_to_adapt = {*_old_names, *KEYWORDS}


class _Alias(Loader):
    """The old name gives the very same module, so classes and state are never doubled."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def find(name: str) -> object:
            if name not in _old_names[self.name]:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(_old_names[self.name][name])

        super().exec_module(module)
        vars(module)["__getattr__"] = find
        for name, renamed in KEYWORDS.get(self.name, {}).items():
            vars(module)[name] = _with_old_keywords(vars(module)[name], renamed)


def _with_old_keywords(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **{renamed.get(old, old): keywords[old] for old in keywords})

    for control in ("cache_clear", "cache_info"):
        if hasattr(function, control):
            setattr(call, control, getattr(function, control))
    return call


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Alias())
        if name in _to_adapt and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
