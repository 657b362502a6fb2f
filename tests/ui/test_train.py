import csv
import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from efslp import FuzzyPerceptron
from efslp.datasets.plate_digits import load_plate_digits
from tests.ui.train_page import (
    ENDLESS,
    XOR,
    button,
    canvas,
    download,
    lesson,
    new_run,
    pixels,
    verdicts,
)


def test_xor_plays_steps_and_says_why_it_stopped(page):
    page.goto(XOR)
    clock = page.locator(".clock")
    expect(clock).to_have_text(re.compile("[Ee]poch"))  # It moves by itself.
    page.keyboard.press("Home")
    expect(clock).to_have_text("Initial weights")
    panels = ("Weights", "Decision surface", "Outputs", "Activation error")
    first = [pixels(page, title) for title in panels]
    page.keyboard.press("ArrowRight")
    button(page, "Step forward").click()
    expect(clock).to_have_text("Epoch 1, pattern 2 of 4")
    assert all(pixels(page, title) != old for title, old in zip(panels, first, strict=True))
    page.keyboard.press("ArrowLeft")
    expect(clock).to_have_text("Epoch 1, pattern 1 of 4")
    page.get_by_role("slider", name="Frame").fill("8")
    expect(clock).to_have_text("End of epoch 2")

    page.get_by_role("combobox", name="Speed").select_option("4")
    clock.click()
    page.keyboard.press(" ")
    expect(page.locator(".verdict")).to_contain_text("Converged after 22 epochs")
    expect(page.locator(".verdict")).to_contain_text("Accuracy 100%")
    canvas(page, "Outputs").hover()
    expect(page.locator(".tip")).to_contain_text("Input 01: target 1, output")

    history = list(csv.DictReader(io.StringIO(download(page, "History (CSV)").decode("utf-8-sig"))))
    assert [row["epoch"] for row in history] == [str(n) for n in range(1, 23)]
    assert float(history[-1]["activation_error"]) <= 0.09
    net = FuzzyPerceptron.load(download(page, "Model"))
    assert list(net.predict([[0, 0], [0, 1], [1, 0], [1, 1]])) == list("0110")
    figures = Image.open(io.BytesIO(download(page, "PNG")))
    assert figures.width > 2000 and len(figures.getcolors(2**24)) > 100


def test_each_lesson_ends_as_its_text_says_and_fits_a_projector(new_page):
    page = new_page(viewport={"width": 1366, "height": 640})
    page.goto(XOR)
    endings = [
        ["Converged"],
        ["classic: Did not converge", "paper: Converged"],
        ["conventional: Converged", "paper: Converged"],
        ["weights -0.01 to 0.01: Converged", "weights 0 to 1: Converged"],
        ["Finished the planned 50"],
        ["one layer: Did not converge", "hidden 16: Converged"],
    ]
    for number, expected in enumerate(endings, 1):
        lesson(page, number)
        for verdict, words in zip(verdicts(page), expected, strict=True):
            assert words in verdict
        for figure in page.locator(".player figure").all():
            expect(figure).to_be_in_viewport(ratio=1)
        main = page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollHeight <= main.clientHeight"), number


def test_a_link_a_reload_and_a_change_of_page_keep_the_run(page):
    page.goto(XOR + "&momentum=0.5&seed=7")
    lesson(page, 3)
    with new_run(page):
        page.get_by_role("spinbutton", name="Momentum of the second racer").fill("1.4")
        page.keyboard.press("Enter")
    ending = verdicts(page)
    assert "Diverged after" in ending[1] and "last finite weights" in ending[1]
    link, history = page.url, download(page, "History (CSV)")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Inside a soma").click()
    expect(page.locator(".player")).to_have_count(0)
    page.get_by_role("link", name="Train").click()
    assert verdicts(page) == ending
    expect(page).to_have_url(link)
    page.reload()  # a new session, with only the link to go by
    assert verdicts(page) == ending
    assert download(page, "History (CSV)") == history


