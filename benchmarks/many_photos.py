"""Time 100 and 1,000 photos through `read_files`, `efslp read` and the page Read a plate.

The times are by the wall clock, so run this on an idle machine. Linux only.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.reading_interfaces import READ, large_scene, wall_seconds
from benchmarks.server import DASHBOARD, serving
from benchmarks.table import Row, show
from efslp.plates.samples import SAMPLES

_FUNCTION = [sys.executable, "-c", "import efslp, sys; efslp.read_files(sys.argv[1], progress=0)"]
# On Linux a child's peak starts from its parent's size, so a small parent does the measuring.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
_PATIENCE_MS = 900_000
# A locator would search all of a thousand rows many times a second.
_SHOWS = """(name) => [...document.querySelectorAll(".st-key-photo-review *")]
  .some((each) => each.shadowRoot?.querySelector(`.file[title="${name}"]`))"""
# From the key until the server has the edit and the next frame is drawn.
_EDIT = """async (input) => {
  const [row, start] = [input.closest(".row"), performance.now()];
  input.value += "1";
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  await new Promise((done) => new MutationObserver(() => row.matches(".unsent") || done())
    .observe(row, { attributes: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return (performance.now() - start) / 1000;
}"""


def fill(folder: Path, count: int, photos: list[Path]) -> Path:
    folder.mkdir()
    for index in range(count):
        (folder / f"{index}.jpg").hardlink_to(photos[index % len(photos)])
    return folder


def on_the_page(folder: Path) -> tuple[float, float, float]:
    """Seconds to read the folder, seconds for an edit, and the megabytes that the server gained."""
    with serving(DASHBOARD, folder.parent) as (server, port), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"http://127.0.0.1:{port}/read_a_plate", timeout=_PATIENCE_MS)
        expect(page.locator(".js-plotly-plot")).to_be_visible(timeout=_PATIENCE_MS)
        _wait_until_idle(server.pid)
        before = _resident_megabytes(server.pid)
        files = sorted(folder.iterdir(), key=lambda file: int(file.stem))
        uploader, start = page.locator("input[type=file]"), time.perf_counter()
        uploader.set_input_files(files)
        page.wait_for_function(_SHOWS, arg=files[-1].name, polling=50, timeout=_PATIENCE_MS)
        seconds = time.perf_counter() - start
        _wait_until_idle(server.pid)
        fields = page.locator(".row input")
        edit = statistics.median(fields.nth(n % 9).evaluate(_EDIT) for n in range(27))
        return seconds, edit, _resident_megabytes(server.pid) - before


def _wait_until_idle(process: int) -> None:
    """The server compiles its training loop after it starts."""
    ticks, before = "", None
    while ticks != before:
        before, ticks = ticks, Path(f"/proc/{process}/stat").read_text().split()[13]
        time.sleep(0.5)


def _resident_megabytes(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) / 256


def measure(folder: Path, what: str, wanted_of_two_cores: float | None = None) -> float:
    """Returns the seconds for an edit."""
    command = [*READ, folder, "--csv", folder.with_suffix(".csv")]
    two = wall_seconds([*command, "--jobs=2"])
    one = wall_seconds([*command, "--jobs=1"], _ONE_THREAD)
    function = wall_seconds([*_FUNCTION, folder])
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command])) / 2**10
    page, edit, gained = on_the_page(folder)
    show(
        [
            Row(f"efslp read, {what}, two cores", two, "one core", one, wanted_of_two_cores),
            Row(f"read_files, {what}, whole process", function, "efslp read", two),
            Row(f"Read a plate, {what}", page, "efslp read", two, 0.5),
        ]
    )
    print(f"  efslp read: {peak:.0f} MB in its largest process. The server gained {gained:.0f} MB.")
    return edit


def main(phone_photos: int = 100) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cars = [file.copy_into(folder) for file in sorted(SAMPLES.glob("*_car*.jpg"))]
        few = on_the_page(fill(folder / "10", 10, cars))[1]
        measure(fill(folder / "100", 100, cars), "100 photos")
        many = measure(fill(folder / "1000", 1000, cars), "1,000 photos", 1.8)
        show([Row("an edit in a table of 1,000", many, "in a table of 10", few)])
        (large := folder / "large.jpg").write_bytes(large_scene())
        measure(fill(folder / "large", phone_photos, [large]), f"{phone_photos:,} of 12 megapixels")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
