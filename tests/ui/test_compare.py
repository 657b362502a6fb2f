from playwright.sync_api import expect


def test_compare_measures_the_tables_and_judges_the_claims(page):
    page.goto("/compare?seeds=10")
    expect(page.get_by_text("was chosen because it fits")).to_be_visible()
    page.get_by_text("As a table").click()
    expect(page.get_by_role("row").filter(has_text="paper, value")).to_contain_text("100%, 6")
    expect(page.get_by_role("row").filter(has_text="classic")).to_contain_text("never")
    expect(page.get_by_role("row").filter(has_text="cutwise")).to_contain_text("100%, ")
    claim = page.locator("p", has_text="The conventional rule cannot learn parity")
    expect(claim).to_contain_text("Not borne out")
    with page.expect_download() as download:
        page.get_by_role("button", name="Every run").click()
    runs = download.value.path().read_text("utf-8-sig").splitlines()
    assert len(runs) == 1 + 6 * 3 * 10 and runs[2] == "classic,XOR,XOR,1,"

    page.get_by_text("Switches", exact=True).click()
    expect(page.locator("p", has_text="faster with dynamic rates")).to_contain_text("Borne out")
    page.get_by_text("Rate and momentum").click()
    expect(page.locator(".heatmaplayer image")).to_be_visible()


def test_on_a_phone_each_chart_has_the_whole_width(new_page):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto("/compare?seeds=10")
    charts = page.get_by_test_id("stPlotlyChart")
    expect(charts).to_have_count(3)
    expect(charts.last).to_contain_text("conventional, value")
    assert all(chart.bounding_box()["width"] > 330 for chart in charts.all())
