import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from efslp import InputError
from efslp.tables import rows
from efslp.tables.columns import holds_numbers, read_categories, read_numbers
from efslp.tables.decimal_mark import choose_decimal_mark
from efslp.tables.numbers import parse_number
from efslp.tables.reading import read_table

CLEAN = """length,count,colour,kind
5.1,1200,red,cat
4.9,15,grün,dog
6.25,3400,red,cat
,7,grün,dog
"""
VALUES = {
    "length": [5.1, 4.9, 6.25, None],
    "count": [1200, 15, 3400, 7],
    "colour": ["red", "grün", "red", "grün"],
    "kind": ["cat", "dog", "cat", "dog"],
}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def typed(source, **options):
    table = read_table(source.encode() if isinstance(source, str) else source, **options)
    decimal, _ = choose_decimal_mark(table, list(table.cells))
    return {
        name: [None if np.isnan(value) else value for value in read_numbers(cells, decimal)]
        if holds_numbers(cells)
        else read_categories(cells)[0].tolist()
        for name, cells in table.cells.items()
    }


SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "quoted decimal commas": CLEAN.replace("5.1", '"5,1"')
    .replace("4.9", '"4,9"')
    .replace("6.25", '"6,25"'),
    "thousands points": GERMAN.replace("1200", "1.200").replace("3400", "3\xa0400"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("3400", '"$3,400.00"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "blank rows": "\n" + CLEAN.replace("dog\n", "dog\n\n  \n,,,\n"),
    "title": "Pets, as measured\n\n" + CLEAN,
    "padded title": "Pets;;;\nDate;2024;;\n;;;\n" + GERMAN,
    "separator line": "sep=;\n" + GERMAN,
    "group names": "size,,looks,\n" + CLEAN,
    "spaces": CLEAN.replace(",", " , "),
    "spare separators": CLEAN.replace("\n", ",\n"),
    "spare separators under the header": CLEAN.replace("\n", ",\n").replace("kind,", "kind"),
    "two files joined": CLEAN.replace("6.25", "length,count,colour,kind\n6.25"),
    "other spellings": CLEAN.replace("3400,red,cat", "３.4e3,RED,Cat."),
    "n/a": CLEAN.replace("\n,7", "\nN/A,7"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_values(way):
    assert typed(SAVED_AS[way]) == VALUES


@pytest.mark.parametrize("word", ["\x1b[1m é", "ｃａｔ✅", "é", "개"])
def test_utf_8_is_never_taken_for_another_encoding(word):
    table = read_table(("x,kind\n" + f"1,{word}\n" * 60).encode())
    assert (table.cells["kind"].iloc[0], table.notes) == (word, ())


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("몸무게 종류 고양이 강아지", "cp949"),
        ("Größe Art Käse Brot", "cp1252"),
        ("вес вид кошка собака", "cp1251"),
        ("体重 種類 ねこ いぬ", "cp932"),
        ("年龄 城市 北京 上海", "gb18030"),
    ],
)
def test_another_encoding_is_guessed_and_named(words, encoding):
    number, label, *kinds = words.split()
    text = f"{number},{label}\n" + "".join(f"{i},{kinds[i % 2]}\n" for i in range(20))
    table = read_table(text.encode(encoding))
    assert table.cells[label].tolist() == kinds * 10
    assert f'read as {encoding}, which gives "{number}"' in table.notes[0]


def test_an_encoding_can_be_named():
    assert typed("x,kind\n1,Łódź\n".encode("cp1250"), encoding="cp1250")["kind"] == ["Łódź"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("4.9", "4,9"), "Row 3 has 5 cells, but row 1 has 4"),
        (CLEAN.replace("15,", ""), "Row 3 has 3 cells, but row 1 has 4"),
        ("x,kind,note\n1,a,b\n1,5,a,\n2,b,\n", "Row 3 has 4 cells"),
        ("x,y,kind\n1,5,2,5,a\n3,5,4,5,b\n5,5,6,5,a\n", "Row 2 has 5 cells, but row 1 has 3"),
        ("x,kind\n1,5,a\n3,5,b\n5,5,a\n", "Row 2 has 3 cells, but row 1 has 2"),
        (CLEAN.replace("4.9", "about 5"), 'Row 3, column "length": "about 5" is not a number'),
        (CLEAN.replace("4.9", "1e999"), 'Row 3, column "length": "1e999" is too large'),
        (CLEAN.replace("kind\n", "kind\ncm,,,\n"), 'Row 2, column "length": "cm"'),
        (GERMAN.replace("4,9", "4.9"), 'Row 3, column "length": "4.9" does not fit'),
        ("x;kind\n12;a\n1.234;b\n", 'Row 3, column "x": "1.234" could have decimals or thousands'),
        (CLEAN.replace("4.9", '"4.9'), "Row 3 has a quotation mark"),
        (CLEAN.replace("count", "length"), '2 columns are named "length"'),
        ("x,kind\n", "no rows"),
        (" \n,,\n", "empty"),
        (b"", "empty"),
        (b"PK\x03\x04...", "workbook"),
        ('[{"x": 1, "kind": "a"}, {"x": 2, "kind": "b"}]', "JSON"),
        ('{\n "x": [1, 2],\n "kind": ["a", "b"]\n}', "JSON"),
        ("[[1, 2],\n [3, 4]]".encode("utf-16"), "JSON"),
    ],
)
def test_an_ambiguous_file_gets_a_message_with_row_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        typed(text)


