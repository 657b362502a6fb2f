"""Visitors share the server's memory, and nothing else."""

import re

import pytest
from playwright.sync_api import expect

from efslp import InputError
from efslp.plates.samples import SAMPLES
from efslp.tables.reading import read_table
from efslp.ui import memory
from efslp.ui.table import controls


def upload(page, file):
    page.get_by_label("Photos of cars or plates").set_input_files(file)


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
    with pytest.raises(InputError, match="limit of 7"):
        controls._task(table, "kind", {})
