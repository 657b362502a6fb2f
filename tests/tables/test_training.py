import contextlib

import numpy as np
import pandas as pd
import pytest

from efslp import FuzzyPerceptron, InputError
from efslp.tables.built_in import built_in
from efslp.tables.model import TableModel
from efslp.tables.reading import read_table
from efslp.tables.scores import Score, score
from efslp.tables.task import HELD_OUT, TRAINING, UNLABELLED, prepare

PETS = """Id,name,weight,coat,kind
1,Tom,4.5,short,cat
2,Rex,30,long,dog
3,Kit,,,cat
4,Bo,21.5,Long,Dog
5,Mia,3,short,cat
6,Max,25,long,
"""


def table(text):
    return read_table(text.encode())


def task(text, *label, **options):
    return prepare(table(text), *label, **options)


def test_the_inputs_by_hand():
    pets = task(PETS)
    assert pets.inputs.to_dict("list") == {
        "weight": [4.5, 30, 4.5, 21.5, 3, 25],
        "coat = (empty)": [0, 0, 1, 0, 0, 0],
        "coat = long": [0, 1, 0, 1, 0, 1],
        "coat = short": [1, 0, 0, 0, 1, 0],
    }
    assert pets.labels.tolist() == ["cat", "dog", "cat", "dog", "cat", ""]
    assert pets.parts.tolist() == [TRAINING] * 5 + [UNLABELLED]
    assert list(pets.left_out) == ["Id", "name"]
    assert 'Row 5, column "kind": "Dog" counts as "dog".' in pets.notes
    assert 'Row 4, column "weight": an empty cell counts as 4.5.' in pets.notes


def test_label_and_column_choices_ignore_case():
    pets = task(PETS, "COAT", ignore=["Weight", "kind"], categories=["id"])
    assert (pets.label, [column.name for column in pets.columns]) == ("coat", ["Id"])
    assert pets.inputs.shape == (6, 5)  # Row 4 has no coat, so it is not trained on.


def test_held_out_rows_do_not_shape_the_model():
    frame = pd.DataFrame({"x": [np.nan, *range(1, 40)], "kind": ["a", "b"] * 20})
    first = prepare(read_table(frame))
    held_out = first.parts == HELD_OUT
    assert sorted(first.labels[held_out]) == ["a"] * 4 + ["b"] * 4
    frame.loc[held_out, "x"] = 1000
    second = prepare(read_table(frame))
    assert TableModel.train(first).to_bytes() == TableModel.train(second).to_bytes()


def test_a_few_amounts_with_a_unit_become_categories_with_a_note():
    loans = task("term,kind\n" + "36 months,a\n60 months,b\n" * 2)
    assert loans.notes[0].startswith('Row 2, column "term": "36 months" is not a number')


def test_a_column_of_numbers_and_many_words_becomes_categories_with_a_note():
    doors = task("doors,kind\n" + "2,a\n4,b\n5more,a\n" * 4)
    assert doors.columns[0].categories == ("2", "4", "5more")
    assert doors.notes[0].startswith('Row 4, column "doors": "5more" is not a number')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,kind\n1,a\n2,a\n", 'only one class, "a"'),
        ("x,kind\n1,\n2,\n", "is empty"),
        ("x,kind\n1,a\n2,b\n3,c\n", "3 different values in 3 rows"),
        ("x,y\n" + "".join(f"{i},{i % 45}.5\n" for i in range(50)), "45 different values"),
        ("x,kind\n" + "".join(f"{i} cm,a\n{i} cm,b\n" for i in range(11)), '"0 cm" has a unit'),
        ("x kind\n1 a\n2 b\n", "one column"),
        ("name,kind\nTom,a\nRex,b\nKit,a\n", "No column is left"),
    ],
)
def test_a_table_that_cannot_be_learned_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        task(text)


def test_categories_count_towards_the_size_limit():
    with pytest.raises(InputError, match="6 rows of 4 numbers and categories pass the limit of 23"):
        task(PETS, max_values=23)


def test_a_german_excel_file_gives_the_same_model():
    german = "Tiere;;;;\r\n\r\n" + PETS.replace(",", ";").replace(".", ",")
    models = [prepare(read_table(data)) for data in (PETS.encode(), german.encode("utf-16"))]
    first, second = (TableModel.train(each) for each in models)
    assert (first.columns, first.decimal, second.decimal) == (second.columns, ".", ",")
    np.testing.assert_array_equal(first.net.network_.weights, second.net.network_.weights)


