"""The benchmarks are run by hand, so nothing else would notice a name that has moved."""

from importlib import import_module
from pkgutil import iter_modules

import benchmarks

SETS_DJANGO_UP = "bare_view"


def test_each_benchmark_can_be_imported():
    names = {module.name for module in iter_modules(benchmarks.__path__)} - {SETS_DJANGO_UP}
    modules = {name: import_module(f"benchmarks.{name}") for name in names}
    assert callable(modules["fairness"].main)
