import threading
import time

import pytest

from efslp.ui import turns


@pytest.fixture(autouse=True)
def _empty_lines(monkeypatch):
    monkeypatch.setattr(turns, "_pages", turns._Line())
    monkeypatch.setattr(turns, "_background", turns._Line())


def join_line(line, take_turn, job):
    """Start a thread, and return once it stands in the line."""

    def run():
        with take_turn():
            job()

    before, thread = line.last, threading.Thread(target=run, daemon=True)
    thread.start()
    while line.last is before:
        time.sleep(0.001)
    return thread


def test_pages_go_in_order_and_before_background_work(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    done = []
    with turns.page_turn():
        assert not turns.pages_are_waiting()
        pages = [
            join_line(turns._pages, turns.page_turn, lambda n=n: done.append(n)) for n in range(5)
        ]
        assert turns.pages_are_waiting() and not done
        with turns.background_turn():
            done.append("chart")
    assert done == [0, 1, 2, 3, 4, "chart"]
    for thread in pages:
        thread.join()


def test_a_long_job_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.01)
    release = threading.Event()
    long_job = join_line(turns._pages, turns.page_turn, lambda: release.wait(60))
    with turns.page_turn(), turns.background_turn():
        assert long_job.is_alive()
    release.set()