@pytest.mark.parametrize("name", ["iris", "wine", "breast cancer", "handwritten digits"])
def test_a_saved_model_predicts_a_raw_table_exactly_as_before(name):
    built = prepare(built_in(name))
    model = TableModel.train(built)
    before = model.predict(built.table)
    assert before.accuracy(built.labels, built.parts == HELD_OUT) > 0.92
    assert before.labels.tolist() == model.net.predict(built.inputs).tolist()
    reordered = built.table.cells.drop(columns="class").iloc[:, ::-1].rename(columns=str.upper)
    after = TableModel.load(model.to_bytes()).predict(table(reordered.to_csv(sep=";")))
    assert after.labels.tolist() == before.labels.tolist()
    assert after.shares.tolist() == before.shares.tolist()


def test_new_rows_with_gaps_and_unknown_categories():
    model = TableModel.train(task(PETS))
    new = table("coat,weight,kind\nSHORT,NA,CAT\ncurly,28,cat\n")
    answers = model.predict(new)
    assert answers.labels.tolist() == ["cat", "dog"]
    assert answers.accuracy(model.truth(new)) == 0.5
    assert 'Row 3, column "coat": "curly" sets none' in answers.notes[-1]
    with pytest.raises(InputError, match='no column "coat"'):
        model.predict(table("weight,fur\n3,long\n"))


def test_our_columns_do_not_replace_the_users():
    own = task("predicted,share\n1,=a\n2,b\n1,=a\n2,b\n")
    lines = TableModel.train(own).predict(own.table).to_csv(own.parts).decode().splitlines()
    assert lines[0] == "\ufeffpredicted,share,predicted (new),share (new),part"
    assert lines[1].startswith("1,'=a,'=a,")


def test_a_model_fitted_in_python_predicts_a_table():
    frame = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    named, bare = (
        TableModel.load(FuzzyPerceptron().fit(X, [0, 0, 1, 1]).to_bytes())
        for X in (frame, frame.to_numpy())
    )
    rows = table("b,a\n0,1\n1,0\n")
    assert named.predict(rows).labels.tolist() == ["1", "0"]
    assert bare.predict(rows).labels.tolist() == ["0", "1"]
    with pytest.raises(InputError, match="just its 2 inputs"):
        bare.predict(table("a,b,c\n0,1,1\n"))


def test_the_columns_entry_of_a_model_file_keeps_its_form():
    net = FuzzyPerceptron.load(TableModel.train(task(PETS)).to_bytes())
    assert net.extra_["table"] == {
        "label": "kind",
        "columns": [
            {"name": "weight", "categories": [], "fill": 4.5},
            {"name": "coat", "categories": ["", "long", "short"], "fill": 0.0},
        ],
        "decimal": ".",
    }


@pytest.mark.parametrize("saved", [None, {}, {"label": "kind", "columns": []}])
def test_a_model_whose_columns_do_not_fit_is_refused(saved):
    model = TableModel.train(task(PETS))
    model.net.extra_["table"] = saved
    with pytest.raises(InputError, match="do not fit"):
        TableModel.load(model.to_bytes())


@pytest.mark.parametrize("text_encoding", ["utf-8", "utf-16"])
def test_damaged_tables_give_a_result_or_an_input_error(text_encoding):
    rng, model = np.random.default_rng(0), TableModel.train(task(PETS))
    pieces = [*',;\t"\n\r\0 .-e9é개', "nan", "1e999", ",,", "\n\n", ""]
    trained = 0
    for trial in range(300):
        text = list(PETS[: rng.integers(1, len(PETS))] if trial % 3 == 0 else PETS)
        for place in rng.integers(0, len(text), trial % 5):
            text[place] = pieces[rng.integers(len(pieces))]
        data = bytearray("".join(text).encode(text_encoding))
        if trial % 4 == 0 and data:
            data[rng.integers(len(data))] = rng.integers(256)
        with contextlib.suppress(InputError):
            assert np.isfinite(model.predict(read_table(data)).shares).all()
        with contextlib.suppress(InputError):
            damaged = prepare(read_table(data))
            assert TableModel.train(damaged).predict(damaged.table).to_csv(damaged.parts)
            trained += 1
    assert trained > 25


ROWS = np.arange(120)
_RANDOM = np.random.default_rng(0)


def sorted_by_class(values, name="Ticket", **options):
    frame = pd.DataFrame({"x": ROWS % 3, name: values, "kind": np.where(ROWS < 60, "a", "b")})
    return prepare(read_table(frame), **options)


