"""Every Python name of a release can still be imported, and takes the arguments that it took."""

import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from compat.moved import KEYWORDS, MODULES
from leaderboards.boards.paging import top_page

HERE = Path(__file__).parent
# Internal helpers that no doc named, and that a library has replaced.
REMOVED = {
    "config.environment": "choice file_to_write hosts number origins postgres redis secret switch "
    "text time_zone url words",
}


def has(owner, name):
    declared = [getattr(base, "__annotations__", {}) for base in getattr(owner, "__mro__", [owner])]
    declared += [getattr(owner, kind, {}) for kind in ("_declared_fields", "base_fields")]
    is_model_options = name == "Meta" and hasattr(owner, "_meta")
    return hasattr(owner, name) or is_model_options or any(name in each for each in declared)


def takes(function, parameters):
    """Whether those given by position and those given by keyword still mean the same."""
    if not inspect.isroutine(function):  # a decorator has made it a command or a task
        return callable(function)
    renamed = KEYWORDS.get(function.__module__, {}).get(function.__name__, {})
    positional, keywords = (
        [renamed.get(name, name) for name in part.split()] for part in parameters.split("*")
    )
    now = [
        each
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    by_position = [each.name for each in now if each.kind == each.POSITIONAL_OR_KEYWORD]
    named = [each for each in now if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    return (
        by_position[: len(positional)] == positional
        and set(keywords) <= {each.name for each in named}
        and {each.name for each in named if each.default is each.empty} <= {*positional, *keywords}
    )


def breaks(module_name, names):
    try:
        module = import_module(module_name)
    except ModuleNotFoundError:
        yield f"{module_name} is gone"
        return
    for path, parameters in names.items():
        *owners, name = path.split(".")
        if path in REMOVED.get(module_name, "").split():
            continue
        owner = reduce(lambda parent, child: getattr(parent, child, None), owners, module)
        if not has(owner, name):
            yield f"{module_name}:{path} is gone"
        elif parameters is not None and not takes(getattr(owner, name), parameters):
            yield f"{module_name}:{path} took ({parameters})"


@pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*")), ids=lambda folder: folder.name)
def test_each_name_is_there_with_its_parameters(release):
    released = json.loads((release / "names.json").read_text())
    faults = [fault for each in released.items() for fault in breaks(*each)]
    assert not faults, "\n".join(faults)


def test_an_old_name_is_the_same_object_and_takes_its_old_keywords():
    old, new = import_module("leaderboards.ledger"), import_module("leaderboards.ranking.ledger")
    assert (old, old.weigh) == (new, new.assess)
    ladder = import_module("leaderboards.boards.ladder")
    board = ladder.SmallLadder([ladder.Entry((3, 0, 1), 1, {})])
    assert top_page(ladder=board, limit=5).rows == [{"rank": 1}]


def test_the_rules_keep_their_old_names_without_django():
    code = (
        "import sys; from cardrules.accordion import Accordion; assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.django_db
def test_the_tasks_keep_their_names_and_queues(django_capture_on_commit_callbacks):
    from common.doorbell import Bell

    from config.celery import app

    app.loader.import_default_modules()
    for bell in Bell:
        assert app.conf.task_routes[app.tasks[bell.task].name] == {"queue": bell.queue}
    with django_capture_on_commit_callbacks() as messages:
        Bell.VERIFY.ring()
    assert len(messages) == 1


def test_the_project_itself_imports_no_old_module():
    sources = [
        file
        for file in HERE.parents[1].glob("[a-z]*/**/*.py")
        if file != Path(__file__) and "node_modules" not in file.parts
    ]
    texts = {file: file.read_text() for file in sources}
    assert [
        (file, old) for file in texts for old in MODULES if f"from {old} import" in texts[file]
    ] == []
