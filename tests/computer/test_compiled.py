"""Where compiled code is kept. A file stands where a folder can't be written, since root can write to any."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pylos

PROBE = """from pylos.computer.compiled import CACHE, compiled
@compiled
def double(n): return 2 * n
print(double(21), CACHE)
"""


@pytest.mark.parametrize("has_a_home", [True, False])
@pytest.mark.slow
def test_it_compiles_where_the_package_is_read_only(tmp_path, has_a_home):
    package = shutil.copytree(
        Path(pylos.__file__).parent, tmp_path / "pylos", ignore=shutil.ignore_patterns("__pycache__")
    )
    home = tmp_path / "home"
    for path in (package / "computer" / "__pycache__", tmp_path / "__pycache__"):
        path.touch()
    (home.mkdir if has_a_home else home.touch)()
    (tmp_path / "probe.py").write_text(PROBE)
    settings = {name: value for name, value in os.environ.items() if "CACHE" not in name} | {
        "HOME": str(home)
    }

    def run():
        command = [sys.executable, "probe.py"]
        return subprocess.check_output(command, cwd=tmp_path, env=settings, text=True).split()

    answer, folder = run()
    assert (answer, folder.startswith(str(home)) if has_a_home else folder == "None") == ("42", True)
    if has_a_home:
        assert list(Path(folder).rglob("*.nbi"))
        with (package / "computer" / "search" / "board.py").open("a") as source:
            source.write("# upgraded\n")
        assert run()[1] != folder


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again_also_with_no_room_for_a_new_one(tmp_path):
    (tmp_path / "probe.py").write_text(PROBE + "print(sum(double.stats.cache_hits.values()))")
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def is_read_from_the_cache(limit="unlimited"):
        command = ["sh", "-c", f"ulimit -f {limit}; exec {sys.executable} probe.py"]
        answer, _, hits = subprocess.check_output(command, cwd=tmp_path, env=settings, text=True).split()
        assert answer == "42"
        return hits == "1"

    assert not is_read_from_the_cache(limit=1)
    assert not is_read_from_the_cache()
    for kind in ("*.nbi", "*.nbc"):
        assert is_read_from_the_cache()
        next(tmp_path.rglob(kind)).write_bytes(b"")
        assert not is_read_from_the_cache(limit=1)
        assert not is_read_from_the_cache()
    assert is_read_from_the_cache()
