"""Train under a quick hand, and what it shows against what it saves."""

import csv
import io
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.ui.train_page import ENDLESS, XOR, button, canvas, download, lesson, new_run, verdicts

# Keeps the server's messages back, and then hands them all over in one instant.
HOLD_REPLIES = """
const listen = WebSocket.prototype.addEventListener;
window.held = null;
WebSocket.prototype.addEventListener = function (type, handle, ...rest) {
  const gate = (event) => (window.held ? window.held.push(() => handle(event)) : handle(event));
  return listen.call(this, type, type === "message" ? gate : handle, ...rest);
};
window.release = () => { const all = window.held; window.held = null; all.forEach((f) => f()); };
"""
# Notes each cleanup function that a component gives Streamlit, which may call it at any time.
NOTE_CLEANUPS = """
const makeUrl = URL.createObjectURL;
window.cleanups = [];
URL.createObjectURL = (blob) => {
  if (blob.type !== "text/javascript") return makeUrl(blob);
  const code = `import run from "${makeUrl(blob)}";
    export default (host) => { const end = run(host); window.cleanups.push(end); return end; };`;
  return makeUrl(new Blob([code], { type: "text/javascript" }));
};
"""


def choose_data(page, name):
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name=name, exact=True).click()


def test_the_player_outlives_a_reply_that_overtakes_another(page):
    page.add_init_script(NOTE_CLEANUPS)
    page.goto(ENDLESS)
    expect(page.get_by_role("button", name="Stop at epoch")).to_be_visible()
    assert page.evaluate("cleanups.map((end) => end?.()).length") > 0
    with new_run(page):
        choose_data(page, "Parity")
    expect(canvas(page, "Outputs")).to_be_visible()
    assert "Converged" in verdicts(page)[0]


def test_each_quick_click_places_one_point(page):
    page.goto("/?data=Your+points&points=1010A")
    verdicts(page)
    box, gaps = (
        canvas(page, "Decision surface").bounding_box(),
        [0, 50, 150, 200, 300, 400, 500] * 2,
    )
    for i, gap in enumerate(gaps):
        page.mouse.click(box["x"] + box["width"] * (0.3 + i / 30), box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)
    expect(page).to_have_url(re.compile(rf"points=1010A(-\d{{4}}A){{{len(gaps)}}}$"))
    verdicts(page)
    points = parse_qs(urlsplit(page.url).query)["points"][0].split("-")
    assert points == sorted(set(points)) and len(points) == 1 + len(gaps)


def test_clicks_made_before_the_server_answers_all_count(page):
    page.add_init_script(HOLD_REPLIES)
    page.goto("/?data=Truth+table&inputs=3&ones3=&epochs=5")
    verdicts(page)
    box = canvas(page, "Outputs").bounding_box()
    page.evaluate("held = []")
    rows = []
    for share in (0.3, 0.5, 0.7):
        page.mouse.click(box["x"] + 60, box["y"] + share * box["height"])
        rows.append(re.search("Input ([01]+)", page.locator(".tip").inner_text())[1])
        page.wait_for_function("held.length > 0")
    page.evaluate("release()")
    expect(page).to_have_url(re.compile(f"ones3={'-'.join(rows)}&"))


@pytest.mark.parametrize(
    ("link", "chart", "series", "column", "scale"),
    [
        ("/?data=Parity&rate=0.1&momentum=0.5&epochs=60", "Rates", "η", "learning_rate", 1),
        ("/?competing=true&epochs=3", "Accuracy", "Training", "accuracy", 100),
    ],
)
def test_pointing_gives_the_figures_of_the_history(page, link, chart, series, column, scale):
    page.goto(link)
    verdicts(page)
    figure, shown = canvas(page, chart), {}
    width = figure.bounding_box()["width"]
    for x in (*range(40, int(width), 16), width - 2):
        figure.hover(position={"x": x, "y": 20})
        tip = page.locator(".tip").inner_text()
        shown[re.search(r"Epoch (\S+)", tip)[1]] = float(re.search(rf"{series}: ([\d.]+)", tip)[1])
    rows = list(csv.DictReader(io.StringIO(download(page, "History (CSV)").decode("utf-8-sig"))))
    saved = {row["epoch"]: scale * float(row[column]) for row in rows if row["epoch"] in shown}
    assert rows[-1]["epoch"] in saved
    assert {epoch: shown[epoch] for epoch in saved} == pytest.approx(saved, rel=0.01)


def test_the_keys_work_after_typing_a_number_or_choosing_a_speed(page):
    page.goto(XOR)
    clock, seed = page.locator(".clock"), page.get_by_role("spinbutton", name="Seed")
    verdicts(page)
    with new_run(page):
        seed.click()
        for key in ("Control+a", "2", "ArrowLeft", "1", "Enter"):  # The arrow is still the field's.
            page.keyboard.press(key)
    expect(seed).to_have_value("12")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(clock).to_have_text("Epoch 1, pattern 1 of 4")

    speed = page.get_by_role("combobox", name="Speed")
    speed.focus()
    speed.select_option("0.1")
    page.keyboard.press("ArrowRight")
    expect(clock).to_have_text("Epoch 1, pattern 2 of 4")
    page.keyboard.press(" ")
    expect(button(page, "Pause")).to_be_visible()
    expect(speed).to_have_value("0.1")


def test_the_active_lesson_resets_and_plays_again(page):
    page.goto("/?lesson=2&seed=5")
    verdicts(page)
    lesson(page, 2)
    expect(page).to_have_url(re.compile(r"\?lesson=2$"))
    verdicts(page)
    with new_run(page):
        page.locator(".st-key-train-lesson-2 button").dblclick()
    expect(button(page, "Pause")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?lesson=2$"))
