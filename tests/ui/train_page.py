"""Ways to work Train and the player in a browser."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

XOR = "/?data=XOR&rule=paper"
ENDLESS = "/?rule=conventional&weights=0+to+1&epochs=1000000"  # Its sigmoids start saturated.


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def canvas(page, title):
    return page.get_by_role("img", name=title, exact=True)


def pixels(page, title):
    return canvas(page, title).evaluate("canvas => canvas.toDataURL()")


def verdicts(page):
    """Skip to the end of the run, and read how it ended."""
    expect(page.locator(".player[data-frame]")).to_be_visible()
    button(page, "Skip to the end").click()
    expect(page.locator(".verdict").first).to_contain_text(re.compile("epochs?[.:]"))
    expect(button(page, "Play")).to_be_visible()
    return page.locator(".verdict").all_inner_texts()


@contextmanager
def new_run(page):
    before = page.locator(".player[data-run]").get_attribute("data-run")
    yield
    expect(page.locator(".player[data-run]")).not_to_have_attribute("data-run", before)


def lesson(page, number):
    with new_run(page):
        page.locator(f".st-key-train-lesson-{number} button").click()


def download(page, name):
    if not button(page, name).is_visible():
        page.get_by_role("button", name="Download").click()
    with page.expect_download() as started:
        button(page, name).click()
    return started.value.path().read_bytes()
