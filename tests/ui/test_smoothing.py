"""Smoothing and edges, and the whole way there from Train."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from efslp import load_image
from efslp.plates.building.render import pictures
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.paper.cutting import SAMPLE, cut_plates
from efslp.ui.smoothing.settings import Smoothing
from tests.ui.menu import go_to
from tests.ui.test_your_drawings import touch
from tests.ui.train_page import canvas, new_run, verdicts

STEPS = ["Photo", "Green density", "Plate", "Characters", "Levels", "Most frequent value"]
STEPS += ["Contour", "Ten somas", "Digits"]


def upload(page, picture):
    picture.save(file := io.BytesIO(), "PNG")
    photo = {"name": "mine.png", "mimeType": "image/png", "buffer": file.getvalue()}
    page.get_by_label("Photos of cars or plates").set_input_files(photo)


def step(page, title):
    return page.locator(".figure section", has=page.get_by_role("heading", name=title))


def digits(page):
    return step(page, "9. Digits").locator(".tiles")


def test_the_default_settings_show_the_contours_that_a_network_reads():
    (plate,) = cut_plates(load_image(SAMPLE))
    shown = [Smoothing(0, 2, 3, "frequent").steps(grey).contour.ravel() for grey in plate.greys]
    assert np.array_equal(shown, plate.contours)


def test_a_new_user_follows_their_photo_and_network_from_training_to_digits(page):
    photo = pictures.draw_street((1024, 720), seed=5)
    car = pictures.draw_car(pictures.draw_plate("47무/6925", "green"))
    pictures.put(photo, car, (512, 390), 0.38, tilt=3, turn=10)
    page.goto("/")
    reading = page.locator("figure", has=canvas(page, "Plate")).locator("figcaption span")
    expect(reading).to_be_visible()
    expect(page.get_by_role("combobox", name="Rule")).to_have_value("paper")
    with new_run(page):
        upload(page, pictures.as_photo(photo))
        expect(page.get_by_role("combobox", name="Plate")).to_have_value("1. mine.png")

    assert "Converged" in verdicts(page)[0]
    page.keyboard.press("Home")
    expect(reading).not_to_contain_text("6925")
    page.keyboard.press("End")
    expect(reading).to_have_text(re.compile("47.6925$"))

    go_to(page, "Smoothing and edges")
    expect(page.get_by_role("combobox", name="Network")).to_have_value("Yours, from Train")
    titles = [f"{number}. {title}" for number, title in enumerate(STEPS, 1)]
    expect(page.locator(".figure section h3")).to_have_text(titles)
    expect(step(page, "3. Plate")).to_contain_text("Found by its green density")
    expect(digits(page)).to_have_text(re.compile("^47.*6925$"))
    text = "".join(digits(page).locator("b").all_inner_texts())

    go_to(page, "Read a plate")
    page.get_by_role("radio", name="Yours, from Train").click()
    expect(page.locator(".plate-text")).to_have_text(text)


def test_settings_reach_the_answer_and_a_pixel_shows_its_vote(page):
    right = re.compile("^52.*3108$")
    page.goto("/smoothing")
    expect(digits(page)).to_have_text(right)
    step(page, "5. Levels").locator("img").first.hover(position={"x": 0.5, "y": 0.5})
    expect(page.locator(".vote")).to_contain_text("Votes: 4 for 1. 1 wins.")  # a corner of ground
    with page.expect_download() as saving:
        step(page, "7. Contour").get_by_role("link", name="Save").click()
    saved = np.array(Image.open(saving.value.path()))[::8, ::8]
    contours = cut_plates(load_image(SAMPLE))[0].contours.reshape(-1, 32, 32)
    assert np.array_equal(saved == 0, np.hstack(contours))

    page.get_by_role("slider", name="Add speckle").press("End")
    page.get_by_role("slider", name="Window").press("Home")
    expect(page).to_have_url(re.compile(r"\?speckle=30&window=1$"))
    expect(digits(page)).not_to_have_text(right)
    page.goto("/smoothing?speckle=8&colour=blue")  # The vote takes this much speckle out.
    expect(step(page, "3. Plate")).to_contain_text("our own finder stepped in")
    expect(digits(page)).to_have_text(right)

    page.get_by_text("Oriented edges (ours)").click()
    expect(page.get_by_role("heading", name="Lighter toward")).to_have_count(8)
    upload(page, Image.new("RGB", (300, 200), "grey"))
    expect(page.get_by_text("No plate or character was found")).to_be_visible()
    expect(step(page, "7. Contour").locator("img")).to_have_count(1)


def test_a_picture_of_one_digit_goes_through_the_steps(page):
    page.goto("/smoothing")
    upload(page, Image.fromarray(255 - np.pad(StrokeFace().draw("6", 80), 16)))
    expect(digits(page)).to_have_text("6")


def test_on_a_phone_a_tap_shows_the_vote_and_a_swipe_scrolls(new_page):
    page = new_page(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    page.goto("/smoothing")
    picture = step(page, "6. Most frequent value").locator("img").nth(3)
    picture.tap()
    expect(page.locator(".vote")).to_be_in_viewport(ratio=1)
    box = picture.bounding_box()
    swipe = [(box["x"] + 9, box["y"] + down) for down in range(9, 250, 40)]
    touch(page.context.new_cdp_session(page), swipe)
    page.wait_for_function(
        "([picture, y]) => picture.getBoundingClientRect().y > y + 100",
        arg=[picture.element_handle(), box["y"]],
    )
