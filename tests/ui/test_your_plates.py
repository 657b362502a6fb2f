"""Your plates, in Chromium: correct, train, read with the result, save and load."""

import io

from PIL import Image
from playwright.sync_api import expect

from efslp import read_plates
from efslp.plates.somas import Somas
from efslp.plates.teaching.practice import practice_plates
from tests.ui.menu import go_to


def png(name, image):
    file = io.BytesIO()
    Image.fromarray(image).save(file, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


def test_corrections_are_learned_and_the_model_is_kept(page, new_page):
    plates = practice_plates(5)
    plates.sort(key=lambda plate: plate[1] in [each.text for each in read_plates(plate[0])])
    page.goto("/your_plates")
    uploads = [png(f"{index}.png", image) for index, (image, _) in enumerate(plates)]
    page.locator("input[type=file]").first.set_input_files(uploads)
    fields = page.locator(".st-key-corrections input")
    expect(fields).to_have_count(5)
    expect(page.get_by_text("a guess: check it").first).to_be_visible()
    for index, (_, text) in enumerate(plates):
        fields.nth(index).fill(text.lower())
        fields.nth(index).press("Enter")
    page.get_by_role("link", name="Smoothing and edges").click()
    expect(page.get_by_role("tab", name="Oriented edges")).to_be_visible()
    go_to(page, "Your plates")
    for index, (_, text) in enumerate(plates):
        expect(fields.nth(index)).to_have_value(text.lower())

    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator(".player[data-frame]")).to_be_visible()
    expect(page.locator(".st-key-outcome")).to_contain_text("Character errors")
    page.get_by_role("tab", name="Before and after").click()
    held_out = page.get_by_text("True:").inner_text()
    with page.expect_download() as started:
        page.get_by_role("button", name="Save your model").click()
    saved = started.value.path()
    upload, (image, text) = next(
        pair for pair in zip(uploads, plates, strict=True) if pair[1][1] not in held_out
    )
    assert read_plates(image, model=Somas.load(saved))[0].text == text
    page.get_by_role("link", name="Read other plates with it").click()
    expect(page.locator(".st-key-gallery")).to_contain_text(text)
    page.close()

    other = new_page()
    other.goto("/your_plates")
    opener = other.locator(".st-key-reader-file-box input[type=file]")
    opener.set_input_files(upload)
    expect(other.get_by_text("not an efslp model file")).to_be_visible()
    opener.set_input_files(saved)
    other.get_by_role("link", name="Read other plates with it").click()
    expect(other.get_by_role("radio", name="Yours")).to_be_checked()
    other.locator("input[type=file]").set_input_files(upload)
    expect(other.locator(".plate-text")).to_have_text(text)
