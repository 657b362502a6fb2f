import pytest
from playwright.sync_api import expect

from efslp.tables.model import TableModel
from efslp.tables.reading import read_table
from efslp.tables.task import prepare
from tests.ui.menu import go_to

LIVE = "![x](http://127.0.0.1/live.png) <b>a</b>"
ROWS = "".join(f"{i},5;{'long' if i % 3 else ''};cat\n{i + 30};short;=dog\n" for i in range(20))
PETS = f"Größen\n\n{LIVE};coat;kind\n{ROWS}".encode("cp1252")


def upload(page, key, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(f".st-key-{key}-box input[type=file]").set_input_files(file)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


@pytest.fixture
def page(page):
    page.goto("/your_table")
    expect(page.locator(".player[data-frame]")).to_be_visible()
    return page


def test_it_opens_on_iris_and_shows_the_fuzzy_sets(page):
    page.get_by_role("button", name="Skip to the end").click()
    expect(page.locator(".verdict")).to_contain_text("held out")
    open_tab(page, "How the columns are fuzzified")
    expect(page.locator(".js-plotly-plot")).to_contain_text("set 4/4")


def test_training_goes_on_behind_another_tab(page):
    open_tab(page, "Predictions and model")
    page.get_by_role("combobox", name="Table").click()
    page.get_by_role("option", name="wine").click()
    expect(page.get_by_text("of 36 held-out rows")).to_be_visible()
    open_tab(page, "Training")
    page.get_by_role("button", name="Skip to the end").click()
    expect(page.locator(".verdict")).to_contain_text("Finished")


def test_an_upload_gives_pythons_model_and_outlasts_a_change_of_page(page):
    task = prepare(read_table(PETS))
    model = TableModel.train(task)
    upload(page, "table-upload", "**pets**.csv", PETS)
    expect(page.get_by_text("The table starts in row 3")).to_be_visible()
    open_tab(page, "How the columns are fuzzified")
    expect(page.locator(".js-plotly-plot")).to_contain_text(LIVE)
    open_tab(page, "Predictions and model")
    expect(page.get_by_text("100.0% of 8 held-out rows")).to_be_visible()
    assert download(page, "Predictions") == model.predict(task.table).to_csv(task.parts)

    go_to(page, "Your drawings")
    expect(page.get_by_text("Draw here")).to_be_visible()
    go_to(page, "Your table")
    expect(page.get_by_role("button", name="Remove **pets**.csv")).to_be_visible()
    open_tab(page, "Predictions and model")
    saved = TableModel.load(download(page, "Model"))
    assert saved.columns == model.columns
    assert saved.net.network_.weights.tolist() == model.net.network_.weights.tolist()
    expect(page.locator("img[src*=live]")).to_have_count(0)


def test_a_wrong_label_is_explained_and_another_can_be_chosen(page):
    upload(page, "table-upload", "a.csv", b"kind,size\ncat,1\ndog,5\ncat,2\ndog,6\n")
    expect(page.get_by_role("alert")).to_contain_text("4 different values in 4 rows")
    page.get_by_role("combobox", name="Label").click()
    page.get_by_role("option", name="kind").click()
    expect(page.get_by_text("100.0% of 4 training rows")).to_be_visible()


def test_an_identifier_is_left_out_until_it_is_kept(page):
    rows = "".join(f"{7000 + i},{i % 2},{'fraud' if i < 10 else 'fine'}\n" for i in range(200))
    upload(page, "table-upload", "a.csv", f"Ticket,x,kind\n{rows}".encode())
    expect(page.get_by_text('The column "Ticket" is left out')).to_be_visible()
    score = page.get_by_text('held-out rows. Always answering "fine" would score 95.0%. Never')
    expect(score).to_be_visible()
    page.get_by_role("button", name="Columns").click()
    page.get_by_role("combobox", name="Keep").click()
    page.get_by_role("option", name="Ticket").click()
    expect(page.get_by_text("may give the label away")).to_be_visible()


def test_too_many_inputs_are_refused_by_the_pages_own_limit(page):
    rows = "".join(f"c{i % 100},d{i % 99},e{i % 98},{'ab'[i % 2]}\n" for i in range(70_000))
    upload(page, "table-upload", "a.csv", f"c,d,e,kind\n{rows}".encode())
    expect(page.get_by_role("alert")).to_contain_text("limit of 4,000,000")


def test_the_tables_own_download_holds_no_formula(page):
    page.add_init_script("delete window.showSaveFilePicker")
    page.reload()
    upload(page, "table-upload", "a.csv", b"=x,kind\n1,=1+1\n5,b\n2,=1+1\n6,b\n")
    open_tab(page, "Predictions and model")
    expect(page.get_by_text("of 4 training rows")).to_be_visible()
    grid = page.get_by_test_id("stDataFrame").filter(visible=True)
    grid.hover()
    with page.expect_download() as started:
        grid.get_by_role("button", name="Download as CSV").click()
    text = started.value.path().read_text()
    assert text.count("=") == text.count("'=") == 5


def test_a_saved_model_predicts_new_rows(page):
    open_tab(page, "Predict new rows")
    upload(page, "table-model", "pets.csv", PETS)
    expect(page.get_by_role("alert")).to_contain_text("not an efslp model")
    upload(page, "table-model", "m", TableModel.train(prepare(read_table(PETS))).to_bytes())
    expect(page.get_by_text("Upload new rows with the columns")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    upload(page, "table-new-rows", "new.csv", f"coat,{LIVE}\nlong,2\nshort,44\n".encode())
    expect(page.get_by_text("Predicted 2 rows")).to_be_visible()
    assert read_table(download(page, "Predictions")).column("predicted").tolist() == [
        "cat",
        "'=dog",
    ]
