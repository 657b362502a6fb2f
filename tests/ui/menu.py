"""Change page as a visitor does, without a reload."""


def go_to(page, title):
    if title.startswith("Your "):
        page.get_by_role("button", name="Your data").click()
        page.get_by_role("menuitem", name=title).click()
    else:
        page.get_by_test_id("stTopNav").get_by_role("link", name=title).click()
