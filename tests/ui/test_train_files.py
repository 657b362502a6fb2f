"""Runs that play without a server: a page, the lessons' site, a notebook's output and a video."""

import re

import cv2
import numpy as np
from playwright.sync_api import expect
from typer.testing import CliRunner

from efslp import FuzzyPerceptron, watch
from efslp.cli import app
from efslp.datasets import logic
from efslp.player.lessons.texts import LESSONS
from tests.ui.train_page import button, canvas, download, verdicts


def opened(page, path):
    """Open a file, and return the list to which its requests for anything else are added."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    requests.remove(path.as_uri())
    return requests


def test_trains_download_plays_from_disk(new_page, tmp_path):
    page, offline = new_page(), new_page(offline=True)
    page.goto("/?lesson=2")
    ending = verdicts(page)
    (tmp_path / "run.html").write_bytes(download(page, "This run (HTML)"))
    requests = opened(offline, tmp_path / "run.html")
    expect(offline.locator(".clock")).to_have_text(re.compile("[Ee]poch"))  # It moves by itself.
    assert verdicts(offline) == ending
    offline.get_by_role("slider", name="Frame").fill("7")
    offline.keyboard.press("ArrowRight")
    expect(offline.locator(".clock")).to_have_text("End of epoch 2")
    canvas(offline, "Decision surface").first.hover()
    expect(offline.locator(".tip")).to_contain_text("answers")
    expect(offline.locator(".settings")).to_contain_text("Rule paper, one layer, weights 0 to 1")
    assert not requests


def test_names_stay_text_in_a_notebook(page, tmp_path):
    names = ["</script><script>window.ran = 1</script>", '"><img src=x onerror="window.ran = 1">']
    xor = logic.xor()
    run = watch(
        FuzzyPerceptron(), xor.inputs, np.array(names)[xor.classes], input_names=["<!--", "$x"]
    )
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{run._repr_html_()}")
    requests = opened(page, tmp_path / "notebook.html")
    frame = page.frame_locator("iframe")
    assert "Converged" in verdicts(frame)[0]
    canvas(frame, "Decision surface").hover()
    tip = frame.locator(".tip").inner_text()
    assert tip.startswith("<!-- ") and any(name in tip for name in names)
    assert not requests and not any(each.evaluate("window.ran") for each in page.frames)


def test_a_video_shows_the_run_moving(page, tmp_path):
    xor = logic.xor()
    watch(FuzzyPerceptron("paper"), xor.inputs, xor.classes).save(tmp_path / "run.html")
    opened(page, tmp_path / "run.html")
    page.get_by_role("combobox", name="Speed").select_option("4")
    with page.expect_download() as started:
        button(page, "Video").click()
    started.value.save_as(path := tmp_path / started.value.suggested_filename)
    video, frames = cv2.VideoCapture(str(path)), []
    while (frame := video.read()[1]) is not None:
        frames.append(frame[::4, ::4].astype(int))
    assert len(frames) > 3 and frames[0].shape[1] > 300
    assert (abs(frames[-1] - frames[0]) > 40).mean() > 0.02


def test_the_lessons_make_a_site(page, tmp_path):
    site = tmp_path / "course" / "site"
    assert CliRunner().invoke(app, ["lessons", str(site)]).exit_code == 0
    assert max(file.stat().st_size for file in site.iterdir()) < 5_000_000
    requests = opened(page, site / "index.html")
    page.get_by_role("link", name=LESSONS[1].title).click()
    for number, lesson in LESSONS.items():
        expect(page.get_by_text(lesson.text)).to_be_visible()
        assert re.search("Converged|Finished", verdicts(page)[-1])
        expect(canvas(page, "Plate")).to_have_count(2 * (number == 4))
        page.get_by_role("link", name="Next" if number < len(LESSONS) else "All lessons").click()
    assert all(url.startswith((site.as_uri(), "data:")) for url in requests)


def test_the_lessons_leave_someone_elses_index_alone(tmp_path):
    (tmp_path / "index.html").write_text("My course")
    result = CliRunner().invoke(app, ["lessons", str(tmp_path)])
    assert result.exit_code == 1 and "another folder" in result.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My course"]