def test_a_lesson_resets_even_a_greyed_out_setting_and_back_undoes_it(page):
    page.goto(XOR + "&momentum=0.3")
    lesson(page, 1)
    lesson(page, 3)
    with new_run(page):
        page.get_by_role("combobox", name="Rule").first.click()
        page.get_by_role("option", name="paper").click()
    momentum = page.get_by_role("spinbutton", name="Momentum", exact=True)
    expect(momentum).to_have_value("0.75")
    for _ in range(3):
        with new_run(page):
            page.go_back()
    expect(momentum).to_have_value("0.3")


def test_stop_keeps_the_model_and_others_train_meanwhile(new_page):
    page, other = new_page(), new_page()
    page.goto(ENDLESS)
    stop = page.get_by_role("button", name="Stop at epoch")
    expect(stop).to_be_visible()
    other.goto(XOR)
    assert "Converged after 22 epochs" in verdicts(other)[0]
    stop.click()
    expect(page.locator(".verdict")).to_contain_text("Stopped after")
    epochs = re.search(r"after ([\d,]+)", page.locator(".verdict").inner_text())[1]
    net = FuzzyPerceptron.load(download(page, "Model"))
    assert (net.stop_reason_, f"{net.n_epochs_:,}") == ("stopped", epochs)
    assert len(net.predict(load_plate_digits()[0][:5])) == 5


def test_a_change_made_just_as_the_player_asks_for_frames_is_not_lost(page):
    page.goto(ENDLESS)
    expect(page.locator(".player[data-frame]")).to_be_visible()
    page.get_by_role("button", name="Stop at epoch").evaluate("""stop => {
        let count = 0;
        const replies = new MutationObserver(() => {
            if (++count < 8) return;  // until requests and replies alternate steadily
            replies.disconnect();
            document.querySelector(".st-key-train-race input").click();
        });
        replies.observe(stop, { childList: true });
    }""")
    expect(page.locator(".lane")).to_have_count(2)


def test_clicks_edit_a_truth_table_and_place_points(page):
    page.goto("/?data=Truth+table&rule=classic&rate=0.5&ones2=01-10-11&epochs=20")
    assert "Converged" in verdicts(page)[0]
    table = canvas(page, "Outputs")
    with new_run(page):  # The last row makes OR into XOR.
        table.click(position={"x": 60, "y": table.bounding_box()["height"] - 12})
    assert "Did not converge" in verdicts(page)[0]
    expect(page).to_have_url(re.compile("ones2=01-10&"))

    page.goto("/?data=Your+points&points=1010A-9090A&competing=true&rate=0.5&epochs=30")
    verdicts(page)
    page.get_by_role("radio", name="B", exact=True).click()
    with new_run(page):
        canvas(page, "Decision surface").click()
    expect(page).to_have_url(re.compile(r"points=1010A-9090A-[45]\d[45]\dB"))
    verdicts(page)
    net = FuzzyPerceptron.load(download(page, "Model"))
    assert list(net.predict(np.array([[0.1, 0.1], [0.48, 0.45], [0.9, 0.9]]))) == list("ABA")


def test_a_hand_edited_link_cannot_pass_the_limits(page):
    page.goto("/?data=Parity&bits=40&epochs=99999999999&hidden=9999&rate=nan&seed=-1&rule=<b>")
    expect(page.get_by_test_id("stToast")).to_contain_text("bits, epochs, hidden, rate, rule, seed")
    assert "Converged" in verdicts(page)[0]
    expect(page.get_by_role("spinbutton", name="Epoch limit")).to_have_value("1000")
    expect(page.get_by_text("8 patterns")).to_be_visible()


def test_a_phone_in_the_dark_shows_the_player_first(new_page):
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.goto(XOR)
    verdicts(page)
    expect(canvas(page, "Weights")).to_be_in_viewport()
    for figure in page.locator(".player figure").all():
        figure.scroll_into_view_if_needed()
        assert 280 < figure.bounding_box()["width"] < 390
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
