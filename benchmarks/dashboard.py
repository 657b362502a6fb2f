"""How fast the dashboard answers one user in Chromium."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.classroom import photo_of
from benchmarks.server import DASHBOARD, serving

PHOTOS = {"1 megapixel": 1280, "12 megapixels": 4000}
ENDLESS = "rule=conventional&weights=0+to+1&epochs=1000000"
RUNS = {"digits": "", "digits race": "lesson=4", "spiral": "lesson=5", "million epochs": ENDLESS}

# From the next Enter key, the times at which the new run shows its frames, for six seconds.
_WATCH = """player => {
  const old = player.dataset.run, times = new Map();
  window.watched = new Promise(done => document.addEventListener("keydown", () => {
    const start = performance.now();
    new MutationObserver(() => {
      const { run, frame } = player.dataset;
      if (run === old || frame === "0" || times.has(frame)) return;
      times.set(frame, performance.now() - start);
    }).observe(player, { attributes: true });
    setTimeout(() => done([...times]), 6000);
  }, { once: true, capture: true }));
}"""
_FULL_PACE_FROM = 90  # A run starts slowly, and has gathered its full pace by this frame.
_SHOWS = "text => document.querySelector('.plate-text')?.textContent === text"


def change_seed(page: Page, seed: int) -> tuple[float, float]:
    """The seconds to the first moving frame, and the frames a second at full pace."""
    page.get_by_role("spinbutton", name="Seed").fill(str(seed))
    page.locator(".player[data-frame]").evaluate(_WATCH)
    page.keyboard.press("Enter")
    shown = page.evaluate("watched")
    times = [at for frame, at in shown if int(frame) >= _FULL_PACE_FROM]
    return shown[0][1] / 1000, 1000 * (len(times) - 1) / (times[-1] - times[0])


def upload_to_text(page: Page, text: str, width: int) -> float:
    photo = {"name": f"{text}.jpg", "mimeType": "image/jpeg", "buffer": photo_of(text, width)}
    start = time.monotonic()
    page.get_by_label("Photos of cars or plates").set_input_files(photo)
    page.wait_for_function(_SHOWS, arg=text)
    seconds = time.monotonic() - start
    page.wait_for_timeout(1000)
    return seconds


def one_user(address: str) -> Iterator[str]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for name, link in RUNS.items():
            page.goto(f"http://{address}/?{link}")
            page.get_by_role("combobox", name="Speed").select_option("2")
            waits, rates = zip(*(change_seed(page, seed) for seed in (1, 2, 3)), strict=True)
            yield f"{name}: first frame {median(waits):.2f} s, {median(rates):.0f} frames/s at 2x"
        page.goto(f"http://{address}/read_a_plate")
        page.locator(".js-plotly-plot").wait_for()
        for name, width in PHOTOS.items():
            seconds = [upload_to_text(page, f"KA{n}RW", width) for n in (123, 456, 789)]
            yield f"{name}: upload to text {median(seconds):.2f} s"


def main() -> None:
    with TemporaryDirectory() as folder, serving(DASHBOARD, Path(folder)) as (_, port):
        for line in one_user(f"127.0.0.1:{port}"):
            print(f"dashboard, {line}", flush=True)
