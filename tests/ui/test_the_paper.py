from playwright.sync_api import expect

from tests.ui.menu import go_to


def test_each_figure_answers_to_the_hand_and_a_link_opens_its_run(page):
    page.goto("/?data=Parity")  # A link must win over what Train was left on.
    expect(page.get_by_role("combobox", name="Data")).to_have_value("Parity")
    go_to(page, "The paper")

    def section(number):
        return page.locator(f".st-key-section-{number}")

    expect(section(1)).to_contain_text("3 of 4 patterns are right")
    expect(section(3)).to_contain_text("4 of 4 patterns are right")
    section(3).get_by_role("slider", name="Lower's weight").press("End")
    expect(section(3)).to_contain_text("3 of 4 patterns are right")
    section(2).get_by_role("slider").first.press("ArrowRight")
    expect(section(2)).to_contain_text("= 0.25")
    expect(section(4)).to_contain_text("9.2 times")  # 0.1 over the sigmoid's slope at 4.5

    for number, key in ((5, "Home"), (6, "End")):  # no momentum; a loose activation criterion
        outcome = section(number).get_by_text("converges in").first
        before = outcome.inner_text()
        section(number).get_by_role("slider").first.press(key)
        expect(outcome).not_to_have_text(before)

    expect(section(7).get_by_test_id("stMetricValue")).to_contain_text("3108")
    section(7).get_by_role("slider").press("Home")
    expect(section(7).get_by_test_id("stMetricValue")).not_to_contain_text("3108")
    expect(page.get_by_text("The classic perceptron cannot learn XOR.")).to_be_visible()

    page.get_by_role("link", name="Watch one soma learn XOR").click()
    expect(page.get_by_role("combobox", name="Data")).to_have_value("XOR")
