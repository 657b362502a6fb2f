"""The workers that read many files."""

import os
import subprocess
import sys
from pathlib import Path

import joblib
import pytest

from efslp import InputError
from efslp.plates.files.pool import in_parallel


def test_workers_run_side_by_side_in_order_from_a_script_without_a_main_guard(tmp_path):
    """Each job waits until both workers are in one, so a single worker would time out."""
    (tmp_path / "met").mkdir()
    (tmp_path / "meet.py").write_text(
        "import os, pathlib, time\n"
        "from efslp.plates.files.pool import in_parallel\n"
        "def meet(item):\n"
        "    pathlib.Path('met', str(os.getpid())).touch()\n"
        "    while len(os.listdir('met')) < 2:\n"
        "        time.sleep(0.01)\n"
        "    return item\n"
        "with in_parallel(meet, range(6), 2) as results:\n"
        "    print(*results)\n"
    )
    printed = subprocess.check_output([sys.executable, "meet.py"], cwd=tmp_path, timeout=120)
    assert printed.split() == b"0 1 2 3 4 5".split()


def test_workers_follow_a_change_of_folder_and_their_death_is_one_line(tmp_path, monkeypatch):
    for folder in (Path.cwd(), tmp_path):
        monkeypatch.chdir(folder)
        with in_parallel(os.path.abspath, "abcd", 2) as results:
            assert list(results) == [str(folder / name) for name in "abcd"]
    with (
        pytest.raises(InputError, match="A worker died"),
        in_parallel(os._exit, [1] * 4, 2) as ends,
    ):
        list(ends)


def test_joblib_can_be_told_to_use_no_worker():
    with joblib.parallel_config(n_jobs=1), in_parallel(lambda _: os.getpid(), range(99)) as results:
        assert set(results) == {os.getpid()}
