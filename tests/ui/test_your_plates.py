"""Your plates, in Chromium: correct, train, read with the result, save and load."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from efslp import read_plates
from efslp.plates.somas import Somas, shipped
from efslp.plates.teaching.practice import practice_plates


def png(name, image):
    file = io.BytesIO()
    Image.fromarray(image).save(file, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


def saved_model(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Save your model").click()
    return Somas.load(started.value.path())


def test_corrections_are_learned_and_no_model_is_lost(page):
    plates = practice_plates(5)
    page.goto("/your_plates")
    uploads = [png(f"{index}.png", image) for index, (image, _) in enumerate(plates)]
    page.get_by_label("Photos of cars or plates").set_input_files(uploads)
    for index, (_, text) in enumerate(plates):
        (field := page.get_by_label(f"Text of {index}.png").first).fill(text.lower())
        field.press("Enter")
    expect(page.locator(".unsent")).to_have_count(0)

    page.get_by_role("button", name="Train", exact=True).click()
    page.get_by_role("tab", name="2. Train").click()
    page.get_by_role("tab", name="Before and after").click()
    expect(page.locator(".st-key-outcome")).to_contain_text("Character errors")
    held_out = page.get_by_text("True:").inner_text()
    image, text = next(plate for plate in plates if plate[1] not in held_out)
    assert read_plates(image, model=saved_model(page))[0].text == text

    opener = page.locator(".st-key-reader-file-box input[type=file]")
    opener.set_input_files(uploads[0])
    expect(page.get_by_text("not an efslp model file")).to_be_visible()
    older = {"name": "older.safetensors", "mimeType": "", "buffer": shipped("contour").to_bytes()}
    expect(opener).to_have_count(1)  # The used uploader lingers for a moment.
    opener.set_input_files(older)
    expect(page.locator(".st-key-outcome")).not_to_contain_text("Character errors")
    assert saved_model(page).method == "contour"
    page.get_by_role("combobox", name="Model in use").click()
    page.get_by_role("option", name="Yours, taught 1").click()
    expect(page.locator(".st-key-outcome")).to_contain_text("Character errors")
    assert saved_model(page).method == "oriented"

    page.get_by_role("tab", name="Correct").click()
    page.get_by_role("button", name="Remove all").click()
    expect(page.get_by_text("Undo: bring back 5 photos")).to_be_visible()
    page.get_by_role("tab", name="Before and after").click()
    expect(page.get_by_text("Not shown: 1 plate that")).to_be_visible()
    expect(page.get_by_text("True:")).to_have_count(0)
    page.get_by_role("button", name="Read other plates with it").click()
    expect(page.get_by_role("radio", name="Yours, taught 1")).to_be_checked()
    page.get_by_label("Photos of cars or plates").set_input_files(png("again.png", image))
    expect(page.locator(".plate-text")).to_have_text(text)


def test_a_double_click_adds_the_practice_plates_once(page):
    page.goto("/your_plates")
    page.get_by_role("button", name="Use 25 rendered").dblclick(delay=60)
    expect(page.locator(".count")).to_have_text(re.compile(r"^0 of \d+ left"))
    page.get_by_role("button", name="Remove all").click()
    expect(page.get_by_text("Undo: bring back 25 photos")).to_be_visible()
