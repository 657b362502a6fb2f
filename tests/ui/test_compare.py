from playwright.sync_api import expect


def test_compare_measures_the_tables_and_judges_the_claims(page):
    page.goto("/compare?seeds=10")
    expect(page.get_by_role("row").filter(has_text="classic")).to_contain_text("never")
    expect(page.get_by_role("row").filter(has_text="cutwise")).to_contain_text("100%, ")
    claim = page.locator("p", has_text="The conventional rule cannot learn parity")
    expect(claim).to_contain_text("Not borne out")
    with page.expect_download() as download:
        page.get_by_role("button", name="Every run").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 1 + 4 * 3 * 10

    page.get_by_text("Switches", exact=True).click()
    expect(page.locator("p", has_text="faster with momentum")).to_contain_text("Borne out")
    page.get_by_text("Rate and momentum").click()
    expect(page.locator(".heatmaplayer image")).to_be_visible()
