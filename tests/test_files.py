import os
import threading
import time

import pytest

from efslp import InputError, files
from efslp.files import check_outputs, read_bytes, write_file
from efslp.wording import counted


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old").write_bytes(b"old")
    return path


@pytest.fixture
def pipe(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PIPE_WAIT_SECONDS", 0.3)
    os.mkfifo(path := tmp_path / "c.jpg")
    return path


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    write_file(link, b"new")
    assert old.read_bytes() == b"new" and link.is_symlink()
    assert old.stat().st_mode & 0o777 == 0o640


def test_a_failed_write_leaves_the_old_file_alone(old, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space"):
        write_file(old, b"new")
    assert list(old.parent.iterdir()) == [old] and old.read_bytes() == b"old"


def test_only_a_plain_writable_file_is_replaced(old, pipe):
    old.chmod(0o444)
    for path, cause in [
        (old, "read-only"),
        (pipe, "pipe or a device"),
        (old.parent, "is a folder"),
        (old.parent / "absent" / "file", "folder does not exist"),
        (old.parent / ("x" * 300), "too long"),
    ]:
        with pytest.raises(InputError, match=cause):
            write_file(path, b"new")
    assert old.read_bytes() == b"old" and pipe.is_fifo()
    with pytest.raises(InputError, match="pipe or a device"):
        check_outputs([os.devnull])


def test_no_output_is_an_input_or_another_output(old):
    (hard := old.with_name("hard")).hardlink_to(old)
    (soft := old.with_name("soft")).symlink_to(old)
    new = old.with_name("new")
    for outputs in [hard], [soft], [new, new]:
        with pytest.raises(InputError, match="another file of this command"):
            check_outputs(outputs, [old])
    check_outputs([new, None], [old, "iris"])


def test_a_pipe_without_a_writer_is_refused(pipe):
    with pytest.raises(InputError, match="it is a pipe"):
        read_bytes(pipe, 100)


def test_a_pipe_is_read_however_slow_its_writer(pipe):
    def write_slowly():
        with pipe.open("wb") as file:
            time.sleep(0.5)
            file.write(b"late")

    threading.Thread(target=write_slowly, daemon=True).start()
    assert read_bytes(pipe, 100) == b"late"


def test_counts_agree_with_their_nouns():
    assert [counted(n, "row") for n in (0, 1, 2000)] == ["0 rows", "1 row", "2,000 rows"]
    assert counted(3, "class", "classes") == "3 classes"
