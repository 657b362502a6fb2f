"""A saved model reads new rows as it read its training table."""

from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from efslp.tables.model import TableModel
from efslp.tables.reading import read_table
from efslp.tables.task import prepare

WEIGHTS = "weight,kind\n" + "".join(
    f'"{i // 10},{i % 10}00",{"heavy" if i > 25 else "light"}\n' for i in range(1, 51)
)
SHOPS = "Shop,2021,2022,Trend\n" + "A,100,101,flat\nB,160,190,grow\n" * 5


@cache
def trained(text):
    return TableModel.load(TableModel.train(prepare(read_table(text.encode()))).to_bytes())


def predicted(training, new):
    return trained(training).predict(read_table(new.encode()))


@pytest.mark.parametrize(
    "new",
    ['weight\n"1,100"\n', 'weight\n"1,100"\n"0,500"\n', "Weight\n1,100\n", "weight;n\n1,100;a"],
)
def test_the_decimal_mark_is_the_training_tables(new):
    assert predicted(WEIGHTS, new).labels[0] == "light"


def test_rows_that_show_another_mark_are_read_by_it_with_a_note():
    answers = predicted(WEIGHTS, "weight\n0.5\n4.100\n")
    assert answers.labels.tolist() == ["light", "heavy"]
    assert 'mark ".", which these rows show, though the training table had ","' in answers.notes[0]


def test_a_data_frame_holds_its_numbers_whatever_the_training_tables_mark():
    answers = trained(WEIGHTS).predict(read_table(pd.DataFrame({"weight": [1.125]})))
    assert (answers.labels.tolist(), answers.notes) == (["light"], ())


def test_a_value_in_another_unit_is_noted():
    (note,) = predicted(WEIGHTS, "weight\n3\n1100\n").notes
    assert note.startswith('Row 3, column "weight": "1100" is far outside')


def test_a_header_of_years_is_found_by_the_models_names():
    answers = predicted(SHOPS, "Shop,2021,2022\nA,101,102\nB,160,185\n")
    assert (answers.labels.tolist(), answers.notes) == (["flat", "grow"], ())


def test_a_model_of_a_table_without_names_takes_no_row_for_names():
    training = "".join(f"red,1.{i},a\nblue,8.{i},b\n" for i in range(5))
    answers = predicted(training, "red,1\nblue,9\nblue,8\n")
    assert answers.labels.tolist() == ["a", "b", "b"]


@pytest.mark.parametrize(
    ("new", "start"),
    [
        ("weight;n\n0,5;a\n", "weight;n;predicted;share\r\n0,5;a;light;"),
        ("weight\tn\n0.5\ta\n", "weight\tn\tpredicted\tshare\r\n0.5\ta\tlight\t"),
        ("weight\n0,5\n", "weight;predicted;share\r\n0,5;light;"),
        ("weight\n0.5\n", "weight,predicted,share\r\n0.5,light,"),
    ],
)
def test_predictions_are_written_as_the_rows_were(new, start):
    written = predicted(WEIGHTS, new).to_csv().decode("utf-8-sig")
    assert written.startswith(start)
    assert written.removeprefix(start)[1] == ("," if "0,5" in new else ".")


def test_a_model_saved_by_the_first_release_answers_as_it_did():
    model = TableModel.load(Path(__file__).parents[1] / "data" / "pets-version-1.safetensors")
    new = read_table(b"weight;zip;coat;kind\n3,5;0117;short;cat\n25;;Long;dog\n12,75;0900;;?\n")
    answers = model.predict(new)
    assert answers.labels.tolist() == model.truth(new).tolist() == ["cat", "dog", "?"]
    assert answers.shares.tolist() == pytest.approx([0.99793069, 0.99459612, 0.99699073])
