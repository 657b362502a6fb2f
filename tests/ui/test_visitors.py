"""A tab's work outlasts a reload and a long time offline. These tests serve a page of their own."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.server import free_port, serving

APP = """
import streamlit as st
from efslp.ui import memory, server, visitors
from efslp.ui.kept import kept_upload
from efslp.ui.patches import link_is_new

memory.SHARED_BYTES = 3_100_000
server.warm_up = lambda: None
visitors.GONE_SECONDS = 0.5
visitors._UNCOUNTED_BYTES = 0

def main():
    if visitors.welcome():
        if link_is_new() or "seed" not in st.session_state:
            st.session_state["seed"] = st.query_params.get("seed")
        upload = kept_upload("File", "file", 2**20)
        note = st.text_input("Note", key="note", persist_state="session")
        clicks = st.session_state.setdefault("clicks", [])
        if st.button("Click", key="click"):
            clicks.append(1)
        st.text(f"Has {upload and len(upload.data)} bytes, {len(clicks)} clicks, note '{note}'")
        st.text(f"Seed {st.session_state['seed']}")
        st.text(f"{len(memory.left_behind)} have gone")
        st.button("Count")

app = st.App(main, lifespan=server.lifespan, middleware=[server.own_names_only()])
"""
COMMAND = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]
WATCH_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this; }
};"""
WORK, NO_WORK = "Has 5 bytes, 1 clicks, note 'mine'", "Has None bytes, 0 clicks, note ''"
GONE = "Your earlier work is gone"


def laid_out(folder):
    (folder / "app.py").write_text(APP)
    shutil.copytree(Path(__file__).parents[2] / ".streamlit", folder / ".streamlit")
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = laid_out(tmp_path_factory.mktemp("visitors"))
    with serving(COMMAND, folder) as (_, port):
        yield f"http://127.0.0.1:{port}"
    assert "Traceback" not in (folder / "server.log").read_text()


def upload(page, size):
    file = {"name": "a.bin", "mimeType": "text/plain", "buffer": bytes(size)}
    page.locator("input[type=file]").set_input_files(file)


def shows(page, text):
    expect(page.get_by_text(text)).to_be_visible()


def do_work(page, address="/"):
    page.add_init_script(WATCH_SOCKET)
    page.goto(address)
    upload(page, 5)
    shows(page, "Has 5 bytes")
    page.get_by_label("Note").fill("mine")
    page.keyboard.press("Enter")
    shows(page, "note 'mine'")
    page.get_by_role("button", name="Click").click()
    shows(page, WORK)


def go_offline(page, watcher):
    """Until the server has ended the tab's session, as it has long before two hours are up."""
    before = (count := watcher.get_by_text("have gone")).inner_text()
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    for _ in range(300):
        watcher.get_by_role("button", name="Count").click()
        watcher.wait_for_timeout(200)
        if count.inner_text() != before:
            return
    pytest.fail("the session was not ended")


def test_work_outlasts_reloads_and_a_pasted_link_still_counts(page):
    do_work(page, "/?seed=1")
    for _ in range(3):
        page.reload(wait_until="load")
    shows(page, WORK)
    expect(page.get_by_label("Note")).to_have_value("mine")
    expect(page).to_have_url(re.compile(r"/\?seed=1$"))
    page.goto("/?seed=2")
    shows(page, "Seed 2")
    page.get_by_role("button", name="Click").click()
    shows(page, "Has 5 bytes, 2 clicks, note 'mine'")
    expect(page.get_by_text(GONE)).to_have_count(0)


def test_another_tab_and_a_duplicate_get_none_of_it(page):
    do_work(page)
    other = page.context.new_page()
    other.goto(page.url)
    shows(other, NO_WORK)
    with page.expect_popup() as opened:
        page.evaluate("window.open(location.href)")  # copies sessionStorage, as Duplicate does
    shows(opened.value, NO_WORK)
    expect(opened.value.get_by_text(GONE)).to_have_count(0)
    page.reload()
    shows(page, WORK)


def test_work_outlasts_the_end_of_its_session(new_page):
    page, watcher = new_page(), new_page()
    do_work(page)
    watcher.goto("/")
    go_offline(page, watcher)
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Click")).to_be_enabled()
    page.wait_for_function("socket.readyState === WebSocket.OPEN")
    shows(page, WORK)
    page.get_by_role("button", name="Click").click()
    shows(page, "Has 5 bytes, 2 clicks, note 'mine'")


def test_a_full_server_drops_the_longest_gone_and_never_one_who_is_there(new_page):
    first, second, third, fourth = tabs = [new_page() for _ in range(4)]
    size = 900_000
    for page in tabs:
        page.add_init_script(WATCH_SOCKET)
        page.goto("/")
        upload(page, size)
        shows(page, "memory is full" if page is fourth else f"Has {size} bytes")
    go_offline(second, fourth)
    go_offline(first, fourth)
    upload(fourth, size)
    shows(fourth, f"Has {size} bytes")
    for page, outcome in ((first, f"Has {size} bytes"), (second, GONE)):
        page.context.set_offline(False)
        page.reload()
        shows(page, outcome)

    # A file that is removed after a reload gives its room back.
    third.reload()
    third.get_by_role("button", name="Remove").click()
    shows(third, NO_WORK)
    third.wait_for_timeout(1500)  # The session from before the reload ends.
    upload(second, size)
    shows(second, f"Has {size} bytes")


def test_the_server_checks_a_size_that_the_browser_let_through(page):
    page.add_init_script("Object.defineProperty(File.prototype, 'size', { value: 1 })")
    page.goto("/")
    upload(page, 2**20 + 1)
    shows(page, "is over the limit of 1 MB")
    shows(page, NO_WORK)


def test_after_a_restart_the_page_says_so_without_a_click(page, tmp_path):
    port = free_port()
    with serving(COMMAND, laid_out(tmp_path), port):
        do_work(page, f"http://127.0.0.1:{port}")
    with serving(COMMAND, tmp_path, port):
        shows(page, GONE)
        shows(page, "Has None bytes, 0 clicks")
