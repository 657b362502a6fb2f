"""Each page opens from a cold link, on a result. `.ci/check-wheel` runs this on an install too."""

import pytest
from playwright.sync_api import expect

SIGNS_OF_LIFE = {
    "": ".player[data-frame]",
    "the_paper": "[data-testid=stPlotlyChart]",
    "inside_a_soma": ".katex",
    "compare": "[data-testid=stPlotlyChart]",
    "read_a_plate": ".plate-text",
    "smoothing": ".answer",
    "your_table": ".player[data-frame]",
    "your_drawings": ".st-key-shipped-answer code",
    "your_plates": "button:has-text('dotted plates')",
}


@pytest.mark.parametrize(("path", "sign"), SIGNS_OF_LIFE.items())
def test_the_page_opens(page, path, sign):
    page.goto(f"/{path}")
    expect(page.locator(sign).first).to_be_visible()
    menus = page.get_by_test_id("stTopNavSection").filter(visible=True)
    expect(menus).to_have_text(["Your data"])
