"""How fast Train answers: to one user in Chromium, and to a class of thirty at once. Linux only."""

import asyncio
import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import websockets
from playwright.sync_api import Page, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ENDLESS = "rule=conventional&weights=0+to+1&epochs=1000000"
RUNS = {"digits": "", "digits race": "lesson=4", "spiral": "lesson=5", "million epochs": ENDLESS}

# From the next Enter key, the times at which the new run shows its frames, for three seconds.
_WATCH = """player => {
  const old = player.dataset.run, times = new Map();
  window.watched = new Promise(done => document.addEventListener("keydown", () => {
    const start = performance.now();
    new MutationObserver(() => {
      const { run, frame } = player.dataset;
      if (run === old || frame === "0" || times.has(frame)) return;
      times.set(frame, performance.now() - start);
    }).observe(player, { attributes: true });
    setTimeout(() => done([...times.values()]), 3000);
  }, { once: true, capture: true }));
}"""


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """The address and process id of a fresh dashboard."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", "from efslp.cli import app; app()", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"127.0.0.1:{port}", server.pid
        finally:
            server.terminate()


def change_seed(page: Page, seed: int) -> tuple[float, float]:
    """The seconds to the first moving frame, and the frames a second after it."""
    page.get_by_role("spinbutton", name="Seed").fill(str(seed))
    page.locator(".player[data-frame]").evaluate(_WATCH)
    page.keyboard.press("Enter")
    times = page.evaluate("watched")
    return times[0] / 1000, 1000 * (len(times) - 1) / (times[-1] - times[0])


async def student(address: str, link: str, seconds: float = 600) -> tuple[float, float]:
    """Pull frames as the player does. Returns the seconds to the first frames and to the last."""
    start, arrivals, ask = time.monotonic(), [], BackMsg()
    ask.rerun_script.query_string = link
    async with websockets.connect(
        f"ws://{address}/_stcore/stream", max_size=None, proxy=None
    ) as tab:
        await tab.send(ask.SerializeToString())
        async for message in tab:
            delta = ForwardMsg.FromString(message).delta
            if delta.new_element.HasField("exception"):
                raise RuntimeError(delta.new_element.exception.message)
            if not (player := delta.new_element.bidi_component).id:
                continue
            arrivals.append(time.monotonic() - start)
            reply = json.loads(player.json)
            have = reply["first"] + len(reply["moments"])
            if arrivals[-1] > seconds or (have == reply["length"] and not reply["training"]):
                break
            request = {"run": reply["run"], "have": have, "ticket": len(arrivals)}
            ask.rerun_script.fragment_id = delta.fragment_id
            widgets = ask.rerun_script.widget_states.widgets
            del widgets[:]
            widgets.add(id=player.id, json_value=json.dumps({"request": request}))
            await tab.send(ask.SerializeToString())
    return arrivals[0], arrivals[-1]


async def classroom(address: str) -> list[tuple[float, float]]:
    endless = student(address, ENDLESS, seconds=20)
    others = [student(address, f"seed={seed}") for seed in range(29)]
    return (await asyncio.gather(endless, *others))[1:]


def main() -> None:
    with serving() as (address, pid):
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            for name, link in RUNS.items():
                page.goto(f"http://{address}/?{link}")
                page.get_by_role("combobox", name="Speed").select_option("2")
                waits, rates = zip(*(change_seed(page, seed) for seed in (1, 2, 3)), strict=True)
                print(
                    f"{name}: first frame {median(waits):.2f} s, {median(rates):.0f} frames/s at 2x"
                )
        firsts, lasts = zip(*asyncio.run(classroom(address)), strict=True)
        peak = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
        print(
            f"class of 30: all begun in {max(firsts):.1f} s, done in {max(lasts):.0f} s, {peak} MB"
        )
