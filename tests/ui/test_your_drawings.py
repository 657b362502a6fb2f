from playwright.sync_api import expect

from efslp import drawings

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
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("button", name=f"Undo: add to {name}")).to_be_visible()
    expect(page.get_by_label("Drawing pad").locator("path")).to_have_attribute("d", "")


def touch(screen, points):
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def saved(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Save your model").click()
    return started.value.path()


def test_on_a_phone_a_finger_draws_on_the_pad_and_scrolls_beside_it(new_page):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 640})
    page.goto("/your_drawings")
    expect(answer(page, "shipped")).to_have_text("2")
    pad, screen = page.get_by_label("Drawing pad"), page.context.new_cdp_session(page)
    place = pad.bounding_box()
    touch(screen, [(place["x"] + x, place["y"] + y) for x, y in reversed(SEVEN[0])])
    expect(answer(page, "shipped")).to_have_text("7")
    expect(answer(page, "shipped")).to_be_in_viewport(ratio=1)
    assert pad.bounding_box() == place

    stroke = pad.locator("path").get_attribute("d")
    touch(screen, [(200, y) for y in range(560, 200, -40)])
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 100")
    expect(pad.locator("path")).to_have_attribute("d", stroke)


def test_classes_are_learned_kept_and_removed_one_at_a_time(page):
    page.goto("/your_drawings")
    expect(answer(page, "shipped")).to_have_text("2")
    add(page, CROSS, "*cross*")
    add(page, BOX, "상자")
    add(page, CROSS, "*cross*")
    draw(page, [[(60, 50), (190, 210)], [(180, 60), (50, 190)]])
    expect(answer(page, "your")).to_have_text("*cross*")
    page.reload()
    expect(answer(page, "your")).to_have_text("*cross*")

    # The second click comes after the page has answered the first, and is still a double click.
    remove = page.get_by_role("button", name="Remove").first
    remove.click()
    expect(page.get_by_text("*cross* (1)")).to_be_visible()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Undo: remove").click()
    expect(page.get_by_text("*cross* (2)")).to_be_visible()
    expect(page.get_by_text("상자 (1)")).to_be_visible()


def test_an_opened_model_learns_a_new_class_and_keeps_its_own(page, tmp_path):
    old = drawings.new_network().fit(*drawings.training_set({"cross": [CROSS], "box": [BOX]}))
    old.save(tmp_path / "old.safetensors")
    (tmp_path / "notes.txt").write_text("no model")
    page.goto("/your_drawings")
    yours, opener = page.locator(".st-key-your-answer"), page.locator("input[type=file]")
    opener.set_input_files(tmp_path / "old.safetensors")
    expect(yours).to_contain_text("old.safetensors")
    opener.set_input_files(tmp_path / "notes.txt")
    expect(page.get_by_test_id("stAlert").filter(has_text="notes.txt")).to_be_visible()
    assert saved(page).read_bytes() == drawings.load_network(old.to_bytes()).to_bytes()

    add(page, SEVEN, "seven")
    draw(page, SEVEN)
    expect(answer(page, "your")).to_have_text("seven")
    expect(yours).to_contain_text("old.safetensors and 1 drawing")
    new = drawings.load_network(saved(page).read_bytes())
    shapes = {"cross": CROSS, "box": BOX, "seven": SEVEN}
    assert [drawings.answers(new, shape)[0][0] for shape in shapes.values()] == list(shapes)

    page.get_by_role("button", name="Close").click()
    expect(yours).to_contain_text("It needs two classes")
    page.get_by_role("button", name="Undo: close").click()
    expect(answer(page, "your")).to_have_text("seven")
