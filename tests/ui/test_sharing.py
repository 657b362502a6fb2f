"""Visitors share the server's memory, and nothing else."""

import re
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from efslp import InputError
from efslp.plates.samples import SAMPLES
from efslp.tables.reading import read_table
from efslp.ui import memory
from efslp.ui.table import controls

SMALL_SERVER = """
from efslp.ui import memory, visitors
visitors.GONE_SECONDS = 0.5
memory.SHARED_BYTES = 25_000_000
from efslp.cli import app
app()
"""


def upload(page, file):
    page.locator("input[type=file]").first.set_input_files(file)


def test_two_visitors_at_once_see_only_their_own_photos_and_settings(new_page):
    one, other = tabs = new_page(), new_page()
    for page in tabs:
        page.goto("/read_a_plate")
    one.get_by_text("Contour", exact=True).click()
    expect(one.get_by_text("each piece cut out of it")).to_be_visible()
    upload(one, SAMPLES / "us_crop.jpg")
    upload(other, SAMPLES / "korean_car.jpg")
    for page, name, method in ((one, "us_crop", "Contour"), (other, "korean_car", "Oriented")):
        expect(page.locator(".st-key-photo")).to_contain_text(f"{name}.jpg")
        expect(page.get_by_text("Your photos (1)")).to_be_visible()
        expect(page.get_by_role("radio", name=method)).to_be_checked()

    one.get_by_role("link", name="Train").click()
    one.get_by_role("spinbutton", name="Seed").fill("7")
    one.keyboard.press("Enter")
    expect(one).to_have_url(re.compile("seed=7"))
    other.get_by_role("link", name="Train").click()
    expect(other.get_by_role("spinbutton", name="Seed")).to_have_value("0")


def test_a_full_server_says_so_until_a_tab_closes(new_page, tmp_path):
    large = tmp_path / "large.jpg"
    large.write_bytes((SAMPLES / "us_crop.jpg").read_bytes() + bytes(12_000_000))
    with serving([sys.executable, "-c", SMALL_SERVER, "--port"], tmp_path) as (_, port):
        one, other = new_page(), new_page()
        for page, outcome in ((one, "Your photos (1)"), (other, "memory is full")):
            page.goto(f"http://127.0.0.1:{port}/read_a_plate")
            upload(page, large)
            expect(page.get_by_text(outcome)).to_be_visible()
        one.close()
        for _ in range(30):
            other.wait_for_timeout(1000)
            upload(other, large)
            if other.get_by_text("Your photos").count():
                break
        else:
            pytest.fail("the closed tab's memory was not given back")
    assert "Traceback" not in (tmp_path / "server.log").read_text()


def test_a_table_takes_room_while_it_lives(monkeypatch):
    table = read_table(b"x,y,kind\n1,5,a\n2,7,b\n4,6,a\n3,9,b\n")
    monkeypatch.setattr(memory, "_held", type(memory._held)())
    monkeypatch.setattr(memory, "SHARED_BYTES", 12 * controls._BYTES_A_VALUE)
    task = controls._task(table, "kind", {})
    with pytest.raises(InputError, match="memory is full"):
        controls._task(table, "kind", {})
    del task
    controls._task(table, "kind", {})
    monkeypatch.setattr(controls, "MOST_VALUES", 7)
    with pytest.raises(InputError, match="over 7"):
        controls._task(table, "kind", {})
