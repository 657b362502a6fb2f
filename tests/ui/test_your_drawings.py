from playwright.sync_api import expect

from tests.ui.menu import go_to

SEVEN = [[(70, 40), (180, 40), (110, 210)]]
CROSS = [[(40, 40), (200, 200)], [(200, 40), (40, 200)]]
BOX = [[(40, 40), (200, 40), (200, 200), (40, 200), (40, 40)]]


def answer(page, whose):
    return page.locator(f".st-key-{whose}-answer").get_by_role("heading").locator("code")


def draw(page, drawing):
    pad = page.get_by_label("Drawing pad").bounding_box()
    for first, *rest in drawing:
        page.mouse.move(pad["x"] + first[0], pad["y"] + first[1])
        page.mouse.down()
        for x, y in rest:
            page.mouse.move(pad["x"] + x, pad["y"] + y, steps=3)
        page.mouse.up()


def add(page, drawing, name):
    draw(page, drawing)
    page.get_by_label("Its class").fill(name)
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_text(f"{name} (1)")).to_be_visible()
    expect(page.get_by_label("Drawing pad").locator("path")).to_have_attribute("d", "")


def test_a_finger_draws_and_the_plate_somas_answer(new_page):
    page = new_page(has_touch=True, viewport={"width": 400, "height": 800})
    page.goto("/your_drawings")
    expect(answer(page, "shipped")).to_have_text("2")
    pad, screen = (
        page.get_by_label("Drawing pad").bounding_box(),
        page.context.new_cdp_session(page),
    )
    for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), SEVEN[0], strict=True):
        finger = {"x": pad["x"] + x, "y": pad["y"] + y}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(answer(page, "shipped")).to_have_text("7")
    expect(page.get_by_text("4. Contour")).to_be_visible()


def test_own_classes_are_learned_kept_saved_and_opened(page, new_page):
    page.goto("/your_drawings")
    expect(answer(page, "shipped")).to_have_text("2")
    add(page, CROSS, "*cross*")
    add(page, BOX, "상자")
    expect(page.locator(".player[data-frame]")).to_be_visible()
    draw(page, [[(60, 50), (190, 210)], [(180, 60), (50, 190)]])
    expect(answer(page, "your")).to_have_text("*cross*")

    go_to(page, "Your table")
    expect(page.get_by_text("Upload a CSV")).to_be_visible()
    go_to(page, "Your drawings")
    expect(answer(page, "your")).to_have_text("*cross*")
    with page.expect_download() as started:
        page.get_by_role("button", name="Save your model").click()

    other = new_page()
    other.goto("/your_drawings")
    expect(other.get_by_text("Not trained yet")).to_be_visible()
    other.locator("input[type=file]").set_input_files(started.value.path())
    draw(other, BOX)
    expect(answer(other, "your")).to_have_text("상자")
