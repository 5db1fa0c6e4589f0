"""The package as it is shipped: an sdist, the wheel built from it, and that wheel installed."""

import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile

import pytest

from clients.web.comments import without_comments
from tests.ops.processes import ROOT
from tests.ops.steps import rank_a_result
from tests.support.service import Service

pytestmark = pytest.mark.e2e

PACKAGES = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"tests", "benchmarks"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist and the wheel."""
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, cwd=folder)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def source_files():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    files = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return {str(path.relative_to(ROOT)) for path in files}


def test_the_wheel_holds_the_packages_whole_and_nothing_else(built):
    with zipfile.ZipFile(built[1]) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == source_files()


def test_the_sdist_adds_only_what_a_build_needs(built):
    with tarfile.open(built[0]) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    extras = {".gitignore", "LICENSE", "PKG-INFO", "README.md", "manage.py", "pyproject.toml"}
    assert names - source_files() == extras


def install(wheel, prefix):
    """Into a new environment that borrows our dependencies but cannot see the checkout."""
    venv.create(prefix, symlinks=True)
    (packages,) = prefix.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python", "install"]
    subprocess.run([*pip, "--no-deps", "--no-index", "--ignore-installed", wheel], check=True)
    return packages


def test_the_wheel_serves_a_whole_league_from_an_empty_folder(built, tmp_path):
    packages = install(built[1], tmp_path / "venv")
    installed = set(packages.rglob("*"))
    (empty := tmp_path / "empty").mkdir()
    league = Service(empty, PYTHONPATH="")
    league.program = tmp_path / "venv" / "bin" / "patience"

    with league:
        assert league.shell("import config; print(config.__file__)").startswith(str(packages))
        assert rank_a_result(league.api())[1]["rank"] == 1
        for page in ("/", "/admin/login/", "/api/v1/docs"):
            assert "<html" in league.http.get(page).raise_for_status().text
        russian = league.http.get("/admin/recover/", headers={"Accept-Language": "ru"})
        assert "Восстановление доступа" in russian.text
        static = [name for name in source_files() if "/static/" in name]
        assert static
        for name in static:
            served = league.http.get(f"/static/{name.partition('/static/')[2]}")
            content = (packages / name).read_bytes()
            is_stripped = "/web/js/" in name or "/web/css/" in name
            assert served.content == (without_comments(content) if is_stripped else content), name
    assert all("__pycache__" in path.parts for path in set(packages.rglob("*")) - installed)