@pytest.mark.parametrize(("decimal", "value"), [(".", 1.234), (",", 1234)])
def test_a_named_decimal_mark_settles_the_doubt(decimal, value):
    assert typed("x;kind\n12;a\n1.234;b\n", decimal=decimal)["x"] == [12, value]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("(1081)", -1081),
        ("($1,081.50)", -1081.5),
        ("$ (12)", -12),
        ("7,88,000", 788_000),
        ("₹1,23,45,678.5", 12_345_678.5),
        ("(-3)", None),
        ("7,88", None),
        ("7,88,00", None),
    ],
)
def test_accountants_and_indian_numbers(cell, value):
    assert parse_number(cell, ".") == value


def test_a_mark_that_the_file_does_not_show_is_noted():
    mark, notes = choose_decimal_mark(read_table(b"price,y\n950,a\n1.100,b\n"), ["price"])
    assert mark == "."
    assert notes[0].startswith('Row 3, column "price": "1.100" is read as 1.1, not 1100')


def test_empty_rows_are_noted_but_not_blank_lines_at_the_end():
    assert read_table(b"x,y\n1,a\n,\n2,b\n,\n\n\n").notes == (
        "Row 3 is empty, and is skipped (and 1 more like it).",
    )


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["", "a", " b", '"', '"c,d"', '"e\n""f"', ' "g"', '"h"i']),
            min_size=2,
            max_size=2,
        )
        | st.just([]),
        max_size=5,
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_the_quick_splitter_agrees_with_the_thorough_one(table, line_end):
    data = line_end.join(map(",".join, table)).encode().rstrip(b"\r\n")
    if quick := rows._split_regular(data, ","):
        cells = [
            [[cell.strip() for cell in column.to_pylist()] for column in columns]
            for columns, _ in (quick, rows._split_any(data, ","))
        ]
        assert cells[0] == cells[1]


def test_a_long_file_keeps_its_rows_numbers_and_its_faults():
    text = "Title\nx,kind\n" + '1.5,"a,b"\n' * 3000 + "\n2,c\n"
    table = read_table(text.encode())
    assert table.cells.index.tolist() == [*range(3, 3003), 3004]
    assert table.cells["kind"].tolist() == ["a,b"] * 3000 + ["c"]
    for row, message in ("3\n", "has 1 cell,"), ('3,"d\n4,e\n', "has a quotation mark"):
        with pytest.raises(InputError, match=f"Row 3005 {message}"):
            read_table((text + row).encode())


def test_a_file_without_names_keeps_its_first_row():
    text = CLEAN.partition("\n")[2]
    assert list(typed(text).values()) == list(VALUES.values())
    assert "Row 1 holds values" in read_table(text.encode()).notes[0]


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,kind", ",x,kind"])
def test_odd_names_are_not_taken_for_values(header):
    assert len(read_table(f"{header}\n1,2,a\n3,4,b\n5,6,a\n7,8,b\n".encode()).cells) == 4


def test_rows_are_numbered_as_in_a_spreadsheet():
    table = read_table(b'Title\n\nx,kind\n1,"two\nlines"\n\n2,b\n')
    assert table.cells.index.tolist() == [4, 6]


def test_a_column_is_found_whatever_its_case():
    table = read_table(b"Petal Width,x,X\n1,2,3\n")
    assert table.column(" petalwidth").tolist() == ["1"]
    assert table.column("X").tolist() == ["3"]
    with pytest.raises(InputError, match=r'no column "y"\. It has "Petal Width", "x", "X"'):
        table.column("y")


def test_short_categories_keep_their_case_and_the_user_is_told():
    cells, notes = read_categories(read_table(b"x,gene\n1,AA\n2,Aa\n3,AA\n").column("gene"))
    assert cells.tolist() == ["AA", "Aa", "AA"]
    assert notes[0].startswith('Row 3, column "gene": "Aa" is kept apart from "AA"')


def test_a_data_frame_keeps_every_digit():
    frame = pd.DataFrame({"x": [1 / 3, np.nan, 1.234], "kind": ["e\u0301", None, " b"]})
    frame["n"] = pd.array([1, None, -3], "Int64")
    assert typed(frame) == {"x": [1 / 3, None, 1.234], "kind": ["é", "", "b"], "n": [1, None, -3]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1\n" * (rows.MAX_ROWS + 2), "rows"),
        (b"1," * rows.MAX_COLUMNS + b"1", "columns"),
        ((b"," * 999 + b"\n") * (rows.MAX_CELLS // 1000 + 1), "cells"),
    ],
    ids=["rows", "columns", "cells"],
)
def test_a_table_past_a_limit_is_refused(data, message):
    with pytest.raises(InputError, match=f"over [0-9,]+ {message}"):
        read_table(data)
