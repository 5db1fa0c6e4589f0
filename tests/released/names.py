"""The public Python names of a source tree, each with its parameters if it is a function."""

import ast
from pathlib import Path

NOT_SOURCE = {"tests", "benchmarks", "examples", "scripts", "compat", "node_modules"}
USED_FROM_OUTSIDE = ["benchmarks/league.py", "benchmarks/load.py", "tests/support/servers.py"]


def public_names(root):
    packages = [
        each.parent for each in root.glob("*/__init__.py") if each.parent.name not in NOT_SOURCE
    ]
    files = [file for package in packages for file in package.rglob("*.py")]
    names = {}
    for file in sorted([*files, *(root / name for name in USED_FROM_OUTSIDE)]):
        if "migrations" not in file.parts and file.stem != "__main__":
            module = ".".join(Path(file).relative_to(root).with_suffix("").parts)
            names[module.removesuffix(".__init__")] = dict(_defined(ast.parse(file.read_text())))
    return names


def _defined(scope, prefix=""):
    for node in scope.body:
        for name in _bound(node):
            if name.startswith("_") and name != "__init__":
                continue
            is_function = isinstance(node, ast.FunctionDef) and not _is_property(node)
            yield prefix + name, _parameters(node.args, prefix) if is_function else None
            if isinstance(node, ast.ClassDef) and not prefix:
                yield from _defined(node, f"{name}.")


def _bound(node):
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
            return [
                each.id
                for each in ast.walk(target)
                if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
            ]
    return []


def _is_property(function):
    return any("property" in ast.unparse(decorator) for decorator in function.decorator_list)


def _parameters(arguments, is_method):
    """As `a b * c`: those that may be given by position, then those that need their keyword."""
    positional = [
        each.arg for each in arguments.args if not (is_method and each.arg in ("self", "cls"))
    ]
    return " ".join([*positional, "*", *(each.arg for each in arguments.kwonlyargs)])
