"""Read a plate, in Chromium."""

import csv
import io
import json
import re
import shutil

import numpy as np
import openpyxl
import pillow_heif
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.server import PATIENCE_SECONDS
from efslp import read_plates
from efslp.plates.building.render.strokes import StrokeFace
from efslp.plates.samples import SAMPLES
from efslp.plates.teaching.practice import practice_plates
from tests.ui.menu import go_to
from tests.ui.train_page import verdicts

HOSTILE = "=1+1 ![x](y) <b>é번호.jpg"
CAR, CROP = ((SAMPLES / name).read_bytes() for name in ("korean_car.jpg", "us_crop.jpg"))


def png(image):
    file = io.BytesIO()
    Image.fromarray(image).save(file, "PNG")
    return file.getvalue()


BLANK = png(np.zeros((200, 300), np.uint8))
SEVEN = 255 - np.pad(StrokeFace().draw("7", 60), 12)


def upload(page, files):
    payloads = [{"name": n, "mimeType": "image/jpeg", "buffer": data} for n, data in files.items()]
    page.get_by_label("Photos of cars or plates").set_input_files(payloads)


def download(page, name):
    expect(page.locator(".unsent")).to_have_count(0)
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def table(page, *columns):
    rows = csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig")))
    return [tuple(row[column] for column in columns) for row in rows]


def expect_rows(page, count):
    expect(page.locator(".table .row")).to_have_count(count)
    expect(page.locator(".progress")).to_be_hidden()


@pytest.fixture
def page(page):
    page.goto("/read_a_plate")
    expect(page.locator(".plate-text")).to_have_text("KT482RW")
    return page


def test_no_file_drops_out_of_a_folder_and_errors_do_not_follow_the_visitor(page, tmp_path):
    files = {
        "a/car.jpg": CAR,
        "b/car.jpg": CROP,
        "cut.jpg": CAR[:9000],
        "notes.txt": b"",
        ".x": b"",
    }
    for name, data in files.items():
        (tmp_path / "all" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "all" / name).write_bytes(data)
    with (tmp_path / "all/large.jpg").open("wb") as file:
        file.truncate(61 * 2**20)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="A folder").click()
    chooser.value.set_files(tmp_path / "all")
    notes = ["Passed over 1 file", "cut.jpg: .* cut short", "large.jpg: The file is over 60 MB"]
    expect(page.locator(".notes li")).to_have_text(list(map(re.compile, notes)))
    expect_rows(page, 4)
    page.get_by_role("button", name="Dismiss").click()
    expect(page.locator(".notes")).to_be_hidden()

    upload(page, {HOSTILE: CAR, "text.jpg": b"no image"})
    expect_rows(page, 6)
    names = ["all/a/car.jpg", "all/b/car.jpg", "all/cut.jpg", "all/large.jpg"]
    texts = ["37무9254", "HGD5829", "", "", "37무9254", ""]
    assert table(page, "file", "text") == list(
        zip([*names, "'" + HOSTILE, "text.jpg"], texts, strict=True)
    )
    go_to(page, "Smoothing and edges")
    expect(page.locator(".st-key-gallery button[kind=primary]:visible")).to_have_text("37무9254")
    expect(page.locator(".notes")).to_be_hidden()
    page.get_by_role("button", name="Remove all").dblclick()
    page.get_by_role("button", name="Undo: bring back 6 photos").click()
    go_to(page, "Read a plate")
    page.get_by_role("button", name=HOSTILE).click()
    expect(page.locator(".st-key-photo")).to_contain_text(HOSTILE)
    expect(page.locator(".characters > div > b")).to_have_text(list("37무9254"))
    expect(page.locator(".js-plotly-plot")).to_contain_text("무")


def test_a_whole_review_by_keyboard_reaches_the_downloads_even_from_offline(page):
    read = [(image, read_plates(image)) for image, _ in practice_plates(25)]
    hard = [(i, p[0]) for i, p in read if len(p) == 1 and p[0].doubtful and p[0].alternatives][:3]
    plates = [plate for _, plate in hard]
    upload(page, {"sure.jpg": CROP} | {f"{n}.png": png(image) for n, (image, _) in enumerate(hard)})
    expect_rows(page, 4)
    upload(page, {"blank.png": BLANK, "sure.jpg": CROP})
    expect(page.locator(".count")).to_have_text("4 of 5 left to check")
    expect(page.locator(".row .file").last).to_have_text("sure.jpg")
    expect(page.locator(".row .why").first).to_have_text(", ".join(plates[0].doubts))
    page.get_by_label("Only those to check").check()
    page.get_by_label("Text of 0.png").focus()

    page.context.set_offline(True)
    for key in ("Enter", "Space", "Enter", "Delete", "Enter", *"r0012", "Home", "Delete", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".trouble")).to_contain_text("cannot be reached")
    expect(page.locator(".count")).to_have_text("0 of 5 left to check")
    expect(page.locator(".row:visible")).to_have_count(0)
    page.context.set_offline(False)

    expected = [("HGD5829", "read"), (plates[0].text, "confirmed")]
    expected += [(text, "corrected") for text in (plates[1].alternatives[0][0], "", "0012")]
    assert table(page, "text", "status") == expected
    records = json.loads(download(page, "JSON"))
    assert [(p["text"], p["status"]) for each in records for p in each["plates"]] == expected
    assert openpyxl.load_workbook(io.BytesIO(download(page, "Excel"))).active["B6"].value == "0012"
    go_to(page, "Your plates")
    expect(page.get_by_role("tab", name="Correct")).to_be_visible()
    expect(page.get_by_label("Text of blank.png")).to_have_value("0012")


