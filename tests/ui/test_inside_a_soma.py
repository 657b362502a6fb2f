from playwright.sync_api import expect


def formula(page, text):
    return page.locator(".katex annotation", has_text=text)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_the_papers_step_is_worked_out_under_both_readings(page):
    page.goto("/inside_a_soma")
    expect(formula(page, "E &= T - O")).to_contain_text(r"1 - 0.515 = \mathbf{0.485}")
    expect(page.get_by_role("img", name="Diagram of the soma")).to_contain_text("O = 0.515")
    expect(formula(page, "g_k &=")).to_contain_text(r"0.485 \cdot 0.2 \cdot 0.1 = 0.00485")
    choose(page, "Factor", "value")
    expect(formula(page, "g_k &=")).to_contain_text(r"0.485 \cdot 0.2 \cdot 0.75 = 0.036")

    page.goto("/inside_a_soma?rule=conventional")  # A pasted link replaces the tab's values.
    expect(formula(page, r"\Delta w_1")).to_contain_text("= 0.00435")
    choose(page, "Rule", "classic")
    page.get_by_role("spinbutton", name="Weight w₃").fill("-3")
    page.keyboard.press("Enter")
    expect(formula(page, r"\mathrm{net} &=")).to_contain_text("= -2.2")
    expect(formula(page, r"\Delta w_1")).to_contain_text(r"0.5 \cdot 1 \cdot 0.7 = 0.35")
    expect(page.get_by_role("slider", name="Weight w₃")).to_have_value("-3")
    expect(page.locator(".katex-error")).to_have_count(0)


def test_a_step_lowers_the_error_and_no_formula_covers_another(page):
    page.goto("/inside_a_soma?rule=cutwise")
    error = formula(page, "E &= T - O")
    expect(error).to_contain_text(r"1 - 0.58 = \mathbf{0.42}")
    expect(formula(page, r"\Delta u_3")).to_be_attached()
    fits = """() => [...document.querySelectorAll('.st-key-soma-board p:has(.katex)')]
        .every(p => p.scrollWidth <= p.clientWidth)"""
    for width in (1024, 820, 390, 1366):
        page.set_viewport_size({"width": width, "height": 640})
        page.wait_for_function(fits)

    page.get_by_role("button", name="Apply the step").click()
    expect(error).to_contain_text(r"\mathbf{0.34}")
    page.reload()  # The weights and the count table are in the link.
    expect(error).to_contain_text(r"\mathbf{0.34}")
    page.get_by_role("slider", name="Membership m₁").press("ArrowRight")
    expect(formula(page, r"\le m_1")).to_contain_text("0.21 - 0 = 0.21")
    page.get_by_role("button", name="Reset").click()
    expect(error).to_contain_text(r"\mathbf{0.42}")
