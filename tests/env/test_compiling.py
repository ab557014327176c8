"""The first compile, the cache and other CPUs, each in a process of its own."""

import ast
import errno
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import hearts_env
from hearts_env.engine import compiler

# The smallest kernel that calls a helper from another file, so that compiling it is quick.
PROBE = """
import hearts_env, numpy
row = numpy.zeros(hearts_env.engine.layout.ROW_SIZE, numpy.int64)
print(hearts_env.__file__, hearts_env.engine.single.hearts_broken(row))
"""
SCIPY_STAYS_OUT = "import sys; assert 'scipy.linalg' not in sys.modules"
OTHER_CPU = """
import numba, numpy
from hearts_env.engine.primitives.bits import nth
from hearts_env.engine.primitives.unpack_bits import unpack_bits

@numba.njit(_nrt=False)
def probe(bits, floats, places):
    unpack_bits(floats, 1, bits, 52)
    for index in range(len(places)):
        places[index] = nth(bits, index)

cards = [0, 1, 15, 16, 31, 32, 40, 51]
floats, places = numpy.full(54, 9, numpy.float32), numpy.zeros(8, numpy.int64)
probe(sum(1 << card for card in cards), floats, places)
print(places.tolist() == cards, floats.tolist() == [9, *(card in cards for card in range(52)), 9])
"""


def run(script, folder, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {"PYTHONDONTWRITEBYTECODE": "1", **{name: str(value) for name, value in variables.items()}}
    return subprocess.run(
        [sys.executable, "-c", script],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )


@pytest.fixture
def install(tmp_path):
    """A read-only copy of the package. Root ignores modes, so this also checks that nothing was added."""
    site = tmp_path / "site"
    shutil.copytree(
        Path(hearts_env.__file__).parent, site / "hearts_env", ignore=shutil.ignore_patterns("__pycache__")
    )
    contents = set(site.rglob("*"))
    folders = [path for path in contents if path.is_dir()]
    for folder in folders:
        folder.chmod(0o555)
    yield site
    for folder in folders:
        folder.chmod(0o755)
    assert set(site.rglob("*")) == contents


def test_the_first_compile_is_announced_and_kept_until_any_kernel_changes(install, tmp_path):
    first = run(PROBE, install, NUMBA_CACHE_DIR=tmp_path / "cache")
    second = run(PROBE + SCIPY_STAYS_OUT, install, NUMBA_CACHE_DIR=tmp_path / "cache")
    assert first.stdout == second.stdout == f"{install / 'hearts_env' / '__init__.py'} False\n"
    assert first.stderr == "Compiling the Hearts kernels, which takes some seconds; later runs reuse them.\n"
    assert second.stderr == ""

    helpers = install / "hearts_env" / "engine" / "play" / "facts.py"
    helpers.write_text(helpers.read_text().replace("option(table, at.NO_BREAKING)", "True"))
    assert run(PROBE, install, NUMBA_CACHE_DIR=tmp_path / "cache").stdout.endswith(" True\n")


def test_it_runs_with_nowhere_to_cache(install, tmp_path):
    (tmp_path / "file").touch()
    nowhere = tmp_path / "file" / "folder"
    result = run(PROBE, install, HOME=nowhere, XDG_CACHE_HOME=nowhere)
    assert result.stdout.endswith(" False\n")
    assert "set NUMBA_CACHE_DIR to a writable folder" in result.stderr


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def alter_the_object_code(path):
    """Rename its section of instructions, which leaves a sound pickle."""
    path.write_bytes(path.read_bytes().replace(b"text", b"test", 1))


@pytest.fixture
def load_afresh(tmp_path, monkeypatch):
    """Return a function that calls a small kernel as a new process would, and says if it was compiled."""
    monkeypatch.setattr(compiler, "_cache_folder", lambda fingerprint: tmp_path)

    def load(number=1):
        doubled = compiler.kernel(double)
        assert doubled(number) == 2 * number
        return not doubled.stats.cache_hits

    return load


def double(number):
    return 2 * number


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("*.nbc", cut),
        ("*.nbi", cut),
        ("*.nbc", alter_the_object_code),
        ("*.nbi", lambda path: path.write_bytes(b"")),
        ("*.nbc", lambda path: path.write_text("no pickle")),
    ],
)
def test_a_damaged_cache_is_rebuilt(load_afresh, tmp_path, pattern, damage):
    assert [load_afresh(), load_afresh()] == [True, False]
    (path,) = tmp_path.rglob(pattern)
    damage(path)
    assert [load_afresh(), load_afresh()] == [True, False]


def test_the_file_of_another_signature_is_not_run(load_afresh, tmp_path):
    load_afresh(1), load_afresh(1.5)
    of_integers, of_floats = sorted(tmp_path.rglob("*.nbc"))
    shutil.copy(of_integers, of_floats)
    assert load_afresh(1.5)


def test_a_full_disk_under_the_cache_is_mentioned_once(load_afresh, monkeypatch, capsys):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._open_for_write", full)
    monkeypatch.setattr("hearts_env.engine.caching.KernelCache._warned", False)
    assert [load_afresh(), load_afresh()] == [True, True]
    assert capsys.readouterr().err.count("No space left on device") == 1


def test_it_runs_on_a_numba_whose_private_parts_have_moved(tmp_path):
    script = "from numba.core import caching; caching.FunctionCache = None"
    assert run(script + PROBE, tmp_path, NUMBA_CACHE_DIR=tmp_path).stdout.endswith(" False\n")


def test_a_cpu_without_special_instructions(tmp_path):
    assert run(OTHER_CPU, tmp_path, NUMBA_CPU_NAME="generic").stdout == "True True\n"


@pytest.mark.parametrize("package", ["hearts_agents", "hearts_training"])
def test_the_cache_is_named_after_every_file_that_a_kernel_takes_anything_from(package):
    compilers = [importlib.import_module(f"{name}.compiler").kernel for name in ("hearts_agents", package)]
    covered = {*hearts_env.engine.kernel.sources, *(path for one in compilers for path in one.sources)}
    assert len({path.parent for path in compilers[1].sources}) > 1
    for source in compilers[1].sources:
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("hearts_"):
                origin = Path(importlib.import_module(node.module).__file__)
                assert origin in covered or origin.name == "compiler.py", (source, node.module)