@pytest.mark.parametrize(
    "values",
    [
        ROWS,
        ROWS[::-1] + 300,
        np.maximum(ROWS, 1),
        _RANDOM.permutation(ROWS),
        5000 + ROWS // 4,
        80_000 + _RANDOM.integers(1, 30, 120).cumsum(),
        [f"{row:04}" for row in ROWS],
        [f"P{5000 + row // 3}" for row in ROWS],
    ],
    ids=["counted", "falling", "duplicate", "shuffled", "repeated", "gaps", "padded", "lettered"],
)
def test_an_identifier_is_left_out_whatever_its_name_unless_it_is_kept(values):
    plain = sorted_by_class(values)
    assert plain.left_out == {"Ticket": "it identifies the rows"}
    assert 'use the option "keep"' in plain.notes[0]
    kept = sorted_by_class(values, keep=["ticket"])
    assert not kept.left_out and "may give the label away" in kept.notes[0]


@pytest.mark.parametrize(("low", "high"), [(18, 80), (1990, 2024), (20_000, 90_000)])
def test_a_measurement_that_the_table_is_sorted_by_stays_with_a_note(low, high):
    values = np.random.default_rng(1).integers(low, high, 120)
    assert sorted_by_class(values).notes == ()
    ordered = sorted_by_class(np.sort(values))
    assert not ordered.left_out and "may give the label away" in ordered.notes[0]
    assert list(sorted_by_class(np.sort(values), "patient_id").left_out) == ["patient_id"]


def test_a_count_that_is_the_only_input_stays():
    days = task("day,kind\n" + "".join(f"{i},{'ab'[i // 6]}\n" for i in range(12)))
    assert not days.left_out and "may give the label away" in days.notes[0]


def test_codes_keep_their_zeros():
    text = "code,kind\n" + "0117,a\n117,b\n" * 3
    assert task(text).columns[0].categories == ("0117", "117")
    assert '"0117" starts with a zero' in task(text).notes[0]
    assert task(text + "5,a\n", keep=["code"]).inputs["code"].tolist() == [117] * 6 + [5]


def test_a_missing_label_is_no_class():
    text = "x,kind\n" + "1,none\n2,soft\n" * 2 + "3,?\n4,NA\n5,N/A\n6,?\n"
    lenses = task(text)
    assert lenses.labels.tolist() == ["none", "soft"] * 2 + [""] * 4
    assert lenses.notes[0].startswith('Row 6, column "kind": "?" means no label')
    assert TableModel.train(lenses).truth(lenses.table).tolist() == lenses.labels.tolist()
    literal = task(text, categories=["kind"])
    assert TableModel.train(literal).truth(literal.table)[-3:].tolist() == ["NA", "N/A", "?"]


def test_a_score_by_hand():
    answers = np.array(["fine"] * 7 + ["odd"], object)
    truth = np.array(["fine"] * 3 + ["Fine", "fraud", "fraud", "odd", "odd"], object)
    assert score(answers, truth) == Score(8, 5 / 8, "fine", 4 / 8, ("fraud",))
    assert score(answers[4:5], truth[4:5]).sentences(HELD_OUT) == [
        "Right: 0.0% of 1 held-out row.",
        'Always answering "fraud" would score 100.0%.',
        'Never found: "fraud".',
    ]


def test_a_measurement_is_not_learned_as_classes_in_silence():
    iris = built_in("iris")
    with pytest.raises(InputError, match=r'35 different numbers: measurements.*such as "class"'):
        prepare(iris, "sepal length (cm)")
    ages = task("kind,age\n" + "".join(f"{'ab'[i % 2]},{20 + i % 25}\n" for i in range(100)))
    assert 'Are they measurements? Choose another, such as "kind"' in ages.notes[0]


@pytest.mark.parametrize(("off", "on"), [("no", "yes"), ("FALSE", "TRUE")])
def test_xor_in_words_is_learned(off, on):
    rows = [(off, off, off), (off, on, on), (on, off, on), (on, on, off)]
    xor = task("a,b,y\n" + "\n".join(map(",".join, rows)))
    assert TableModel.train(xor).predict(xor.table).labels.tolist() == [off, on, on, off]


def test_a_column_of_0_and_1_may_later_hold_a_2():
    model = TableModel.train(task("a,b,y\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n"))
    assert model.predict(table("a,b\n2,1\n2,0\n")).labels.tolist() == ["yes", "no"]


def test_codes_with_a_word_among_them_are_offered_as_categories():
    text = "rooms,kind\n" + "1,flat\n2,flat\n3,house\n4,house\n5+,house\n" * 3
    with pytest.raises(InputError, match="read the column as categories"):
        task(text)
    assert len(task(text, categories=["rooms"]).inputs.columns) == 5


def test_inputs_that_never_vary_are_refused():
    with pytest.raises(InputError, match="differ only in their label"):
        task("x,kind\n1,a\n1,b\n1,a\n")


def test_the_plate_digits_hold_out_whole_typefaces():
    held_out = (prepare(built_in("digits")).parts == HELD_OUT).reshape(100, 10)
    assert sorted(held_out.sum(axis=1)) == [0] * 80 + [10] * 20
