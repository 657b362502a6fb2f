"""What a student who edits the package's own files sees."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import efslp

RESPOND = """
from efslp.network.kernel.compiling import compiled
from efslp.network.soma import f

@compiled
def respond(net):
    return f(net)

print(respond(1.0))
"""
ASK = """
import numpy as np
from efslp.network import rules
from efslp.network.kernel.calling import ask, run_loop
from efslp.network.kernel.compiling import compiled
from efslp.network.soma import LINEAR, Soma

@compiled
def loop(rule, soma, g):
    return ask(rule, soma, g)

soma = Soma(np.ones(1), np.zeros(1), 0.0, 0.5, 1.0, 0.5, 0.5, 1.0, LINEAR, True, False)
print(run_loop(loop, rules.classic, soma, np.zeros(1)))
"""


@pytest.fixture
def copy(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__", "plates", "ui", "dashboard")
    shutil.copytree(Path(efslp.__file__).parent, tmp_path / "efslp", ignore=unwanted)
    return tmp_path


def run(folder, script):
    if not (file := folder / "script.py").exists():
        file.write_text(script)
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "script.py"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def edit(folder, name, old, new):
    file = folder / "efslp" / "network" / name
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_an_edit_is_compiled_and_a_damaged_cache_is_passed_over(copy):
    assert run(copy, RESPOND).stdout == "0.6\n"
    edit(copy, "soma.py", "R = 5.0", "R = 2.0")
    assert run(copy, RESPOND).stdout == "0.75\n"
    indexes = list(copy.glob("__pycache__/*.nbi"))
    assert len(indexes) == 2
    for index in indexes:
        index.write_bytes(b"")
    assert run(copy, RESPOND).stdout == "0.75\n"
    assert any(index.stat().st_size for index in indexes)  # mended, for the next time
    for index in indexes:  # Now it can be neither read nor written.
        index.unlink()
        index.mkdir()
    assert run(copy, RESPOND).stdout == "0.75\n"


def test_numpy_that_numba_cannot_compile_still_runs(copy):
    edit(copy, "rules.py", "step = soma.eta * soma.error", "step = np.polyval([soma.eta, 2], 3)")
    done = run(copy, ASK)
    assert done.stdout == "3.5\n"
    assert "runs slowly" in done.stderr and len(done.stderr.splitlines()) <= 2
