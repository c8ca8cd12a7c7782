"""Fixtures that all tests share.

Where the real data or a program is absent its tests skip, unless KG_TEST_REQUIRE_ALL is set, as it is in CI.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import kg
from kg.cli import app
from tests.papers import write_papers

ROOT = Path(__file__).resolve().parent.parent

# No test may reach a real service. Those that fetch start a stand-in, and name its port instead.
os.environ.update({f"KG_{name}_URL": "http://127.0.0.1:0" for name in ("OPENALEX", "ARXIV", "CROSSREF")})
for secret in ("OPENALEX_API_KEY", "KG_MAILTO"):
    os.environ.pop(secret, None)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def _absent(reason):
    if os.environ.get("KG_TEST_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def real_data():
    folder = Path(os.environ.get("KG_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        _absent("needs the real data: set KG_TEST_DATA to its folder")
    return folder


@pytest.fixture(scope="session")
def program():
    """Finds a program under any of the given names, in this Python's environment or on PATH."""
    folders = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

    def find(*names):
        found = next(filter(None, (shutil.which(name, path=folders) for name in names)), None)
        return found or _absent(f"needs {names[0]} on PATH")

    return find


@pytest.fixture(scope="session")
def library():
    """Imports an optional library."""

    def load(name):
        return importlib.import_module(name) if importlib.util.find_spec(name) else _absent(f"needs the {name} package")

    return load


@pytest.fixture(scope="session")
def absent():
    """Skips a test for lack of something else, such as a model, or fails it where everything is required."""
    return _absent


@pytest.fixture(scope="session")
def npm_file():
    """Finds a file of a package that `npm ci` installs."""

    def find(path):
        file = ROOT / "node_modules" / path
        return file if file.exists() else _absent(f"needs {path}, which `npm ci` installs")

    return find


@pytest.fixture(scope="session")
def wait_until():
    """Polls until a function returns something true, and returns that."""

    def wait(condition):
        deadline = time.monotonic() + 60
        while not (found := condition()):
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.05)
        return found

    return wait


@pytest.fixture(scope="session")
def run_kg():
    """Runs the `kg` command as a real process. Checks its exit code, and that it printed no traceback."""

    def run(*arguments, code=0, **options):
        command = [sys.executable, "-m", "kg", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False, **options)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        assert "a fault in paperkg" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def make_graph(tmp_path_factory):
    """Builds a new graph from papers in the JSON Lines form."""

    def make(papers, **options):
        folder = tmp_path_factory.mktemp("graph")
        return kg.build(write_papers(folder / "papers.jsonl", papers), folder / "papers.kg", **options)

    return make


@pytest.fixture(scope="session")
def demo_graph(tmp_path_factory):
    """The bundled example. Shared, so only read it."""
    from kg.demo import build_demo

    graph = build_demo(kg.KnowledgeGraph(tmp_path_factory.mktemp("demo") / "demo.kg"))
    graph.precompute()
    return graph


@pytest.fixture(scope="session")
def founding_graph(real_data, tmp_path_factory):
    """The 40 untitled ICML 2025 papers. Shared, so only read it."""
    files = [real_data / "listing" / f"icml2025-{part}.txt" for part in "ab"]
    return kg.build(files, tmp_path_factory.mktemp("founding") / "founding.kg")


@pytest.fixture
def services(monkeypatch, tmp_path):
    """Stand-ins for OpenAlex, arXiv and Crossref on one port of 127.0.0.1."""
    from tests.services import serving

    with serving(monkeypatch, tmp_path / ".cache") as stand_in:
        yield stand_in


@pytest.fixture
def ask(graph):
    """Runs a command in this process on the test module's own `graph`, and returns what it printed."""

    def run(*arguments, code=0):
        result = CliRunner().invoke(app, [*arguments, "-g", str(graph.path)], catch_exceptions=False)
        assert result.exit_code == code
        return result.stdout

    return run