def test_a_plate_that_is_boxed_by_hand_is_read(page):
    two_cars = SAMPLES / "two_cars.jpg"
    (width, height), plate = Image.open(two_cars).size, read_plates(two_cars)[1]
    upload(page, {"two.jpg": two_cars.read_bytes()})
    page.get_by_role("radio", name="Table").click()
    page.locator(".row").nth(1).get_by_role("button", name="No plate").click()
    page.get_by_role("button", name="Box").first.click()
    expect(sheet := page.locator("dialog svg")).to_be_visible()
    frame, (x, y, w, h) = sheet.bounding_box(), plate.box
    for act, across, down in ((page.mouse.down, x, y), (page.mouse.up, x + w, y + h)):
        left, top = frame["width"] * across / width, frame["height"] * down / height
        page.mouse.move(frame["x"] + left, frame["y"] + top)
        act()
    expect(page.locator(".row input:focus")).to_have_value(plate.text)
    text, *box = table(page, "text", "x", "y", "w", "h")[2]
    assert text == plate.text and list(map(int, box)) == pytest.approx(plate.box, abs=10)


def test_requests_need_the_visitors_own_token_and_a_stated_size(page):
    with page.expect_request("**/_photos/add") as sent:
        upload(page, {"crop.jpg": CROP})
    own = {"X-Photo-List": sent.value.headers["x-photo-list"]}
    statuses = [
        page.request.post("/_photos/changes", headers=headers, data=body).status
        for headers, body in ((own, b'{"since": 0}\n'), ({}, b'{"since": 0}\n'), (own, b"[]\n"))
    ]
    assert statuses == [200, 410, 400]
    assert page.request.post("/_photos/check", headers=own, data=bytes(2**20 + 1)).status == 413


def test_both_methods_and_each_plate_of_a_photo(page):
    page.get_by_role("button", name="Two cars").click()
    page.get_by_text("BN736ZC").click()
    expect(page.locator(".plate-text")).to_have_text("BN736ZC")
    expect(page.locator(".characters li", has_text=re.compile(" 0%"))).to_have_count(0)
    page.get_by_role("button", name="US crop").click()
    expect(page.locator(".plate-text")).to_have_text("HGD5829")
    page.get_by_text("Contour", exact=True).click()
    expect(page.get_by_text("each piece cut out of it")).to_be_visible()
    expect(page.get_by_text("fell back on our finder")).to_be_visible()


def test_a_phones_heic_photo_is_answered_on_the_first_screen(new_page):
    page, heic = new_page(viewport={"width": 390, "height": 660}, has_touch=True), io.BytesIO()
    pillow_heif.from_pillow(Image.open(SAMPLES / "korean_car.jpg")).save(heic)
    page.goto("/read_a_plate")
    expect(page.locator(".plate-text")).to_be_in_viewport(ratio=1)
    upload(page, {"IMG_0001.HEIC": heic.getvalue()})
    expect(page.locator(".plate-text")).to_have_text("37무9254")
    expect(page.locator(".plate-text")).to_be_in_viewport(ratio=1)


def test_the_camera_reads_a_plate_at_full_size(browser, server, tmp_path):
    film = tmp_path / "car.mjpeg"
    Image.open(SAMPLES / "korean_car.jpg").resize((1920, 1080)).save(film, "JPEG", quality=90)
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags += [f"--use-file-for-fake-video-capture={film}", "--disable-gpu"]
    with browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags) as fed:
        page = fed.new_page()
        page.goto(f"{server}/read_a_plate")
        page.get_by_text("Use the camera").click(timeout=PATIENCE_SECONDS * 1000)
        expect(page.locator("video")).to_have_js_property("videoHeight", 1080)
        page.wait_for_function("document.querySelector('video').currentTime > 0.2")
        page.get_by_role("button", name="Take Photo").click()
        expect(page.locator(".plate-text")).to_have_text("37무9254")
        expect(page.locator(".st-key-photo")).to_contain_text("camera.jpg")


def test_one_digit_is_read_by_each_method_and_by_the_visitors_own_network(page):
    go_to(page, "Train")
    verdicts(page)
    go_to(page, "Read a plate")
    expect(page.get_by_role("radio", name="Yours, from Train")).to_be_visible()
    upload(page, {"7.png": png(SEVEN)})
    expect(page.locator(".plate-text")).to_have_text("7")
    methods = page.locator(".st-key-each-method")
    expect(methods.locator("p")).to_have_text(["Oriented", "Contour", "Yours, from Train"])
    expect(methods.locator(".characters > div > b")).to_have_text(["7"] * 3)
