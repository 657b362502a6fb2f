"""The start page: the paper's rule learns the digits, and a plate is read as it does."""

import re

from playwright.sync_api import expect

from efslp.plates.samples import SAMPLES
from tests.ui.train_page import button, canvas, new_run, pixels, verdicts


def reading(page):
    return page.locator("figure", has=canvas(page, "Plate")).locator("figcaption span")


def test_the_plate_goes_from_wrong_to_right_and_the_run_waits_for_us(page):
    page.goto("/")
    expect(page.get_by_role("combobox", name="Rule")).to_have_value("paper")
    assert "Converged" in verdicts(page)[0]
    right = re.compile("reads 52.3108")
    expect(reading(page)).to_have_text(right)
    page.keyboard.press("Home")
    expect(reading(page)).not_to_have_text(right)
    page.keyboard.press("End")
    expect(reading(page)).to_have_text(right)

    plate, tip = canvas(page, "Plate"), page.locator(".tip")
    box = plate.bounding_box()
    plate.hover(position={"x": box["width"] - 25, "y": box["height"] - 10})
    expect(tip).to_contain_text("Soma 8: output")
    expect(tip.locator("canvas")).to_be_visible()

    matrix, counts = canvas(page, "Confusion matrix"), pixels(page, "Confusion matrix")
    box = matrix.bounding_box()
    matrix.hover(position={"x": box["width"] / 2 + 20, "y": box["height"] / 2 - 8})
    cell = re.match(r"[1-9]\d* of class (\d) answered (\d)", tip.inner_text())
    page.mouse.down()
    page.mouse.up()
    matrix.hover(position={"x": 10, "y": 30})
    expect(tip).to_have_text(f"Class {cell[1]}, answered {cell[2]}")
    expect(tip.locator("canvas")).to_be_visible()
    matrix.click()
    matrix.hover()
    expect(tip).to_contain_text("Click to see them")
    assert pixels(page, "Confusion matrix") == counts

    page.get_by_role("link", name="Inside a soma").click()
    expect(page.locator(".player")).to_have_count(0)
    page.get_by_role("link", name="Train").click()
    expect(page.locator(".player[data-frame]")).to_be_visible()
    assert page.locator(".clock").inner_text().startswith("End of epoch")
    assert "Converged" in page.locator(".verdict").inner_text()
    expect(button(page, "Play")).to_be_visible()


def test_an_upload_is_read_by_this_visitor_alone(new_page):
    page, other = new_page(), new_page()
    page.goto("/?epochs=3")
    expect(reading(page)).to_be_visible()
    with new_run(page):
        page.get_by_label("Photos of cars or plates").set_input_files(SAMPLES / "korean_crop.jpg")
    verdicts(page)
    expect(reading(page)).to_have_text(re.compile("4067$"))
    other.goto("/?epochs=3")
    verdicts(other)
    expect(reading(other)).to_have_text(re.compile("reads 52.3108"))
