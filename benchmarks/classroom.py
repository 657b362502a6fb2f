"""Thirty Chromium tabs, each a session of its own, that train and read plates at one moment.

The players are hidden: they pull every frame but draw none, so that one machine can carry them.
"""

import asyncio
import io
import re
import shutil
import time
from typing import NamedTuple

from playwright.async_api import Browser, Page, async_playwright, expect

from efslp.plates.building.render.pictures import as_photo, draw_car, draw_plate, draw_street, put

STUDENTS = 30
ENDLESS = "rule=conventional&weights=0+to+1&epochs=1000000"
PATIENCE_MS = 300_000
_KEEP_STILL = """
.st-key-player { display: none }
* { animation: none !important; transition: none !important }"""
_FEW_REPAINTS = """
requestAnimationFrame = draw => setTimeout(() => draw(performance.now()), 500);
cancelAnimationFrame = clearTimeout"""


class Waits(NamedTuple):
    """In seconds."""

    first_frame: float
    whole_run: float
    upload: float


def photo_of(text: str, width: int) -> dict:
    """A rendered car, as a file for Playwright to upload. 4,000 wide is 12 megapixels."""
    scene, file = draw_street((width, width * 3 // 4)), io.BytesIO()
    put(scene, draw_car(draw_plate(text)), (width / 2, 0.42 * width), 0.0003 * width, 3, 15)
    as_photo(scene).save(file, "JPEG", quality=92)
    return {"name": f"{text}.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def photos_of(student: int) -> dict[str, dict]:
    """Two photos by their texts. Every third student has one of 12 megapixels."""
    widths = {f"KA{100 + student}RW": 1280, f"HE{200 + student}TX": 1280 if student % 3 else 4000}
    return {text: photo_of(text, width) for text, width in widths.items()}


async def arrive(browser: Browser, url: str) -> Page:
    page = await browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(PATIENCE_MS)
    await page.add_init_script(_FEW_REPAINTS)
    await page.goto(url)
    await page.add_style_tag(content=_KEEP_STILL)
    return page


async def train(page: Page, seed: int) -> tuple[float, float]:
    await page.locator("[data-testid=stTopNavLink]:visible", has_text="Train").click()
    field, stop = page.locator("input[aria-label=Seed]"), page.locator(".player .stop")
    await field.fill(str(seed))
    start = time.monotonic()
    await field.press("Enter")
    await expect(page).to_have_url(re.compile(rf"\?seed={seed}$"))
    await expect(stop).to_contain_text("Stop at epoch")
    first = time.monotonic() - start
    await expect(stop).to_have_attribute("hidden", "")
    await expect(field).to_have_value(str(seed))
    return first, time.monotonic() - start


async def read(page: Page, photos: dict[str, dict]) -> float:
    """The gallery must show these plates, and no one else's."""
    await page.locator("[data-testid=stTopNavLink]:visible", has_text="Read a plate").click()
    await expect(page.locator(".plate-text")).to_have_text("KT482RW")
    start = time.monotonic()
    await page.locator("input[type=file]").set_input_files(list(photos.values()))
    await expect(page.locator(".plate-text")).to_have_text(next(iter(photos)))
    seconds = time.monotonic() - start
    tiles = page.locator("[class*=st-key-tile-] button:visible", has_text=re.compile(r"\d"))
    await expect(tiles).to_have_text([re.compile(text) for text in photos])
    return seconds


async def student(page: Page, number: int, photos: dict[str, dict]) -> Waits:
    """Half of the class trains first, and half reads first."""
    upload = await read(page, photos) if number % 2 else None
    first, whole = await train(page, 1 + number)
    waits = Waits(first, whole, upload or await read(page, photos))
    await expect(page.get_by_test_id("stException")).to_have_count(0)
    return waits


def hold_class(address: str) -> list[Waits]:
    """A further tab runs a million epochs throughout. Raises if any student's work fails."""
    return asyncio.run(_class(address))


async def _class(address: str) -> list[Waits]:
    photos = [photos_of(number) for number in range(STUDENTS)]
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        options: dict = {"executable_path": shutil.which("chromium"), "args": ["--disable-gpu"]}
        browser, url = await playwright.chromium.launch(**options), f"http://{address}/read_a_plate"
        pages = await asyncio.gather(*(arrive(browser, url) for _ in photos))
        for page in pages:
            await expect(page.locator(".js-plotly-plot")).to_be_visible()
        endless = (await arrive(browser, f"http://{address}/?{ENDLESS}")).locator(".player .stop")
        await expect(endless).to_contain_text("Stop at epoch")
        waits = await asyncio.gather(*map(student, pages, range(STUDENTS), photos, strict=False))
        await expect(endless).not_to_have_text(await endless.text_content() or "")
    return waits
