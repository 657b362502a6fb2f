"""Read a plate, and Smoothing and edges, in Chromium."""

import csv
import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

from efslp.plates.samples import SAMPLES

HOSTILE = "=1+1 ![x](y) <b>é번호.jpg"


def upload(page, files):
    payloads = [{"name": n, "mimeType": "image/jpeg", "buffer": data} for n, data in files.items()]
    page.locator("input[type=file]").first.set_input_files(payloads)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text("utf-8-sig")


def test_uploads_are_read_kept_and_exported(page):
    page.goto("/read_a_plate")
    text = page.locator(".plate-text")
    expect(text).to_have_text("KT482RW")
    car, blank = (SAMPLES / "korean_car.jpg").read_bytes(), io.BytesIO()
    Image.new("RGB", (300, 200)).save(blank, "PNG")
    files = {"notes.txt": b"no image", "cut.jpg": car[:9000], HOSTILE: car}
    upload(page, files | {"blank.png": blank.getvalue()})
    expect(text).to_have_text("37무9254")
    expect(page.locator(".characters > div > b")).to_have_text(list("37무9254"))
    expect(page.get_by_test_id("stAlertContentError")).to_have_text(
        [re.compile("notes.txt This is not an image"), re.compile("cut.jpg .* cut short")]
    )
    expect(page.locator(".st-key-photo")).to_contain_text(HOSTILE)
    expect(page.locator(".js-plotly-plot")).to_contain_text("무")

    rows = list(csv.DictReader(io.StringIO(download(page, "CSV"))))
    assert (rows[0]["file"], rows[0]["text"]) == ("'" + HOSTILE, "37무9254")
    records = json.loads(download(page, "JSON"))
    assert [record["file"] for record in records] == [HOSTILE, "blank.png", "notes.txt", "cut.jpg"]

    page.get_by_role("link", name="Smoothing and edges").click()
    expect(page.get_by_text("4. Contour")).to_be_visible()
    expect(page.locator(".st-key-gallery button[kind=primary]:visible")).to_have_text("37무9254")
    page.get_by_role("button", name="No plate").click()
    expect(page.get_by_text("found no plate here")).to_be_visible()
    page.get_by_role("link", name="Read a plate").click()
    expect(page.get_by_text("Crop closer to the plate")).to_be_visible()
    page.get_by_role("button", name="Remove all").click()
    expect(text).to_have_text("KT482RW")


def test_both_methods_and_every_image_step(page):
    page.goto("/read_a_plate")
    page.get_by_role("button", name="Two cars").click()
    page.get_by_text("BN736ZC").click()
    expect(page.locator(".plate-text")).to_have_text("BN736ZC")
    page.get_by_role("button", name="US crop").click()
    expect(page.locator(".plate-text")).to_have_text("HGD5829")
    page.get_by_text("Contour", exact=True).click()
    expect(page.get_by_text("each piece cut out of it")).to_be_visible()

    page.get_by_role("link", name="Smoothing and edges").click()
    expect(page.get_by_text("2. In 2 levels")).to_be_visible()
    page.get_by_role("slider", name="Levels").press("ArrowRight")
    expect(page.get_by_text("2. In 3 levels")).to_be_visible()
    page.get_by_role("tab", name="Green and white density").click()
    expect(page.get_by_text("Green density")).to_be_visible()
    page.get_by_role("tab", name="Oriented edges").click()
    expect(page.get_by_text("Lighter toward")).to_have_count(8)


def test_the_camera_takes_a_photo_at_full_size(page):
    page.goto("/read_a_plate")
    page.get_by_text("Use the camera").click()
    expect(page.locator("video")).to_have_js_property("videoHeight", 1080)
    page.get_by_role("button", name="Take Photo").click()
    expect(page.locator(".st-key-photo")).to_contain_text("camera.jpg")
