"""One server and one Chromium for the whole test run."""

import os
import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import DASHBOARD, PATIENCE_SECONDS, serving

CHROMIUM_FLAGS = [
    # Playwright's own routing would slow every request, and turn the cache off.
    "--host-resolver-rules=MAP lab.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of `efslp`, started outside the checkout."""
    with serving(DASHBOARD, tmp_path_factory.mktemp("server")) as (_, port):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="session")
def browser():
    # The shell is the same browser without its windows and toolbars, which are slow to open.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@contextmanager
def _watched_page(browser, server, **options):
    faults = []

    def check(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "lab.example"):
            faults.append(f"outside request: {request.url}")

    options.setdefault("viewport", {"width": 1366, "height": 768})
    with browser.new_context(base_url=server, **options) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("request", check)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error.stack}"))
        yield page
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
    assert not faults


@pytest.fixture
def new_page(browser, server):
    """Open a tab with a session of its own. Takes the options of Playwright's `new_context`."""
    with ExitStack() as tabs:
        yield lambda **options: tabs.enter_context(_watched_page(browser, server, **options))


@pytest.fixture
def page(new_page):
    """A 1366x768 tab: `page.goto("/")`. An outside request or a traceback fails the test."""
    return new_page()
