from playwright.sync_api import expect


def formula(page, text):
    return page.locator(".katex annotation", has_text=text)


def test_a_step_is_worked_out_and_lowers_the_error(page):
    page.goto("/inside_a_soma")
    error = formula(page, "E &= T - O")
    expect(error).to_contain_text(r"1 - 0.58 = \mathbf{0.42}")
    expect(formula(page, r"\Delta w_1")).to_contain_text("= 0.146")
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")

    page.get_by_role("button", name="Apply the step").click()
    expect(error).to_contain_text(r"\mathbf{0.34}")
    page.reload()  # The weights and the count table are in the link.
    expect(error).to_contain_text(r"\mathbf{0.34}")
    page.get_by_role("slider", name="Membership m₁").press("ArrowRight")
    expect(formula(page, r"\le m_1")).to_contain_text("0.21 - 0 = 0.21")

    page.get_by_role("button", name="Reset").click()
    expect(error).to_contain_text(r"\mathbf{0.42}")
    page.get_by_role("combobox").click()
    page.get_by_role("option", name="paper").click()
    expect(error).to_contain_text(r"1 - 0.515 = \mathbf{0.485}")
    page.reload()
    expect(error).to_contain_text(r"\mathbf{0.485}")
    expect(page.locator(".katex-error")).to_have_count(0)
